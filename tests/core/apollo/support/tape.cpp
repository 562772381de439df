#include "tests/core/apollo/support/tape.h"

#include "core/model/change/change.h"
#include "tests/support/testing.h"

#include <QCoreApplication>
#include <QJsonDocument>
#include <QJsonObject>
#include <QRegularExpression>

#include <boost/beast/http/parser.hpp>
#include <boost/beast/http/string_body.hpp>

namespace leto::test {
namespace {

QJsonObject loadTapes(const QString &path)
{
    QFile file(path);
    return file.open(QIODevice::ReadOnly) ? QJsonDocument::fromJson(qUncompress(file.readAll())).object()
                                          : QJsonObject();
}

/// A change's id and fingerprint differ from run to run.
const QRegularExpression &markPattern()
{
    static const QRegularExpression pattern("Leto \\S+ \\S+ [0-9a-f]{64}");
    return pattern;
}

/// The request, without what differs from run to run, and without credentials.
QString callOf(const QByteArray &request)
{
    static const QRegularExpression credential("\r\n(?:Cookie: SESSION=(\\w*)|Authorization: (?:Bearer )?(wrong)?)",
                                               QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression password("password=.*");
    const qsizetype end = request.indexOf("\r\n\r\n");
    const QRegularExpressionMatch given = credential.match(QString::fromLatin1(request.left(end)));
    const QString who = !given.hasMatch() ? "nobody" : given.hasCaptured(1) ? "login" : "token" + given.captured(2);
    QString body = QString::fromUtf8(request.mid(end + 4)).replace(markPattern(), "MARK").remove(password);
    static const QRegularExpression token("(?<=/consumers/)\\w+");
    static const QRegularExpression guard("\r\ncasMd5: \\w+", QRegularExpression::CaseInsensitiveOption);
    return QString::fromLatin1(request.left(request.indexOf(" HTTP/"))).remove(token) + ' ' + who + ' ' + body
        + guard.match(QString::fromLatin1(request.left(end))).captured();
}

bool isWrite(const QString &call)
{
    return !call.startsWith("GET") && !call.startsWith("POST /signin") && !call.section(' ', 1, 1).endsWith("/login");
}

/// Whole, with only the headers that Leto reads, and with no real session.
QString plainReply(const QByteArray &reply)
{
    namespace http = boost::beast::http;
    http::response_parser<http::string_body> parser;
    boost::beast::error_code error;
    parser.eager(true);
    parser.body_limit(boost::none);
    parser.put(boost::asio::buffer(reply.constData(), static_cast<std::size_t>(reply.size())), error);
    const auto &parsed = parser.get();
    QString text = "HTTP/1.1 " + QString::number(parsed.result_int()) + " \r\nConnection: close\r\n";
    if (parsed.count("Location") > 0)
        text += "Location: " + QUrl(QString::fromStdString(std::string(parsed["Location"]))).path() + "\r\n";
    if (parsed.count("Set-Cookie") > 0)
        text += "Set-Cookie: SESSION=recorded\r\n";
    static const QRegularExpression signature(R"re(("accessToken":"[\w-]+\.[\w-]+\.)[\w-]+)re");
    return text + "\r\n" + toQString(parsed.body()).replace(signature, "\\1recorded");
}

} // namespace

QString Tape::version()
{
    return qEnvironmentVariable("LETO_TEST_APOLLO_VERSION", "2.5");
}

Tape::Tape(const QString &live, QString name, const QString &shelf)
    : m_name(std::move(name)),
      m_file(sourcePath("tests/core/" + shelf + '-' + QCoreApplication::applicationName() + ".json.z")),
      m_salt(newId().substr(0, 8))
{
    if (live.isEmpty()) {
        const QJsonObject tape = loadTapes(m_file)[m_name].toObject();
        if (tape.isEmpty())
            qFatal("%s has no recording of %s", qPrintable(m_file), qPrintable(m_name));
        m_salt = toUtf8(tape["salt"].toString());
        m_exchanges = tape["exchanges"].toArray();
        m_proxy = std::make_unique<Meddler>(Meddler::Server(std::bind_front(&Tape::replay, this)));
        return;
    }
    m_saves = true;
    m_proxy = std::make_unique<Meddler>(Meddler::Server(std::bind_front(&Tape::record, this, Meddler::serverAt(live))));
}

Tape::~Tape()
{
    m_proxy.reset();
    if (!m_saves)
        return;
    QJsonObject tapes = loadTapes(m_file);
    tapes[m_name] = QJsonObject{{"salt", toQString(m_salt)}, {"exchanges", m_exchanges}};
    putFile(m_file, qCompress(QJsonDocument(tapes).toJson(QJsonDocument::Compact), 9).toStdString());
}

QByteArray Tape::record(const Meddler::Server &live, const QByteArray &request)
{
    QByteArray reply = live(request);
    const QString call = callOf(request);
    m_exchanges.append(QJsonObject{{"call", call},
                                   {"mark", markPattern().match(QString::fromUtf8(request)).captured()},
                                   {"writes", m_writes},
                                   {"reply", plainReply(reply)}});
    m_writes += isWrite(call) ? 1 : 0;
    return reply;
}

QByteArray Tape::replay(const QByteArray &request)
{
    const QString call = callOf(request);
    QJsonObject found;
    // Writes that were sent together can arrive in any order, but none passes a read.
    for (qsizetype i = 0; i < m_exchanges.size(); ++i) {
        const QJsonObject exchange = m_exchanges[i].toObject();
        const int writes = exchange["writes"].toInt();
        if (writes > m_writes && !isWrite(exchange["call"].toString()))
            break;
        if (exchange["call"] != call || (!isWrite(call) && writes != m_writes))
            continue;
        found = exchange;
        if (isWrite(call)) {
            m_exchanges.removeAt(i);
            ++m_writes;
            break;
        }
    }
    if (found.isEmpty()) {
        qWarning("The recording has no such call after %d writes: %s", m_writes, qUtf8Printable(call.left(300)));
        return "HTTP/1.1 501 \r\nConnection: close\r\n\r\n";
    }
    if (const QString mark = found["mark"].toString(); !mark.isEmpty())
        m_marks[mark] = markPattern().match(QString::fromUtf8(request)).captured();
    QString reply = found["reply"].toString();
    for (const auto &[recorded, own] : m_marks.asKeyValueRange())
        reply.replace(recorded, own);
    return reply.toUtf8();
}

} // namespace leto::test
