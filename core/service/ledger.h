#pragma once

#include "core/service/head_cache.h"
#include "core/store/access_tables.h"
#include "core/store/catalog_tables.h"
#include "core/store/store.h"

#include <map>
#include <typeindex>
#include <unordered_map>

namespace leto {

/// One connection's view of the store, kept in memory and caught up at the start of each transaction, so that several
/// connections and processes can share a store. Used on one thread.
class Ledger {
public:
    Ledger(StoreOptions options, HeadCache &heads);

    Store &store() { return *m_store; }
    Database &database() { return m_store->database(); }

    /// Runs `work` on one consistent state.
    Result<> reading(const std::function<void()> &work);
    /// Runs `work` under the lock and commits what it wrote; only then do its releases become readable. `work` returns
    /// whether it did anything: a store that does not exist is created only for work that would succeed on an empty
    /// one, which therefore runs twice.
    Result<> writing(std::string_view user, const std::stop_token &stop, const std::function<bool()> &work);

    const std::string &storeId() const { return m_identity.id; }
    Revision revision() const { return m_identity.revision; }
    /// Changes when history is replaced, by a restore or by historyRewritten(). Whatever was kept from the store before
    /// then is void: a release's number may stand for other items, and namespaces may have vanished.
    Revision generation() const { return m_identity.generation; }
    const std::unordered_map<std::string, NamespaceInfo> &namespaces() const { return m_namespaces; }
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
    /// To be called after writing to the tables that access() or any settings() reflect.
    Result<> accessChanged();
    /// To be called after re-encoding stored releases. Every node drops what it holds, and after the commit the store's
    /// files are purged of the old bytes; if that fails, the write reports it although it has landed.
    Result<> historyRewritten();

    /// The current release or, while reading, one that has been committed since.
    Result<store::LogPosition> head(const NamespaceInfo &info);
    Result<store::LogPosition> load(const NamespaceInfo &info, ReleaseNumber number);

    /// The larger of the last revision plus 1 and the time in microseconds. Every write that others must notice takes
    /// one.
    Revision takeRevision(Time now);
    Result<> save(const NamespaceInfo &info);
    Result<> append(const NamespaceInfo &info, std::span<const Entry> entries, store::LogPosition position);

private:
    Result<> catchUp();
    Result<> reloadAccess();
    Result<bool> transact(std::string_view user, const std::stop_token &stop, const std::function<bool()> &work);
    void remember(const NamespaceInfo &info);
    void forget();

    std::unique_ptr<Store> m_store;
    HeadCache &m_heads;
    store::Identity m_identity;
    std::shared_ptr<const store::Access> m_access;
    std::unordered_map<std::type_index, std::shared_ptr<const void>> m_settings;
    std::unordered_map<std::string, NamespaceInfo> m_namespaces;
    /// From the folded address of each live namespace to its id.
    std::map<std::string, std::string> m_live;
    /// Releases of the open transaction.
    std::unordered_map<std::string, store::LogPosition> m_uncommitted;
    /// The open transaction has rewritten history.
    bool m_rewrote = false;
    QDeadlineTimer m_nextPurge;
};

} // namespace leto
