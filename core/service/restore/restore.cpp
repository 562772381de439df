#include "core/service/restore/restore.h"

#include "core/service/proposals/schedules.h"
#include "core/service/restore/present_guards.h"
#include "core/service/secrets/sealed_credentials.h"
#include "core/service/secrets/secret_history.h"
#include "core/service/secrets/secrets.h"
#include "core/store/backup/backup_file.h"
#include "core/store/key_file.h"
#include "core/store/peers.h"
#include "core/store/purge.h"
#include "core/store/tables/credential_columns.h"
#include "core/store/tables/open_tables.h"

#include <future>

namespace leto::service {
namespace {

class Restoration {
public:
    Restoration(Ledger &ledger, Database &backup, const RestoreOptions &options)
        : m_ledger(ledger), m_backup(backup), m_options(options)
    {
    }

    /// Before the ledger reads the store, which may be damaged.
    Result<> replaceTables(Database &database)
    {
        LETO_TRY(saved, store::loadIdentity(m_backup));
        m_savedRevision = saved.revision;
        LETO_TRY(namespaces, store::loadSoundNamespaces(database));
        m_replaced = std::move(namespaces);
        LETO_TRY(isSameStore, continuesStore(database, saved));
        for (std::size_t i = 0; isSameStore && i < static_cast<std::size_t>(StorePart::All); ++i) {
            if (!m_options.parts.contains(static_cast<StorePart>(i)) && !m_options.parts.contains(StorePart::All))
                report.kept.insert(static_cast<StorePart>(i));
        }
        LETO_CHECK(store::verifyKeptParts(database, report.kept));
        if (isSameStore) {
            LETO_TRY(guards, PresentGuards::note(database, m_backup, m_replaced, report.kept));
            m_guards = std::move(guards);
        }
        LETO_TRY(savedKey, store::loadPublicKey(m_backup));
        // The key stays, or a restore would undo a rotation.
        std::string key = isSameStore ? store::loadPublicKey(database).value_or("") : "";
        m_mustReseal = !key.empty() && !savedKey.empty() && key != savedKey;
        key = key.empty() ? savedKey : key;
        LETO_TRY(clear, store::ClearCredentials::load(m_backup));
        if (key.empty() && clear.count > 0 && !m_options.dryRun) {
            const Result<KeyRing> ring = store::openOrMakeKeyFile(m_ledger.store().options());
            key = ring ? ring->publicKey() : "";
        }
        return store::loadBackup(m_backup, database, report.kept, key);
    }

    Result<> finish()
    {
        const Caller caller{.source = "local", .owner = m_options.user};
        Call call(m_ledger, caller);
        LETO_CHECK(dropOrphanedDrafts());
        if (m_guards)
            LETO_CHECK(m_guards->enforce(call, report));
        if (m_mustReseal) {
            if (const Result<> resealed = reseal(call); !resealed)
                return failAt(QObject::tr("The backup is from before the key to the secrets was rotated, so the key "
                                          "file must have both keys"),
                              resealed.error());
        }
        LETO_TRY(held, holdSchedules(call, QObject::tr("The store was restored from a backup")));
        report.held = std::move(held);
        LETO_CHECK(m_ledger.accessChanged());
        QStringList kept;
        for (const StorePart part : report.kept)
            kept << toQString(nameOf(part));
        LETO_CHECK(call.audit("restore-backup", "",
                              fill(QStringLiteral("revision %1; kept: %2"), m_savedRevision,
                                   kept.isEmpty() ? QStringLiteral("nothing") : kept.join(u", "))));
        return summarise();
    }

    RestoreReport report;

private:
    /// Whether the backup is an earlier state of this very store. If not, all of it is taken.
    Result<bool> continuesStore(Database &database, const store::Identity &saved) const
    {
        const QString &name = m_ledger.store().options().path;
        const Result<store::Identity> own = store::loadIdentity(database);
        LETO_CHECK(database.soundness());
        LETO_TRY(records, database.selectNumber("SELECT max(id) FROM audit"));
        if (own && own->revision == 0 && records == 0)
            return false;
        if (!m_options.replace)
            return fail(ErrorKind::Conflict, QObject::tr("The store %1 has data, which a restore would replace"), name);
        if (!own || own->id == saved.id)
            return true;
        // Its accounts and keys would not fit the backup's apps. One with no namespace is a server's first start.
        if (own->namespaceCount > 0 && !m_options.parts.contains(StorePart::All))
            return fail(ErrorKind::Invalid,
                        QObject::tr("The backup is of another store than %1, so it can only replace all of it, "
                                    "accounts and audit log too. To do that, add --with all"),
                        name);
        return false;
    }

