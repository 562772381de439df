#include "tests/app/cli/support/letoctl.h"

#include <QDir>

namespace leto::test {
namespace {

Run runToEnd(QProcess &process, std::string_view input)
{
    process.start();
    process.write(input.data(), std::ssize(input));
    process.closeWriteChannel();
    return finish(process);
}

} // namespace

QByteArray Run::describe() const
{
    return QStringLiteral("Status %1\n%2\n%3").arg(QString::number(status), out.left(2000), err.left(2000)).toUtf8();
}

Run finish(QProcess &process)
{
    constexpr int Patience = 120'000;
    if ((process.state() != QProcess::NotRunning && !process.waitForFinished(Patience))
        || process.error() == QProcess::FailedToStart)
        qFatal("%s: %s", qUtf8Printable(process.arguments().join(u' ')), qUtf8Printable(process.errorString()));
    return {process.exitStatus() == QProcess::NormalExit ? process.exitCode() : -1,
            toQString(process.readAllStandardOutput().toStdString()),
            toQString(process.readAllStandardError().toStdString())};
}

void Letoctl::prepare(QProcess &process, const QStringList &arguments) const
{
    const QString program = programPath(QStringLiteral("letoctl"));
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    environment.insert("LETO_CONNECT", store());
    environment.insert("LC_ALL", "C");
    environment.insert("TERM", "xterm");
    environment.insert("PATH", QFileInfo(program).path() + QDir::listSeparator() + environment.value("PATH"));
    environment.remove("NO_COLOR");
    process.setProcessEnvironment(environment);
    process.setWorkingDirectory(m_folder.path());
    process.setProgram(program);
    process.setArguments(arguments);
}

std::unique_ptr<QProcess> Letoctl::start(const QString &commandLine) const
{
    auto process = std::make_unique<QProcess>();
    prepare(*process, QProcess::splitCommand(commandLine));
    process->start();
    process->waitForStarted();
    return process;
}

Run Letoctl::run(const QString &commandLine, std::string_view input) const
{
    return runWith(QProcess::splitCommand(commandLine), input);
}

Run Letoctl::runWith(const QStringList &arguments, std::string_view input) const
{
    QProcess process;
    prepare(process, arguments);
    return runToEnd(process, input);
}

Run Letoctl::shell(const QString &script) const
{
    QProcess process;
    prepare(process, {"-c", script});
    process.setProgram("/bin/sh");
    return runToEnd(process, {});
}

QString Letoctl::ok(const QString &commandLine, std::string_view input) const
{
    const Run result = run(commandLine, input);
    if (result.status != 0)
        qFatal("letoctl %s: %s", qUtf8Printable(commandLine), result.describe().constData());
    return result.out;
}

QString Letoctl::items(const QString &address) const
{
    QStringList lines = ok("get --encoding UTF-8 " + address).split(u'\n', Qt::SkipEmptyParts);
    lines.removeIf([](const QString &line) { return line.startsWith(u'#'); });
    return lines.join(u' ');
}

QJsonArray Letoctl::history(const QString &address) const
{
    return QJsonDocument::fromJson(ok("history --json " + address).toUtf8()).array();
}

} // namespace leto::test
