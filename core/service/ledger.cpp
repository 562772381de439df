#include "core/service/ledger.h"

#include "core/model/revisions.h"
#include "core/store/purge.h"

namespace leto {
namespace {

/// Returns what makes the map's entry for the key as it is now. Pointers to other entries stay valid.
template<typename Map>
std::function<void()> entryRestorer(Map &map, const std::string &key)
{
    if (const auto found = map.find(key); found != map.end())
        return [&map, key, value = found->second] { map[key] = value; };
    return [&map, key] { map.erase(key); };
}

} // namespace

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
    const Ending ending = sound ? work() : Ending::RollBack;
    if (ending != Ending::RollBack && revision() != before)
        sound = saveIdentity(m_identity.accessRevision > before);
    if (sound)
        return ending;
    m_store->rollback();
    forget();
    return Failure(sound.error());
}

Result<> Ledger::saveIdentity(bool accessHasChanged)
{
    m_identity.namespaceCount = m_namespaces.size();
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
    if (identity.generation != m_identity.generation)
        forget();
    if (identity.revision != m_identity.revision) {
        LETO_TRY(changed, store::loadNamespacesSince(database(), m_identity.revision));
        for (const NamespaceInfo &info : changed)
            remember(info);
    }
    if (m_namespaces.size() != identity.namespaceCount)
        return failAsDamaged(QObject::tr("The store is damaged: it should have %1 namespaces, and has %2"),
                             identity.namespaceCount, m_namespaces.size());
    if (!m_access || identity.accessRevision != m_identity.accessRevision) {
        LETO_CHECK(store::verifyGuardCount(database(), identity));
        LETO_CHECK(reloadAccess());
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

void Ledger::remember(const NamespaceInfo &info)
{
    m_namespaces[info.id] = info;
    const std::string address = folded(info.address.toString());
    if (!info.deleted)
        m_live[address] = info.id;
    else if (const auto live = m_live.find(address); live != m_live.end() && live->second == info.id)
        m_live.erase(live);
}

void Ledger::forget()
{
    m_identity = {};
    m_access.reset();
    m_namespaces.clear();
    m_live.clear();
    m_rewrote = false;
    m_uncommitted.clear();
}

const NamespaceInfo *Ledger::findById(const std::string &id) const
{
    const auto found = m_namespaces.find(id);
    return found == m_namespaces.end() ? nullptr : &found->second;
}

const NamespaceInfo *Ledger::find(const Address &address) const
{
    const auto found = m_live.find(folded(address.toString()));
    return found == m_live.end() ? nullptr : findById(found->second);
}

const NamespaceInfo *Ledger::findUnder(std::initializer_list<std::string_view> names) const
{
    std::string prefix;
    for (const std::string_view name : names)
        prefix += folded(name) + '/';
    const auto found = m_live.lower_bound(prefix);
    return found != m_live.end() && found->first.starts_with(prefix) ? findById(found->second) : nullptr;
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
    m_identity.revision = nextRevision(m_identity.revision, now);
    return m_identity.revision;
}

Result<> Ledger::save(const NamespaceInfo &info)
{
    if (!m_savepoints.empty()) {
        m_undoSteps.push_back(entryRestorer(m_namespaces, info.id));
        m_undoSteps.push_back(entryRestorer(m_live, folded(info.address.toString())));
    }
    remember(info);
    return store::saveNamespace(database(), info);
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