    Result<> dropOrphanedDrafts()
    {
        LETO_TRY(drafts, store::loadOpenDrafts(m_ledger.database()));
        for (const store::OpenDraft &draft : drafts) {
            if (!m_ledger.findById(draft.namespaceId))
                LETO_CHECK(store::deleteOpenDraft(m_ledger.database(), draft.id));
        }
        return {};
    }

    Result<> reseal(Call &call)
    {
        LETO_TRY(ring, keyRingOf(m_ledger));
        LETO_CHECK(resealHistory(call, *ring, store::Pass::Write));
        return resealCredentials(m_ledger, *ring);
    }

    Result<> summarise()
    {
        std::map<std::string, RestoredNamespace> changes;
        const auto entryOf = [&](const NamespaceInfo &info) -> RestoredNamespace & {
            return changes.try_emplace(folded(info.address.toString()), RestoredNamespace{info.address}).first->second;
        };
        std::set<std::string> unchanged;
        for (const NamespaceInfo &info : m_replaced) {
            const NamespaceInfo *now = m_ledger.find(info.address);
            if (info.deleted)
                continue;
            if (now && std::tie(now->id, now->release, now->gray) == std::tie(info.id, info.release, info.gray))
                unchanged.insert(info.id);
            else
                entryOf(info).before = info.release;
        }
        store::BackupSummary &summary = report.summary = {m_ledger.storeId(), m_ledger.revision()};
        for (const NamespaceInfo *info : m_ledger.withinOrDeleted({})) {
            ++summary.namespaces;
            summary.releases += info->release;
            if (!info->deleted && !unchanged.contains(info->id))
                entryOf(*info).after = info->release;
        }
        for (auto &[address, change] : changes)
            report.namespaces.push_back(std::move(change));
        LETO_TRY(clear, countClearCredentials(m_ledger));
        summary.clearCredentials = clear;
        if (const Result<> hasKey = checkSecretKey(m_ledger); !hasKey)
            report.keyFault = hasKey.error().message;
        return {};
    }

    Ledger &m_ledger;
    Database &m_backup;
    const RestoreOptions &m_options;
    Revision m_savedRevision = 0;
    std::vector<NamespaceInfo> m_replaced;
    std::optional<PresentGuards> m_guards;
    bool m_mustReseal = false;
};

} // namespace

Result<RestoreReport> restoreBackup(StoreOptions store, const QString &path, const RestoreOptions &options)
{
    LETO_TRY(backup, store::openBackup(path));
    store.refusesEmptied = false;
    const std::unique_ptr<Peers> peers = Peers::make(store, false, [] {});
    peers->start();
    HeadCache heads(store.cacheBudget.bytesFor(Cache::Heads));
    Ledger ledger(store, heads);
    LETO_TRY(exists, ledger.store().open());
    if (!exists && !options.dryRun)
        LETO_CHECK(ledger.store().create(options.user));

    Restoration restoration(ledger, *backup.database, options);
    Result<> finished;
    const auto work = [&] {
        finished = restoration.finish();
        return finished && !options.dryRun ? Ledger::Ending::Commit : Ledger::Ending::RollBack;
    };
    LETO_CHECK(ledger.writing(options.user, {}, work, std::bind_front(&Restoration::replaceTables, &restoration)));
    LETO_CHECK(finished);
    RestoreReport &report = restoration.report;
    if (options.dryRun)
        return std::move(report);
    peers->published(report.summary.revision);
    const auto served = std::make_shared<std::promise<void>>();
    peers->afterAll(report.summary.revision, [served] { served->set_value(); });
    served->get_future().wait();
    if (const Result<> purged = store::purgeIfDue(ledger.store()); !purged)
        report.purgeFault = purged.error().message;
    return std::move(report);
}

} // namespace leto::service
