#pragma once

#include "tests/app/cli/support/letoctl.h"
#include "tests/core/apollo/support/meddler.h"
#include "tests/support/service/test_server.h"

namespace leto::test {

/// A real bare repository with the branch main, and a colleague's clone of it. Git gets a configuration of its own, in
/// which the user is Mei.
class TestRepository {
public:
    using Files = std::map<QString, std::string>;

    /// With files, it has a first commit.
    explicit TestRepository(const Files &files = {});
    explicit TestRepository(std::initializer_list<Files::value_type> files) : TestRepository(Files(files)) {}

    static bool isPossible();

    QString path(const QString &relative) const { return m_folder.filePath(relative); }
    /// What -c takes, over a file URL.
    QString target(const QString &query = {}) const;
    /// The same over HTTP on loopback, through git http-backend.
    QString httpTarget(const QString &query = {});
    Meddler &http();
    Backend &connect(const QString &query = {}) { return m_clients.connect(target(query)); }
    /// letoctl on the repository.
    Run run(const QString &commandLine, const QString &query = {}) const
    {
        return m_letoctl.run("-c \"" + target(query) + "\" " + commandLine);
    }

    /// Omar pulls, commits the files and whatever else is in his clone, and pushes. Gives the commit.
    std::string commit(const Files &files, const QString &title = "By hand");
    /// Gives standard output, and aborts on a failure.
    std::string inClone(const QStringList &arguments) const
    {
        return git(QStringList{"-C", path("clone"), "-c", "user.name=Omar"} + arguments);
    }
    std::string inHost(const QStringList &arguments) const
    {
        return git(QStringList{"--git-dir", path("host.git")} + arguments);
    }
    static std::string git(const QStringList &arguments, const QByteArray &input = {});
    std::string show(const QString &file, const QString &ref = "main") const
    {
        return inHost({"show", ref + ':' + file});
    }
    int commitCount() const;
    /// A shell script, which the host runs.
    void setHook(const QString &name, const std::string &script) const;

private:
    QByteArray serve(const QByteArray &request) const;

    QTemporaryDir m_folder;
    std::unique_ptr<Meddler> m_http;
    Clients m_clients;
    Letoctl m_letoctl;
};

} // namespace leto::test

#define LETO_REQUIRE_GIT()                                                                                             \
    do {                                                                                                               \
        if (!::leto::test::TestRepository::isPossible())                                                               \
            QSKIP("Git is not installed");                                                                             \
    } while (false)
