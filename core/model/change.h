#pragma once

#include "core/model/address.h"
#include "core/model/audience.h"
#include "core/model/item.h"

#include <span>
#include <vector>

namespace leto {

using ReleaseNumber = std::int64_t;
/// A store-wide number that rises with every write.
using Revision = std::int64_t;

enum class EntryKind { Create, Update, Delete };

template<>
struct EnumNames<EntryKind> {
    static constexpr std::array<std::string_view, 3> values{"create", "update", "delete"};
};

/// What happens to one key. At least one of `base` and `wanted` is set; when both are, their keys are equal.
struct Entry {
    /// What the author saw. Null for a create.
    ItemPtr base;
    /// What the author wants. Null for a delete. Equal to `base` when the key only moves.
    ItemPtr wanted;
    /// The key that this one is to follow: "" puts it first, and a key that is gone puts it last. Unset, an update
    /// stays where it is and a create goes last. Entries are placed in their order.
    std::optional<std::string> after{};
    /// On the create of a rename, the key of its delete. The two are ticked together.
    std::string renamedFrom{};
    /// A reviewer's remark. It is not part of the fingerprint.
    std::string note{};

    const std::string &key() const { return (wanted ? wanted : base)->key; }
    EntryKind kind() const;
    friend bool operator==(const Entry &a, const Entry &b);
};

/// What happens to the namespace itself. Entries go with any action but Delete.
enum class NamespaceAction { Edit, Create, Delete, Restore };

template<>
struct EnumNames<NamespaceAction> {
    static constexpr std::array<std::string_view, 4> values{"edit", "create", "delete", "restore"};
};

enum class GrayAction {
    /// The entries make no release. They become the namespace's gray change, in place of any that it had.
    Send,
    /// The gray change ends, and the entries are released as usual. With none, that abandons it.
    End,
};

template<>
struct EnumNames<GrayAction> {
    static constexpr std::array<std::string_view, 2> values{"send", "end"};
};

struct GrayStep {
    GrayAction action = GrayAction::Send;
    /// The NamespaceInfo::gray that the author saw. Any other is a conflict.
    Revision base = 0;
    Audience audience{};

    bool operator==(const GrayStep &) const = default;
};

struct ItemChangeSet {
    Address address;
    /// Empty when the action is Create.
    std::string namespaceId{};
    NamespaceAction action = NamespaceAction::Edit;
    /// The release that the author saw. It guards a Delete; entries are guarded by their own base.
    ReleaseNumber baseRelease = 0;
    /// How many items that release held, so that a review with no backend can tell how much is deleted.
    std::size_t baseItemCount = 0;
    /// Makes a namespace's first release even if it is empty.
    bool releaseEmpty = false;
    std::vector<Entry> entries{};
    /// Only with the action Edit. Unset, a gray change stays laid over the new release.
    std::optional<GrayStep> gray{};

    bool operator==(const ItemChangeSet &) const = default;
};

/// The workflow that computed a change. History records it.
enum class Origin { Edit, Import, Rollback, Promotion, DriftRepair, Replacement };

template<>
struct EnumNames<Origin> {
    static constexpr std::array<std::string_view, 6> values{"edit",      "import",       "rollback",
                                                            "promotion", "drift-repair", "replacement"};
};

/// Change sets that stand or fall together.
struct Change {
    /// Sending the same id and content again writes nothing. Other content needs a newId().
    std::string id;
    /// Empty if the store did not exist yet.
    std::string storeId{};
    /// If empty, the release gets suggestTitle().
    std::string title{};
    /// Who prepared it. A release names who submitted it.
    std::string author{};
    Origin origin = Origin::Edit;
    std::vector<ItemChangeSet> sets{};

    bool operator==(const Change &) const = default;
};

/// A key that the author and someone else changed in different ways. Null stands for absent.
struct Conflict {
    Address address;
    std::string key;
    ItemPtr base;
    ItemPtr theirs;
    ItemPtr mine;
};

struct EntryCounts {
    std::size_t creates = 0;
    std::size_t updates = 0;
    std::size_t deletes = 0;

    std::size_t total() const { return creates + updates + deletes; }
    bool operator==(const EntryCounts &) const = default;
};

/// A random UUID.
std::string newId();

EntryCounts countEntries(std::span<const Entry> entries);
EntryCounts countEntries(const Change &change);

/// The entries whose flag is set. One that followed a dropped create takes over that create's place.
std::vector<Entry> selectEntries(std::span<const Entry> entries, const std::vector<bool> &selected);

/// Whether the set removes its namespace or so much of it that a review should say so prominently.
bool deletesMuch(const ItemChangeSet &set);

/// A short title made from the keys, such as "Add cache.ttl; change db.pool".
std::string suggestTitle(const Change &change);

} // namespace leto
