#pragma once

#include "core/service/head_cache.h"
#include "core/service/namespace_index.h"
#include "core/store/store.h"
#include "core/store/tables/access_tables.h"
#include "core/store/tables/catalog_tables.h"

#include <typeindex>
#include <unordered_map>

namespace leto {

/// One connection's view of the store. What it has read stays in memory, and is caught up at the start of each
/// transaction, so that several connections and processes can share a store. Used on one thread.
class Ledger {
public:
    Ledger(StoreOptions options, HeadCache &heads);

    Store &store() { return *m_store; }
    Database &database() { return m_store->database(); }

    /// Runs `work` on one consistent state.
    Result<> reading(const std::function<void()> &work);
    /// What the work of a write transaction asks for when it returns.
    enum class Ending { Commit, CommitIfStoreExists, RollBack };
    /// Replaces what the store holds, before the ledger reads any of it.
    using Prelude = std::function<Result<>(Database &)>;
    /// Runs `work` under the lock and commits what it wrote; only then do its releases become readable. If the store
    /// does not exist, `work` is first tried on an empty one, and so runs twice.
    Result<> writing(std::string_view user, const std::stop_token &stop, const std::function<Ending()> &work,
                     const Prelude &prelude = {});

    /// Runs `part`, which returns a Result. If that is an error, what the part wrote is undone, in SQL and in memory,
    /// and the transaction goes on. A failure of the database itself still ends the transaction.
    template<typename Part>
    auto attempt(Part part) -> decltype(part())
    {
        LETO_CHECK(setSavepoint());
        auto result = part();
        LETO_CHECK(result ? releaseSavepoint() : rollBackToSavepoint());
        return result;
    }

    /// Two marks from one transaction are equal only if nothing was written between them.
    using WriteMark = std::pair<std::uint64_t, Revision>;
    WriteMark writeMark() { return {database().writeCount(), revision()}; }

    CacheBudget cacheBudget() const { return m_store->options().cacheBudget; }

    const std::string &storeId() const { return m_identity.id; }
    Revision revision() const { return m_identity.revision; }
    /// Changes when history is replaced, by a restore, a failover or historyRewritten(). Whatever was kept before
    /// then is void: a release's number may stand for other items, and namespaces may have vanished.
    Revision generation() const { return m_identity.generation; }
    /// Of the last write that did more than edit namespaces which exist.
    Revision settingsRevision() const { return m_identity.settingsRevision; }
    /// Deleted ones too.
    std::size_t namespaceCount() const { return m_identity.namespaceCount; }

    // These lookups are as NamespaceIndex describes.
    /// The live namespaces in the scope, by address.
    NamespaceIndex::List within(const Scope &scope) const;
    /// Deleted ones too, in no order.
    NamespaceIndex::List withinOrDeleted(const Scope &scope) const { return m_namespaces.within(scope); }
    void verifyNamespaceCount() const { m_namespaces.verifyCount(); }
    const NamespaceInfo *findById(const std::string &id) const;
    /// The namespace that lives at the address, or null.
    const NamespaceInfo *find(const Address &address) const;
    /// A live namespace whose address starts with these names, or null.
    const NamespaceInfo *findUnder(std::initializer_list<std::string_view> names) const;

    /// The epoch of the live app of that name, or 0.
    Revision appEpoch(std::string_view app) const;

    /// Immutable, so other threads can keep it.
    const std::shared_ptr<const store::Access> &access() const { return m_access; }
    /// Seldom-changed settings, as `Settings::load(Database &)` gives them. Immutable too, and kept as long as
    /// access().
    template<typename Settings>
    Result<std::shared_ptr<const Settings>> settings()
    {
        std::shared_ptr<const void> &kept = m_settings[typeid(Settings)];
        if (!kept) {
            LETO_TRY(loaded, Settings::load(database()));
            kept = std::make_shared<const Settings>(std::move(loaded));
        }
        return std::static_pointer_cast<const Settings>(kept);
    }
    /// As settings(), but kept only until the next write that does more than edit namespaces.
    template<typename Settings>
    Result<std::shared_ptr<const Settings>> recent()
    {
        if (std::exchange(m_recentRevisions[typeid(Settings)], settingsRevision()) != settingsRevision())
            m_settings.erase(typeid(Settings));
        return settings<Settings>();
    }
    /// To be called after writing to the tables that access() or any settings() reflect.
    Result<> accessChanged();
    /// Writes users or groups with their grants, and takes in what has been written to their tokens. It needs no
    /// accessChanged().
    Result<> saveAccounts(std::span<const store::Account> accounts);
    Result<> saveAccount(const store::Account &account) { return saveAccounts({&account, 1}); }
    /// To be called after re-encoding stored releases. Every node drops what it holds, and after the commit the store's
    /// files are purged of the old bytes; if that fails, the write reports it although it has landed.
    Result<> historyRewritten();

    /// The current release or, while reading, one that has been committed since.
    Result<store::LogPosition> head(const NamespaceInfo &info);
    Result<store::LogPosition> load(const NamespaceInfo &info, ReleaseNumber number);

    /// Every write that others must notice takes one.
    Revision takeRevision(Time now);
    /// For a write that only edits namespaces which exist. Those who follow the store then keep their settings.
    Revision takeRevisionForEdits(Time now);
    /// For a namespace that has been looked up, or is new.
    Result<> save(const NamespaceInfo &info);
    /// For a document, the entries are the keys and hunks that were reviewed, and the items its new stored form.
    Result<> append(const NamespaceInfo &info, std::span<const Entry> entries, store::LogPosition position);

private:
    /// What is held in memory, as it was when an attempt() began.
    struct Savepoint {
        store::Identity identity;
        std::shared_ptr<const store::Access> access;
        std::unordered_map<std::string, store::LogPosition> uncommitted;
        bool rewrote = false;
        std::size_t undoSteps = 0;
    };

    Result<> setSavepoint();
    Result<> releaseSavepoint();
    Result<> rollBackToSavepoint();
    Result<> catchUp();
    Result<> reloadAccess();
    Result<> refreshAccounts(Revision since);
    Result<Ending> transact(std::string_view user, const std::stop_token &stop, const std::function<Ending()> &work,
                            const Prelude &prelude);
    Result<> saveIdentity(bool accessHasChanged);
    Result<> extendIndexesIfDue();
    void forget();

    std::unique_ptr<Store> m_store;
    HeadCache &m_heads;
    store::Identity m_identity;
    std::shared_ptr<const store::Access> m_access;
    std::unordered_map<std::type_index, std::shared_ptr<const void>> m_settings;
    std::unordered_map<std::type_index, Revision> m_recentRevisions;
    mutable NamespaceIndex m_namespaces{*m_store, m_identity};
    /// Releases of the open transaction.
    std::unordered_map<std::string, store::LogPosition> m_uncommitted;
    /// The open transaction has rewritten history.
    bool m_rewrote = false;
    std::vector<Savepoint> m_savepoints;
    /// Each step takes back one save() that was made under a savepoint.
    std::vector<std::function<void()>> m_undoSteps;
    QDeadlineTimer m_nextPurge;
    /// Database::writeCount() when the indexes of the audit log and the timeline were last extended.
    std::optional<std::uint64_t> m_indexedAt;
};

} // namespace leto
