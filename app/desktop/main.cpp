#include "app/desktop/look/icons.h"
#include "app/desktop/options.h"
#include "app/desktop/shell/desktop.h"
#include "app/desktop/shell/main_window.h"
#include "app/desktop/shell/settings.h"
#include "core/formats/plan/plan.h"
#include "core/lifecycle/standalone.h"
#include "core/platform/process.h"
#include "core/platform/signal_hook.h"

#include <QApplication>
#include <QCommandLineParser>
#include <QUrl>

namespace leto {
namespace {

constexpr int BadUsage = 2;

struct Arguments {
    QString target{};
    std::optional<Address> address{};
    QStringList plans{};
    std::optional<ProposalLink> link{};
};

/// Prints the help or the version and exits, if that is asked for. It needs no display.
Result<Arguments> readArguments(int argc, char **argv)
{
    const QCoreApplication application(argc, argv);
    QCommandLineParser parser;
    const WindowOptions options;
    parser.setApplicationDescription(options.description);
    parser.addOptions(options.all());
    parser.addPositionalArgument(options.address.name, options.address.help, u'[' + options.address.name + " |");
    parser.addPositionalArgument(options.plan.name, options.plan.help, options.plan.name + " |");
    parser.addPositionalArgument(options.link.name, options.link.help, options.link.name + u']');
    if (!parser.parse(QCoreApplication::arguments()))
        return Failure(Error{ErrorKind::Invalid, parser.errorText()});
    if (parser.isSet(options.help))
        parser.showHelp();
    if (parser.isSet(options.version))
        parser.showVersion();

    Arguments arguments{parser.value(options.connect)};
    QStringList subjects = parser.positionalArguments();
    if (std::ranges::any_of(subjects, ProposalLink::isMeant)) {
        // A web page writes the link, and on Windows a quote in it would start further arguments.
        if (subjects.size() > 1)
            return fail(ErrorKind::Invalid, QObject::tr("Give a link by itself; see leto --help"));
        LETO_TRY(link, ProposalLink::parse(subjects.front()));
        arguments.link = link;
        return arguments;
    }
    // A desktop may pass files as URLs to a program that takes links.
    for (QString &subject : subjects) {
        if (subject.startsWith(u"file://"))
            subject = QUrl(subject).toLocalFile();
    }
    if (std::ranges::all_of(subjects, isPlanFile)) {
        arguments.plans = subjects;
        return arguments;
    }
    if (subjects.size() > 1)
        return fail(ErrorKind::Invalid, QObject::tr("Give one address, or plans; see leto --help"));
    LETO_TRY(address, Address::parse(toUtf8(subjects.front())));
    arguments.address = address;
    return arguments;
}

int refuse(const Error &error)
{
    platform::reportFailure("leto: " + error.message);
    return BadUsage;
}

int runWindow(int argc, char **argv, const Arguments &arguments)
{
    const QApplication application(argc, argv);
    applyLanguage(SettingsFile::savedLanguage());
    QApplication::setApplicationDisplayName("Leto");
    Lifecycle lifecycle(std::chrono::seconds(4), exitOnOverrun);
    QApplication::setWindowIcon(applicationIcon());
    Desktop desktop(lifecycle, Desktop::Places::standard(), systemKeychain());
    const auto opening = [&arguments](MainWindow &window) {
        if (arguments.address)
            window.openNamespace(*arguments.address);
        for (const QString &plan : arguments.plans)
            window.openPlan(plan);
    };
    const Result<> started =
        arguments.link ? desktop.startAt(*arguments.link, arguments.target) : desktop.start(arguments.target, opening);
    if (!started)
        return refuse(started.error());
    // Not quit(), which would ask the window, and that may ask a user who is not there.
    const platform::SignalHook hook([&desktop](int) {
        QMetaObject::invokeMethod(
            &desktop, [] { QApplication::exit(); }, Qt::QueuedConnection);
    });
#ifdef Q_OS_WIN
    // When the user signs out or Windows restarts, exec() never returns: the process is ended after aboutToQuit.
    QObject::connect(&application, &QGuiApplication::commitDataRequest, [&] {
        QObject::connect(&application, &QCoreApplication::aboutToQuit,
                         [&lifecycle] { platform::exitAtOnce(closeAndReport(lifecycle, 0)); });
    });
#endif
    const int status = QApplication::exec();
    return closeAndReport(lifecycle, status);
}

} // namespace
} // namespace leto

int main(int argc, char **argv)
{
    QCoreApplication::setApplicationName("leto");
    QCoreApplication::setApplicationVersion(LETO_VERSION);
    const auto arguments = leto::readArguments(argc, argv);
    return leto::platform::finishProcess(arguments ? leto::runWindow(argc, argv, *arguments)
                                                   : leto::refuse(arguments.error()));
}
