#include "app/cli/command.h"
#include "core/client/connect.h"
#include "core/platform/process.h"
#include "core/service/restore/restore.h"

namespace leto::cli {
namespace {

/// A backup holds every account's hashes, and a restore replaces who may ask for one, so neither goes through a server.
Result<StoreOptions> locateOwnStore(const Session &session)
{
    LETO_TRY(target, resolveTarget({.target = session.options.target.value_or(QString())}));
    if (target.section("://", 0, 0).contains(u"http", Qt::CaseInsensitive) && target.contains(u"://"))
        return fail(ErrorKind::Invalid,
                    QObject::tr("This command works on the store itself, also while servers run. Give -c what letod "
                                "has as its --store: a file or a postgresql:// URL"));
    return locateStore(target);
}

void writeSummary(JsonWriter &json, const store::BackupSummary &summary, const QString &file)
{
    json.beginObject().member("file", file).member("store", summary.storeId).member("revision", summary.revision);
    json.member("namespaces", summary.namespaces).member("releases", summary.releases);
}

void noticeClearCredentials(Session &session, const store::BackupSummary &summary)
{
    if (summary.clearCredentials > 0)
        session.notice(
            QObject::tr("Access keys and webhooks were copied in clear. \"letoctl check\" says how to seal them."));
}

void printRestoreAsJson(Session &session, const service::RestoreReport &report, const QString &file, bool isDryRun)
{
    JsonWriter json = session.beginJson();
    writeSummary(json, report.summary, file);
    json.member("dryRun", isDryRun).key("changed").beginArray();
    for (const service::RestoredNamespace &change : report.namespaces) {
        json.beginObject().member("address", change.address.toString());
        if (change.before)
            json.member("before", *change.before);
        if (change.after)
            json.member("after", *change.after);
        json.endObject();
    }
    json.endArray();
    const auto list = [&json](std::string_view name, const auto &elements, auto projection) {
        json.key(name).beginArray();
        for (const auto &element : elements)
            json.value(std::invoke(projection, element));
        json.endArray();
    };
    list("kept", report.kept, nameOf<StorePart>);
    list("sealed", report.sealed, &Address::toString);
    list("private", report.privateNames, std::identity());
    list("replacedApps", report.replacedApps, std::identity());
    list("held", report.held, std::identity());
    session.print(json.endObject());
}

QString describeRestored(const service::RestoredNamespace &change)
{
    const std::string address = change.address.toString();
    if (!change.after)
        return fill(QObject::tr("- %1: not in the backup, so it goes with its history"), address);
    if (!change.before)
        return fill(QObject::tr("+ %1: release %2"), address, *change.after);
    if (change.before == change.after)
        return fill(QObject::tr("~ %1: release %2, as the backup has it, with any gray change"), address,
                    *change.after);
    return fill(QObject::tr("~ %1: from release %2 to %3"), address, *change.before, *change.after);
}

void printRestore(Session &session, const service::RestoreReport &report, const QString &file, bool isDryRun)
{
    for (const service::RestoredNamespace &change : report.namespaces)
        session.out.line(describeRestored(change));
    const auto list = [&session](const QString &pattern, const auto &elements, auto projection) {
        QStringList names;
        for (const auto &element : elements)
            names << fill(QStringLiteral("%1"), std::invoke(projection, element));
        if (!names.isEmpty())
            session.out.line(fill(pattern, names.join(u", ")));
    };
    list(QObject::tr("Kept as they are now: %1."), report.kept, nameOf<StorePart>);
    list(QObject::tr("Sealed, since their keys are secret now: values in %1."), report.sealed, &Address::toString);
    list(QObject::tr("Private, since they are so now or were in the backup: %1."), report.privateNames,
         std::identity());
    list(QObject::tr("Deleted and created again since the backup, so the grants, rules and access keys made since do "
                     "not apply: %1."),
         report.replacedApps, std::identity());
    list(QObject::tr("Held until they are scheduled again: the proposals %1."), report.held, std::identity());
    session.out.line(fill(isDryRun ? QObject::tr("Dry run: nothing was restored from %1. Namespaces: %2, releases: %3.")
                                   : QObject::tr("Restored %1. Namespaces: %2, releases: %3."),
                          printable(toUtf8(file)), report.summary.namespaces, report.summary.releases));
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
        if (session.options.json) {
            JsonWriter json = session.beginJson();
            writeSummary(json, written, m_file);
            session.print(json.endObject());
        } else {
            session.out.line(fill(QObject::tr("Wrote %1. Namespaces: %2, releases: %3."), printable(toUtf8(m_file)),
                                  written.namespaces, written.releases));
        }
        session.notice(QObject::tr("The key to the secrets is not in a backup. Keep a copy of its file apart: without "
                                   "it, restored secrets, access keys and webhooks cannot be used."));
        noticeClearCredentials(session, written);
        return Status::Done;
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
            QObject::tr("The backup is verified first, and lands whole or not at all. An empty store gets all of it. "
                        "In a store that has gone on, the configuration goes back, and who may read or change it stays "
                        "as it is now. Schedules are held. Running servers and their clients follow by themselves. The "
                        "target must be the store itself, not a server.");
        syntax.argument("FILE", m_file, QObject::tr("A file that backup wrote"));
        syntax.flag("--replace", m_replace, QObject::tr("Replace the store's configuration and its history"));
        syntax.option("--with", "PART", m_parts,
                      QObject::tr("Also take this from the backup: accounts, credentials, policy, privacy, webhooks, "
                                  "proposals, audit or all"));
        syntax.flag("--dry-run", m_dryRun, QObject::tr("Show what would happen, and change nothing"));
        syntax.examples = {"-c postgresql://leto@db.example.com/leto restore monday.letobackup",
                           "restore monday.letobackup --replace --dry-run"};
    }

    Result<Status> run(Session &session) override
    {
        LETO_TRY(options, locateOwnStore(session));
        const auto restored = service::restoreBackup(
            options, m_file, {platform::userName(), m_replace || m_dryRun, {m_parts.begin(), m_parts.end()}, m_dryRun});
        if (!restored && restored.error().kind == ErrorKind::Conflict)
            return withHint({ErrorKind::Invalid, restored.error().message},
                            QObject::tr("See what would change with --dry-run, and then pass --replace."));
        if (!restored)
            return Failure(restored.error());
        (session.options.json ? printRestoreAsJson : printRestore)(session, *restored, m_file, m_dryRun);
        if (!restored->keyFault.isEmpty())
            session.notice(fill(QObject::tr("Until the key file is in place, letod does not start, and secrets, access "
                                            "keys and webhooks cannot be used. %1"),
                                restored->keyFault));
        noticeClearCredentials(session, restored->summary);
        if (!restored->purgeFault.isEmpty())
            session.notice(
                fill(QObject::tr("The store's files may still hold what was replaced: %1"), restored->purgeFault));
        return Status::Done;
    }

private:
    QString m_file;
    bool m_replace = false;
    std::vector<StorePart> m_parts;
    bool m_dryRun = false;
};

LETO_COMMAND(BackupCommand, "backup", Topic::Administration);
LETO_COMMAND(RestoreCommand, "restore", Topic::Administration);

} // namespace
} // namespace leto::cli
