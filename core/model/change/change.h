#pragma once

#include "core/model/address.h"
#include "core/model/change/audience.h"
#include "core/model/clock.h"
#include "core/model/items/item.h"

#include <span>
#include <variant>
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
    RareText renamedFrom{};
    /// A reviewer's remark. It is not part of the fingerprint.
    RareText note{};

    const std::string &key() const { return (wanted ? wanted : base)->key; }
    EntryKind kind() const;
    friend bool operator==(const Entry &a, const Entry &b);
};

/// What happens to the namespace itself, as plans and receipts name it.
enum class NamespaceAction { Edit, Create, Delete, Restore, MakePublic, MakePrivate };

template<>
struct EnumNames<NamespaceAction> {
    static constexpr std::array<std::string_view, 6> values{"edit",    "create",      "delete",
                                                            "restore", "make-public", "make-private"};
};

/// What happens to its gray change, likewise.
enum class GrayAction { Send, End, Trim };

template<>
struct EnumNames<GrayAction> {
    static constexpr std::array<std::string_view, 3> values{"send", "end", "trim"};
};

/// The kinds of ItemChangeSet. `releaseEmpty` makes a namespace's first release even if it has no keys. `base` is the
/// NamespaceInfo::gray that the author saw; any other is a conflict.
namespace kind {

/// Releases the entries. A gray change stays laid over the new release.
struct Edit {
    bool releaseEmpty = false;
    bool operator==(const Edit &) const = default;
};

struct Create {
    bool releaseEmpty = false;
    bool operator==(const Create &) const = default;
};

/// Has no entries. It ends the gray change too.
struct Delete {
    bool operator==(const Delete &) const = default;
};

struct Restore {
    bool releaseEmpty = false;
    bool operator==(const Restore &) const = default;
};

/// The entries make no release. They become the namespace's gray change, in place of any that it had.
struct SendGray {
    Revision base = 0;
    Audience audience{};
    bool operator==(const SendGray &) const = default;
};

/// Releases the entries and ends the gray change. With no entries, that abandons it.
struct EndGray {
    Revision base = 0;
    bool operator==(const EndGray &) const = default;
};

/// Releases the entries and takes their keys out of the gray change, so that every client gets them.
struct TrimGray {
    Revision base = 0;
    bool operator==(const TrimGray &) const = default;
};

/// These two have no entries. It is a name that is public, so a change has one for each namespace of the name.
struct MakePublic {
    bool operator==(const MakePublic &) const = default;
};

struct MakePrivate {
    bool operator==(const MakePrivate &) const = default;
};

} // namespace kind

using SetKind = std::variant<kind::Edit, kind::Create, kind::Delete, kind::Restore, kind::SendGray, kind::EndGray,
                             kind::TrimGray, kind::MakePublic, kind::MakePrivate>;

/// The kind that does that, and nothing to a gray change.
SetKind kindOf(NamespaceAction action);

struct ItemChangeSet {
    Address address;
    /// Empty for a Create.
    std::string namespaceId{};
    SetKind kind{};
    /// The release that the author saw. It guards a Delete; entries are guarded by their own base.
    ReleaseNumber baseRelease = 0;
    /// How many items that release held, so that a review with no backend can tell how much is deleted.
    std::size_t baseItemCount = 0;
    std::vector<Entry> entries{};
    /// `isChosen` is the namespace's. `layersByKey` makes it so, for a new document or one that replaces the whole
    /// text.
    DocumentForm form{};

    std::optional<DocumentKind> documentKind() const { return address.documentKind(form); }
    template<typename Kind>
    bool is() const
    {
        return std::holds_alternative<Kind>(kind);
    }
    bool changesSharing() const { return is<kind::MakePublic>() || is<kind::MakePrivate>(); }
    /// An edit that has nothing to do.
    bool isIdle() const { return entries.empty() && kind == SetKind() && !form.layersByKey; }

    // What the kind says, whichever it is.
    NamespaceAction action() const;
    std::optional<GrayAction> grayAction() const;
    Revision grayBase() const;
    const Audience &audience() const;
    bool releasesEmpty() const;
    /// Returns whether the kind has that choice.
    bool setReleasesEmpty(bool releases);

    bool operator==(const ItemChangeSet &) const = default;
};

/// The workflow that computed a change. History records it.
enum class Origin { Edit, Import, Rollback, Promotion, DriftRepair, Replacement };

template<>
struct EnumNames<Origin> {
    static constexpr std::array<std::string_view, 6> values{"edit",      "import",       "rollback",
                                                            "promotion", "drift-repair", "replacement"};
};

/// What a reviewer says of one entry, as a review shows it.
struct Remark {
    Address address;
    /// Empty for a set that has no entries.
    std::string key{};
    bool rejects = false;
    std::string note{};

    bool operator==(const Remark &) const = default;
};

/// One person's reading of a plan. An entry that has no remark is accepted. Nothing vouches for the name.
struct Review {
    std::string reviewer;
    Time time{};
    /// Of the change that was read.
    std::string fingerprint{};
    std::vector<Remark> remarks{};

    bool operator==(const Review &) const = default;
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
    /// They are not part of the fingerprint. What is submitted is acceptedPart().
    std::vector<Review> reviews{};
    /// Why, for those who review it. A proposal keeps it, and the fingerprint leaves it out.
    std::string description{};

    bool operator==(const Change &) const = default;
};

/// The release that last changed an item's value, comment or type.
struct Stamp {
    ReleaseNumber release = 0;
    std::string author;
    Time time;

    bool operator==(const Stamp &) const = default;
};
using StampPtr = std::shared_ptr<const Stamp>;

/// A key that the author and someone else changed in different ways. Null stands for absent.
struct Conflict {
    Address address;
    std::string key;
    ItemPtr base;
    ItemPtr theirs;
    ItemPtr mine;
    /// The release that made it `theirs`, where that is known.
    std::optional<Stamp> changedIn{};
};

/// "mei changed it in release 7, at TIME", or that someone else did.
QString describeOtherChange(const Conflict &conflict);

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
