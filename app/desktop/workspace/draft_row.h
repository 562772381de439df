#pragma once

#include "core/model/items/snapshot.h"

namespace leto {

/// Names a row for as long as its draft lives, through renames, moves, undo and rebases. Ids are small and dense.
using RowId = std::uint32_t;
inline constexpr RowId NoRow = 0;

enum class Field { Key, Value, Type, Comment };

/// The part of a row that the user edits and undo restores.
struct RowContent {
    /// The released item that the user saw. Null for a new row.
    ItemPtr base{};
    /// What the user wants; under another key than `base` for a rename. Null if the row does not exist.
    ItemPtr item{};
    bool deleted = false;

    bool isLive() const { return item && !deleted; }
    bool isRenamed() const { return isLive() && base && base->key != item->key; }
    /// A row that was added and holds nothing yet. It is neither a change nor a fault.
    bool isBlank() const { return item && !base && item->byteSize() == 0; }
    /// What a table shows: for a deleted row, what is being deleted.
    const Item &shown() const { return deleted ? *base : *item; }

    friend bool operator==(const RowContent &a, const RowContent &b)
    {
        return sameItem(a.base, b.base) && sameItem(a.item, b.item) && a.deleted == b.deleted;
    }
};

/// A renamed row is Updated. Moved is for a row that differs in nothing but its place.
enum class RowState : std::uint8_t { Unchanged, Created, Updated, Moved, Deleted, Conflict };

struct DraftRow : RowContent {
    /// What the current release holds for the row. It differs from `base` only in a conflict.
    Row released{};
    /// The release that last changed that, or 0, and its position in the current one, or -1.
    ReleaseNumber changedIn = 0;
    int position = -1;
    bool moved = false;
    RowState state = RowState::Unchanged;
    /// It is the public namespace's item, which this one does not override. See DraftTable::seen().
    bool inherited = false;
    /// It is a hunk of a document, or the whole text of one that has keys. It exists only while it is changed.
    bool isText = false;

    /// Whether its key stays released, so that a change of place is a move and not part of a create.
    bool canMove() const { return position >= 0 && isLive() && base && !isRenamed(); }
    /// Whether its place is the release's to say.
    bool isAnchored() const { return position >= 0 && !moved && !isRenamed(); }
};

/// One step on a table. Applying it gives the step that undoes it.
struct TableEdit {
    struct Content {
        RowId row;
        RowContent content;
    };
    struct Place {
        RowId row;
        /// NoRow puts it first.
        RowId after;
    };

    std::vector<Content> contents{};
    /// Applied in their order.
    std::vector<Place> places{};

    bool isEmpty() const { return contents.empty() && places.empty(); }
};

/// What an edit or a rebase touched.
struct TableDelta {
    /// The rows whose content changed, those that came or went among them.
    std::vector<RowId> rows{};
    /// Rows came, went or changed places.
    bool reshaped = false;
    /// The release under the table changed.
    bool rebased = false;
};

/// How a conflict is settled. To settle it with an edit, see Draft::resolve().
enum class Resolution { KeepMine, TakeTheirs };

} // namespace leto
