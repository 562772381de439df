#include "tests/bench/peers/load.h"

#include "tests/support/service/test_server.h"

#include <QRegularExpression>

namespace leto::bench {
namespace {

QString flag(const char *name, const QVariant &value)
{
    return QStringLiteral("-%1=%2").arg(name, value.toString());
}

double runWrk(quint16 port, const QString &target, QStringList arguments)
{
    arguments << "--threads=1"
              << "--connections=64"
              << "http://127.0.0.1:" + QString::number(port) + target;
    const QString output = outputOf("wrk", arguments);
    if (output.contains("Non-2xx") || output.contains("Socket errors"))
        qFatal("Reads failed: %s", qUtf8Printable(output));
    return QRegularExpression(R"(Requests/sec:\s*([\d.]+))").match(output).captured(1).toDouble();
}

} // namespace

Load::Load() : m_program(buildGoProgram("tests/bench/peers/load", m_folder))
{
    qputenv("LETO_TOKEN", test::AdminToken);
}

QList<double> Load::run(const QStringList &arguments) const
{
    QList<double> figures;
    for (const QByteArray &figure : outputOf(m_program, arguments).trimmed().split(' '))
        figures.append(figure.toDouble());
    return figures;
}

Load::Batches Load::batches(const char *server, quint16 port, int keys, int writers, int count) const
{
    const QList<double> figures = run({flag("server", server), flag("port", port), flag("keys", keys),
                                       flag("writers", writers), flag("batches", count)});
    return {figures.at(0), figures.at(1)};
}

double Load::wake(const char *server, quint16 writePort, quint16 readPort, int rounds) const
{
    return run({"-measure=wake", flag("server", server), flag("port", writePort), flag("read-port", readPort),
                flag("batches", rounds)})
        .at(0);
}

Load::Herd Load::herd(quint16 writePort, quint16 readPort, int clients) const
{
    const QList<double> figures =
        run({"-measure=herd", flag("port", writePort), flag("read-port", readPort), flag("clients", clients)});
    return {figures.at(0), figures.at(1)};
}

double Load::sync(quint16 port, int keys) const
{
    return run({"-measure=sync", flag("port", port), flag("keys", keys), flag("batches", 200),
                flag("letoctl", test::programPath("letoctl")), flag("file", m_folder.filePath("synced.properties"))})
        .at(0);
}

void Load::fetchAsFleet(quint16 port, const QString &name, int apps, int clients) const
{
    run({"-measure=fleet", flag("port", port), flag("name", name), flag("apps", apps), flag("clients", clients)});
}

std::shared_ptr<QProcess> Load::hold(quint16 port, int clients) const
{
    std::shared_ptr<QProcess> process(new QProcess, [](QProcess *holder) {
        holder->closeWriteChannel();
        holder->waitForFinished();
        delete holder;
    });
    process->start(m_program, {"-measure=hold", flag("port", port), flag("read-port", port), flag("clients", clients)});
    if (!process->waitForReadyRead(120'000))
        qFatal("The polls are not held: %s", process->readAllStandardError().constData());
    return process;
}

double readsPerSecond(quint16 port, const QString &target, const QStringList &headers, int seconds)
{
    QStringList arguments{"--duration", QString::number(seconds)};
    for (const QString &header : headers)
        arguments << "--header" << header;
    return runWrk(port, target, arguments);
}

double pipelinedReadsPerSecond(quint16 port, const QString &target)
{
    const QTemporaryDir folder;
    const QString script = folder.filePath("pipeline.lua");
    test::putFile(script, "function init() batch = wrk.format():rep(16) end\nfunction request() return batch end\n");
    return runWrk(port, target, {"--duration", "3", "--script", script});
}

} // namespace leto::bench
