#include "tests/core/git/support/test_repository.h"

#include <QProcess>
#include <QRegularExpression>
#include <QStandardPaths>

namespace leto::test {
namespace {

QByteArray runGit(const QStringList &arguments, const QByteArray &input, const QProcessEnvironment &environment,
                  bool mayFail)
{
    QProcess process;
    process.setProcessEnvironment(environment);
    process.start("git", arguments);
    process.write(input);
    process.closeWriteChannel();
    if ((!process.waitForFinished(-1) || process.exitCode() != 0) && !mayFail)
        qFatal("git %s: %s", qUtf8Printable(arguments.join(' ')), process.readAllStandardError().constData());
    return process.readAllStandardOutput();
}

} // namespace

bool TestRepository::isPossible()
{
    return !QStandardPaths::findExecutable("git").isEmpty();
}

TestRepository::TestRepository(const Files &files)
{
    putFile(path("gitconfig"),
            "[user]\nname = Mei\nemail = mei@example.com\n[init]\ndefaultBranch = main\n[http]\nproxy = \"\"\n");
    qputenv("GIT_CONFIG_GLOBAL", path("gitconfig").toUtf8());
    qputenv("GIT_CONFIG_NOSYSTEM", "1");
    git({"init", "--quiet", "--bare", path("host.git")});
    inHost({"config", "http.receivepack", "true"});
    git({"clone", "--quiet", path("host.git"), path("clone")});
    if (!files.empty())
        commit(files, "Start");
}

std::string TestRepository::git(const QStringList &arguments, const QByteArray &input)
{
    return runGit(arguments, input, QProcessEnvironment::systemEnvironment(), false).toStdString();
}

QString TestRepository::target(const QString &query) const
{
    return "git+" + QUrl::fromLocalFile(path("host.git")).toString() + (query.isEmpty() ? "" : '?' + query);
}

Meddler &TestRepository::http()
{
    if (!m_http)
        m_http = std::make_unique<Meddler>(Meddler::Server(std::bind_front(&TestRepository::serve, this)));
    return *m_http;
}

QString TestRepository::httpTarget(const QString &query)
{
    return "git+" + http().url() + "/host.git" + (query.isEmpty() ? "" : '?' + query);
}

QByteArray TestRepository::serve(const QByteArray &request) const
{
    const qsizetype end = request.indexOf("\r\n\r\n");
    const QString head = QString::fromLatin1(request.left(end));
    const QUrl url(head.section(' ', 1, 1));
    QProcessEnvironment cgi = QProcessEnvironment::systemEnvironment();
    cgi.insert("GIT_PROJECT_ROOT", m_folder.path());
    cgi.insert("GIT_HTTP_EXPORT_ALL", "1");
    cgi.insert("REQUEST_METHOD", head.section(' ', 0, 0));
    cgi.insert("PATH_INFO", url.path());
    cgi.insert("QUERY_STRING", url.query());
    for (const auto &[header, variable] :
         {std::pair("Content-Type", "CONTENT_TYPE"), std::pair("Git-Protocol", "GIT_PROTOCOL"),
          std::pair("Content-Encoding", "HTTP_CONTENT_ENCODING")})
        cgi.insert(variable, QRegularExpression(QString("\n%1: ([^\r]*)").arg(header)).match(head).captured(1));
    const QByteArray reply = runGit({"http-backend"}, request.mid(end + 4), cgi, true);
    return "HTTP/1.1 " + (reply.startsWith("Status: ") ? reply.mid(8, 3) : "200") + " \r\nConnection: close\r\n"
        + reply;
}

std::string TestRepository::commit(const Files &files, const QString &title)
{
    if (commitCount() > 0)
        inClone({"pull", "--quiet", "--ff-only", "origin", "main"});
    for (const auto &[file, text] : files) {
        QDir().mkpath(QFileInfo(path("clone/" + file)).path());
        putFile(path("clone/" + file), text);
    }
    inClone({"add", "--all"});
    inClone({"commit", "--quiet", "--message", title});
    inClone({"push", "--quiet", "origin", "main"});
    return inClone({"rev-parse", "HEAD"}).substr(0, 40);
}

int TestRepository::commitCount() const
{
    return std::stoi(inHost({"rev-list", "--count", "--ignore-missing", "main"}));
}

void TestRepository::setHook(const QString &name, const std::string &script) const
{
    const QString file = path("host.git/hooks/" + name);
    QDir().mkpath(path("host.git/hooks"));
    putFile(file, "#!/bin/sh\n" + script + '\n');
    QFile::setPermissions(file, QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner);
}

} // namespace leto::test
