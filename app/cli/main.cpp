#include "app/cli/program.h"
#include "core/lifecycle/standalone.h"
#include "core/platform/process.h"
#include "core/platform/signal_hook.h"

#include <QCoreApplication>

namespace leto {
namespace {

int run(int argc, char **argv)
{
    platform::prepareStandardStreams();
    platform::surviveFileSizeLimit();

    // Qt sees no argument: it would act on some, and replace bytes that are not UTF-8.
    const cli::Words words = platform::arguments(argc, argv);
    int programNameOnly = 1;
    const QCoreApplication application(programNameOnly, argv);
    QCoreApplication::setApplicationVersion(QStringLiteral(LETO_VERSION));

    Lifecycle lifecycle(std::chrono::seconds(4), exitOnOverrun);
    cli::Session session(lifecycle);
    const platform::SignalHook hook([&session](int signal) {
        if (!session.interrupt())
            platform::dieOf(signal);
    });
    return closeAndReport(lifecycle, static_cast<int>(cli::runProgram(session, words)));
}

} // namespace
} // namespace leto

int main(int argc, char **argv)
{
    return leto::platform::finishProcess(leto::run(argc, argv));
}
