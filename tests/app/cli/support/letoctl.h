#pragma once

#include "tests/support/testing.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QProcess>

namespace leto::test {

/// What a finished process left behind.
struct Run {
    /// -1 if a signal ended it.
    int status = -1;
    QString out;
    QString err;

    QJsonDocument json() const { return QJsonDocument::fromJson(out.toUtf8()); }
    /// For the message of a failed check.
    QByteArray describe() const;
};

/// Waits for the process. Aborts the test program if it hangs.
Run finish(QProcess &process);

/// The real letoctl, in a temporary working folder with a store of its own. A command line is split at spaces, except
/// within double quotes.
class Letoctl {
public:
    QString path(const QString &name) const { return m_folder.filePath(name); }
    QString store() const { return path(QStringLiteral("store.db")); }
    void put(const QString &name, std::string_view contents) const { putFile(path(name), contents); }

    /// Sets the program, its arguments, folder and environment, and leaves it to the caller to start it.
    void prepare(QProcess &process, const QStringList &arguments) const;
    std::unique_ptr<QProcess> start(const QString &commandLine) const;
    Run run(const QString &commandLine, std::string_view input = {}) const;
    Run runWith(const QStringList &arguments, std::string_view input = {}) const;
    /// A shell script in which `letoctl` is the program.
    Run shell(const QString &script) const;

    /// The output of a command that must succeed.
    QString ok(const QString &commandLine, std::string_view input = {}) const;
    /// "a=1 b=2", in order.
    QString items(const QString &address) const;
    /// Newest first.
    QJsonArray history(const QString &address) const;

private:
    QTemporaryDir m_folder;
};

} // namespace leto::test

/// The run ended with that status, and its output or its errors hold the fragment.
#define QVERIFY_RUN(run, exitStatus, fragment)                                                                         \
    do {                                                                                                               \
        const ::leto::test::Run &letoRun = (run);                                                                      \
        QVERIFY2(letoRun.status == (exitStatus) && (letoRun.out + letoRun.err).contains(fragment),                     \
                 letoRun.describe().constData());                                                                      \
    } while (false)
