#include "app/cli/command.h"
#include "core/model/requests/upkeep_requests.h"
#include "core/platform/process.h"
#include "core/store/backup/backup.h"

namespace leto::cli {
namespace {

/// A backup holds every account's hashes, and a restore replaces who may ask for one, so neither goes through a server.
Result<StoreOptions> locateOwnStore(const Session &session)
{
    QString target = session.options.target.value_or(QString());
    if (target.isEmpty())
        target = qEnvironmentVariable("LETO_CONNECT");
    if (target.section("://", 0, 0).contains(u"http", Qt::CaseInsensitive) && target.contains(u"://"))
        return fail(ErrorKind::Invalid,
                    QObject::tr("This command works on the store itself, also while servers run. Give -c what letod "
                                "has as its --store: a file or a postgresql:// URL"));
    return locateStore(target);
}

Status printBackupSummary(Session &session, const store::BackupSummary &summary, const QString &sentence,
                          const QString &file)
{
    JsonWriter json = session.beginJson();
    if (session.options.json) {
        json.beginObject().member("file", file).member("store", summary.storeId).member("revision", summary.revision);
        session.print(json.member("namespaces", summary.namespaces).member("releases", summary.releases).endObject());
    } else {
        session.out.line(fill(sentence, printable(toUtf8(file)), summary.namespaces, summary.releases));
    }
    session.notice(
        summary.keyFault.isEmpty()
            ? QObject::tr("The key to the secrets is not in a backup. Keep a copy of its file apart: without "
                          "it, restored secrets, access keys and webhooks cannot be used.")
            : fill(QObject::tr("Until the key file is in place, letod does not start, and secrets, access "
                               "keys and webhooks cannot be used. %1"),
                   summary.keyFault));
    if (summary.clearCredentials > 0)
        session.notice(
            QObject::tr("Access keys and webhooks were copied in clear. \"letoctl check\" says how to seal them."));
    if (!summary.purgeFault.isEmpty())
        session.notice(fill(QObject::tr("The store's files may still hold what was replaced: %1"), summary.purgeFault));
    return Status::Done;
}

class BackupCommand : public Command {
public:
    QString summary() const override { return QObject::tr("Copy the whole store to a file, while it is in use"); }

    void define(Syntax &syntax) override
    {
        syntax.details = QObject::tr("The copy is one consistent state, with history, accounts and audit log, and is "
                                     "readable by its owner only. The target must be the store itself, not a server.");
        syntax.argument("FILE", m_file, QObject::tr("The file to write; only an earlier backup is replaced"));
        syntax.examples = {"backup monday.letobackup"};
    }

    Result<Status> run(Session &session) override
    {
        if (m_file == u"-")
            return fail(ErrorKind::Invalid, QObject::tr("A backup cannot go to standard output: name a file"));
        LETO_TRY(options, locateOwnStore(session));
        LETO_TRY(written, store::writeBackup(options, m_file));
        return printBackupSummary(session, written, QObject::tr("Wrote %1. Namespaces: %2, releases: %3."), m_file);
    }

private:
    QString m_file;
};

class RestoreCommand : public Command {
public:
    QString summary() const override { return QObject::tr("Load a backup into a store of either kind"); }

    void define(Syntax &syntax) override
    {
        syntax.details =
            QObject::tr("The backup is verified first, and lands whole or not at all. Running servers and their "
                        "clients follow by themselves. The target must be the store itself, not a server.");
        syntax.argument("FILE", m_file, QObject::tr("A file that backup wrote"));
        syntax.flag("--replace", m_replace, QObject::tr("Replace all that the store holds, accounts and history too"));
        syntax.examples = {"-c postgresql://leto@db.example.com/leto restore monday.letobackup"};
    }

    Result<Status> run(Session &session) override
    {
        LETO_TRY(options, locateOwnStore(session));
        const auto restored = store::restoreBackup(options, m_file, platform::userName(), m_replace);
        if (!restored && restored.error().kind == ErrorKind::Conflict)
            return withHint({ErrorKind::Invalid, restored.error().message},
                            QObject::tr("To lose that data, pass --replace."));
        if (!restored)
            return Failure(restored.error());
        return printBackupSummary(session, *restored, QObject::tr("Restored %1. Namespaces: %2, releases: %3."),
                                  m_file);
    }

private:
    QString m_file;
    bool m_replace = false;
};

class CheckCommand : public Command {
public:
    QString summary() const override { return QObject::tr("Verify the store, and name any damage"); }

    void define(Syntax &syntax) override
    {
        syntax.details = QObject::tr("Replays every namespace's log against its checksums, its checkpoints and the "
                                     "catalog. It changes nothing. The exit status is 1 if there is damage.");
        syntax.examples = {"check"};
    }

    Result<Status> run(Session &session) override
    {
        LETO_TRY(report, session.call(request::CheckStore{}));
        if (session.options.json) {
            JsonWriter json = session.beginJson();
            json.beginObject().member("namespaces", report.namespaces).member("releases", report.releases);
            json.member("checkpoints", report.checkpoints).key("damages").beginArray();
            for (const std::string &damage : report.damages)
                json.value(damage);
            session.print(json.endArray().endObject());
        } else {
            for (const std::string &damage : report.damages)
                session.out.line(printable(damage));
            session.out.line(
                fill(report.damages.empty()
                         ? QObject::tr("The store is sound. Namespaces: %1, releases: %2, checkpoints: %3.")
                         : QObject::tr("The check found faults. Namespaces: %1, releases: %2, checkpoints: %3."),
                     report.namespaces, report.releases, report.checkpoints));
        }
        return report.damages.empty() ? Status::Done : Status::Differences;
    }
};

LETO_COMMAND(BackupCommand, "backup", Topic::Administration);
LETO_COMMAND(RestoreCommand, "restore", Topic::Administration);
LETO_COMMAND(CheckCommand, "check", Topic::Administration);

} // namespace
} // namespace leto::cli
