#include "app/cli/program.h"
#include "core/lifecycle/standalone.h"

#include <QCoreApplication>

#include <csignal>

#include <fcntl.h>
#include <unistd.h>

namespace {

/// A file that is opened later must not take the number of a closed stream and receive what is printed. The stand-in is
/// open for the other direction, so using the stream still fails.
void occupyClosedStreams()
{
    for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
        if (fcntl(stream, F_GETFD) == -1)
            open("/dev/null", stream == STDIN_FILENO ? O_WRONLY : O_RDONLY);
    }
}

} // namespace

int main(int argc, char **argv)
{
    using namespace leto;

    occupyClosedStreams();
    // A file size limit is to fail the write, not to end the process.
    std::signal(SIGXFSZ, SIG_IGN);

    // Qt sees no argument: it would act on some, and replace bytes that are not UTF-8.
    const cli::Words words(argv + 1, argv + argc);
    int programNameOnly = 1;
    const QCoreApplication application(programNameOnly, argv);
    QCoreApplication::setApplicationVersion(QStringLiteral(LETO_VERSION));

    Lifecycle lifecycle(std::chrono::seconds(4), exitOnOverrun);
    cli::Session session(lifecycle);
    const SignalHook hook([&session](int signal) {
        if (session.interrupt())
            return;
        // Dying of the signal tells a calling shell to stop its script too.
        std::signal(signal, SIG_DFL);
        std::raise(signal);
    });
    return closeAndReport(lifecycle, static_cast<int>(cli::runProgram(session, words)));
}
