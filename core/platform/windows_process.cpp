#include "core/platform/process.h"
#include "core/platform/windows_text.h"

#include <windows.h>

#include <fcntl.h>
#include <io.h>
#include <lmcons.h>
#include <shellapi.h>

#include <array>
#include <cstdio>

namespace leto::platform {

#ifdef __MINGW32__
// Qt keeps the stack for compiled regular expressions in a thread_local, which MinGW destroys after freeing its memory.
// Any thread that had matched one could crash as it ended.
[[maybe_unused]] static const bool IsRegexCompilerOff = qputenv("QT_ENABLE_REGEXP_JIT", "0");
#endif

std::string userName()
{
    std::array<wchar_t, UNLEN + 1> name{};
    DWORD size = name.size();
    return GetUserNameW(name.data(), &size) ? utf8Of(name.data()) : "unknown";
}

std::optional<std::size_t> raiseOpenFilesLimit()
{
    return std::nullopt;
}

std::vector<std::string> arguments(int /*argc*/, char ** /*argv*/)
{
    // argv is in the system's code page, which has lost every character that it lacks.
    int count = 0;
    wchar_t **words = CommandLineToArgvW(GetCommandLineW(), &count);
    std::vector<std::string> result;
    for (int index = 1; index < count; ++index)
        result.push_back(utf8Of(words[index]));
    LocalFree(words);
    return result;
}

void prepareStandardStreams()
{
    // Windows keeps the numbers of the standard streams even where it has given none.
    for (std::FILE *stream : {stdin, stdout, stderr}) {
        if (_fileno(stream) >= 0)
            _setmode(_fileno(stream), _O_BINARY);
    }
    // Windows would buffer it whenever it is redirected.
    std::setvbuf(stderr, nullptr, _IONBF, 0);
}

void reportFailure(const QString &message)
{
    if (GetFileType(GetStdHandle(STD_ERROR_HANDLE)) == FILE_TYPE_UNKNOWN)
        MessageBoxW(nullptr, message.toStdWString().c_str(), L"Leto", MB_OK | MB_ICONERROR);
    else
        std::fprintf(stderr, "%s\n", qUtf8Printable(message));
}

void exitAtOnce(int status)
{
    TerminateProcess(GetCurrentProcess(), status);
    Q_UNREACHABLE();
}

int finishProcess(int status)
{
    std::fflush(nullptr);
    exitAtOnce(status);
}

} // namespace leto::platform
