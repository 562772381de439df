#pragma once

#include "core/store/store.h"
#include "core/store/tables/catalog_tables.h"

#include <unordered_map>

namespace leto {

/// The namespaces that one connection has looked up, so that a job reads only the rows that it needs, and each once.
/// Pointers last until the transaction ends. A lookup that fails finds nothing, and makes the transaction fail.
class NamespaceIndex {
public:
    using List = std::vector<const NamespaceInfo *>;

    /// `identity` is that of the open transaction, whenever this is asked.
    NamespaceIndex(Store &store, const store::Identity &identity) : m_store(store), m_identity(identity) {}

    const NamespaceInfo *findById(const std::string &id);
    /// Null unless it has been looked up already.
    const NamespaceInfo *findKnown(const std::string &id) const;
    /// A live namespace whose address starts with these names, or null.
    const NamespaceInfo *findUnder(std::span<const std::string_view> names);
    /// Deleted ones too, in no order.
    List within(const Scope &scope);

    /// Once. A row that has vanished would look like one that was never there, so a lookup that finds nothing does
    /// this.
    void verifyCount();

    /// Takes in what others have written after the revision.
    Result<> catchUp(Revision since);
    /// Takes in a row that is being written.
    void remember(const NamespaceInfo &info);
    /// Takes back a remember() of a new row.
    void remove(const std::string &id);
    void clear();

private:
    const NamespaceInfo *keep(NamespaceInfo info);
    void dropAnswersAbout(const NamespaceInfo &info);

    template<typename T>
    T valueOf(Result<T> result);

    Store &m_store;
    const store::Identity &m_identity;
    std::unordered_map<std::string, NamespaceInfo> m_byId;
    /// The answers of findUnder(), by folded path.
    std::unordered_map<std::string, const NamespaceInfo *> m_under;
    /// `m_byId` has every row.
    bool m_isWhole = false;
    bool m_hasVerifiedCount = false;
};

void sortByAddress(NamespaceIndex::List &namespaces);

} // namespace leto
