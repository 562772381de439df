#include "core/service/ledger.h"

#include "core/model/revisions.h"
#include "core/store/purge.h"
#include "core/store/tables/activity_table.h"
#include "core/store/tables/audit_table.h"

namespace leto {

Ledger::Ledger(StoreOptions options, HeadCache &heads) : m_store(Store::make(std::move(options))), m_heads(heads) {}

Result<> Ledger::reading(const std::function<void()> &work)
{
    LETO_CHECK(m_store->open());
    LETO_CHECK(m_store->beginRead());
    Result<> current = catchUp();
    if (current) {
        work();
        current = database().soundness();
    }
    m_store->rollback();
    return current;
}

Result<> Ledger::writing(std::string_view user, const std::stop_token &stop, const std::function<Ending()> &work,
                         const Prelude &prelude)
{
    LETO_TRY(exists, m_store->open());
    if (!exists) {
        LETO_TRY(trial, transact(user, stop, work, prelude));
        m_store->rollback();
        forget();
        if (trial != Ending::Commit)
            return {};
        LETO_CHECK(m_store->create(user));
    }
    Revision before = 0;
    LETO_TRY(ending,
             transact(
                 user, stop,
                 [&] {
                     before = revision();
                     return work();
                 },
                 prelude));
    if (ending == Ending::RollBack) {
        Result<> sound = database().soundness();
        m_store->rollback();
        forget();
        return sound;
    }
    Result<> committed = m_store->commit(revision() == before ? 0 : revision());
    if (!committed) {
        forget();
        return committed;
    }
    for (const auto &[id, position] : std::exchange(m_uncommitted, {}))
        m_heads.offer(generation(), id, position);
    // A purge that a crash or a long read has prevented is tried again, but seldom: it can take long.
    const bool rewrote = std::exchange(m_rewrote, false);
    if (!rewrote && (generation() == 0 || !m_nextPurge.hasExpired()))
        return {};
    m_nextPurge.setRemainingTime(std::chrono::minutes(1));
    if (const Result<> purged = store::purgeIfDue(*m_store); !purged && rewrote)
        return fail(ErrorKind::OutcomeUnknown,
                    QObject::tr("The change is stored, but the store's files may still hold what it replaced: %1"),
                    purged.error().message);
    return {};
}

/// Leaves the transaction open, unless it fails.
Result<Ledger::Ending> Ledger::transact(std::string_view user, const std::stop_token &stop,
                                        const std::function<Ending()> &work, const Prelude &prelude)
{
    LETO_CHECK(m_store->beginWrite(user, stop));
    Result<> sound = prelude ? prelude(database()) : Result<>();
    if (sound)
        sound = catchUp();
    const Revision before = revision();
    const std::uint64_t writesBefore = database().writeCount();
    const Ending ending = sound ? work() : Ending::RollBack;
    if (ending != Ending::RollBack && revision() != before)
        sound = saveIdentity(m_identity.accessRevision > before);
    if (sound && ending != Ending::RollBack && database().writeCount() != writesBefore)
        sound = extendIndexesIfDue();
    if (sound)
        return ending;
    m_store->rollback();
    forget();
    return Failure(sound.error());
}

Result<> Ledger::extendIndexesIfDue()
{
    constexpr std::uint64_t StatementsBetweenLooks = 1000;
    if (m_indexedAt && database().writeCount() - *m_indexedAt < StatementsBetweenLooks)
        return {};
    LETO_CHECK(store::auditIndex().extend(database()));
    LETO_CHECK(store::activityIndex().extend(database()));
    m_indexedAt = database().writeCount();
    return {};
}

Result<> Ledger::saveIdentity(bool accessHasChanged)
{
    if (accessHasChanged) {
        LETO_TRY(guards, store::countGuards(database()));
        m_identity.guardCount = guards;
    }
    return store::saveIdentity(database(), m_identity);
}

Result<> Ledger::setSavepoint()
{
    LETO_CHECK(database().setSavepoint());
    m_savepoints.push_back({m_identity, m_access, m_uncommitted, m_rewrote, m_undoSteps.size()});
    return {};
}

Result<> Ledger::releaseSavepoint()
{
    m_savepoints.pop_back();
    if (m_savepoints.empty())
        m_undoSteps.clear();
    return database().releaseSavepoint();
}

Result<> Ledger::rollBackToSavepoint()
{
    Savepoint &saved = m_savepoints.back();
    for (; m_undoSteps.size() > saved.undoSteps; m_undoSteps.pop_back())
        m_undoSteps.back()();
    // They may have been loaded from rows that are about to go.
    m_settings.clear();
    m_identity = std::move(saved.identity);
    m_access = std::move(saved.access);
    m_uncommitted = std::move(saved.uncommitted);
    m_rewrote = saved.rewrote;
    m_savepoints.pop_back();
    return database().rollBackToSavepoint();
}

Result<> Ledger::catchUp()
{
    LETO_TRY(identity, store::loadIdentity(database()));
    if (identity.generation != m_identity.generation || identity.id != m_identity.id)
        forget();
    if (identity.revision != m_identity.revision)
        LETO_CHECK(m_namespaces.catchUp(m_identity.revision));
    if (!m_access || identity.accessRevision != m_identity.accessRevision) {
        LETO_CHECK(store::verifyGuardCount(database(), identity));
        LETO_CHECK(reloadAccess());
    } else if (identity.accountRevision != m_identity.accountRevision) {
        LETO_CHECK(refreshAccounts(m_identity.accountRevision));
    }
    m_identity = std::move(identity);
    return {};
}

Result<> Ledger::reloadAccess()
{
    m_settings.clear();
    LETO_TRY(access, store::loadAccess(database()));
    m_access = std::make_shared<const store::Access>(std::move(access));
    return {};
}

Result<> Ledger::refreshAccounts(Revision since)
{
    auto access = std::make_shared<store::Access>(*m_access);
    LETO_CHECK(store::refreshAccounts(database(), *access, since));
    m_access = std::move(access);
    return {};
}

Result<> Ledger::saveAccounts(std::span<const store::Account> accounts)
{
    const Revision before = std::exchange(m_identity.accountRevision, takeRevision(currentTime()));
    for (const store::Account &account : accounts)
        LETO_CHECK(store::saveAccount(database(), account, m_identity.accountRevision));
    return refreshAccounts(before);
}

Result<> Ledger::accessChanged()
{
    m_identity.accessRevision = takeRevision(currentTime());
    return reloadAccess();
}

Result<> Ledger::historyRewritten()
{
    m_identity.generation = takeRevision(currentTime());
    m_uncommitted.clear();
    m_rewrote = true;
    return accessChanged();
}

void Ledger::forget()
{
    m_identity = {};
    m_access.reset();
    m_namespaces.clear();

    m_rewrote = false;
    m_uncommitted.clear();
}

NamespaceIndex::List Ledger::within(const Scope &scope) const
{
    NamespaceIndex::List live = m_namespaces.within(scope);
    std::erase_if(live, std::mem_fn(&NamespaceInfo::deleted));
    sortByAddress(live);
    return live;
}

const NamespaceInfo *Ledger::findById(const std::string &id) const
{
    return m_namespaces.findById(id);
}

const NamespaceInfo *Ledger::find(const Address &address) const
{
    return findUnder({address.app, address.env, address.cluster, address.name});
}

const NamespaceInfo *Ledger::findUnder(std::initializer_list<std::string_view> names) const
{
    return m_namespaces.findUnder(names);
}

Revision Ledger::appEpoch(std::string_view app) const
{
    const NamespaceInfo *member = findUnder({app});
    return member ? member->appEpoch : 0;
}

Result<store::LogPosition> Ledger::head(const NamespaceInfo &info)
{
    if (const auto own = m_uncommitted.find(info.id); own != m_uncommitted.end())
        return own->second;
    store::LogPosition cached = m_heads.find(generation(), info.id);
    if (cached.release.number >= info.release)
        return cached;
    LETO_TRY(position, store::loadRelease(database(), info, info.release, std::move(cached)));
    if (!m_rewrote)
        m_heads.offer(generation(), info.id, position);
    return std::move(position);
}

Result<store::LogPosition> Ledger::load(const NamespaceInfo &info, ReleaseNumber number)
{
    return store::loadRelease(database(), info, number, m_heads.find(generation(), info.id));
}

Revision Ledger::takeRevision(Time now)
{
    return m_identity.settingsRevision = takeRevisionForEdits(now);
}

Revision Ledger::takeRevisionForEdits(Time now)
{
    return m_identity.revision = nextRevision(m_identity.revision, now);
}

Result<> Ledger::save(const NamespaceInfo &info)
{
    const NamespaceInfo *old = m_namespaces.findKnown(info.id);
    if (!m_savepoints.empty() && old)
        m_undoSteps.emplace_back([this, earlier = *old] { m_namespaces.remember(earlier); });
    else if (!m_savepoints.empty())
        m_undoSteps.emplace_back([this, id = info.id] { m_namespaces.remove(id); });
    m_identity.namespaceCount += old ? 0 : 1;
    LETO_CHECK(store::saveNamespace(database(), info, old));
    m_namespaces.remember(info);
    return {};
}

Result<> Ledger::append(const NamespaceInfo &info, std::span<const Entry> entries, store::LogPosition position)
{
    if (info.documentKind()) {
        NamespaceInfo earlier = info;
        earlier.release = position.release.number - 1;
        LETO_TRY(previous, head(earlier));
        LETO_CHECK(store::appendDocumentRelease(database(), info, entries, std::move(previous), position));
    } else {
        LETO_CHECK(store::appendRelease(database(), info, entries, position));
    }
    m_uncommitted[info.id] = std::move(position);
    return {};
}

} // namespace leto
