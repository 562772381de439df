#include "core/platform/process.h"

#include <algorithm>
#include <climits>
#include <cstdio>
#include <cstdlib>

#include <fcntl.h>
#include <pwd.h>
#include <sys/resource.h>
#include <unistd.h>

namespace leto::platform {

std::string userName()
{
    const passwd *account = ::getpwuid(::geteuid());
    return account ? std::string(account->pw_name) : "uid-" + std::to_string(::geteuid());
}

std::optional<std::size_t> raiseOpenFilesLimit()
{
    rlimit files{};
    if (::getrlimit(RLIMIT_NOFILE, &files) != 0)
        return std::nullopt;
    rlimit raised{files.rlim_max, files.rlim_max};
#ifdef Q_OS_DARWIN
    // There, the hard limit may be infinite, which is refused as a soft one.
    raised.rlim_cur = std::max(files.rlim_cur, std::min<rlim_t>(files.rlim_max, OPEN_MAX));
#endif
    return ::setrlimit(RLIMIT_NOFILE, &raised) == 0 ? raised.rlim_cur : files.rlim_cur;
}

std::vector<std::string> arguments(int argc, char **argv)
{
    return {argv + 1, argv + argc};
}

void reportFailure(const QString &message)
{
    std::fprintf(stderr, "%s\n", qUtf8Printable(message));
}

void prepareStandardStreams()
{
    for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
        // The stand-in is open for the other direction.
        if (::fcntl(stream, F_GETFD) == -1)
            ::open("/dev/null", stream == STDIN_FILENO ? O_WRONLY : O_RDONLY);
    }
}

void exitAtOnce(int status)
{
    std::_Exit(status);
}

int finishProcess(int status)
{
    return status;
}

} // namespace leto::platform
