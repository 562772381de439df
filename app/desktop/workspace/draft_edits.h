#pragma once

#include "app/desktop/workspace/draft_file.h"
#include "core/formats/format.h"
#include "core/model/change/diff.h"

/// What a gesture or a source means for a table. Those that take it as mutable only reserve rows in it.
namespace leto {

/// A type is given by its name, and the value of a secret by its mask.
std::string_view fieldOf(const Item &item, Field field);
/// Restores a deleted row, and starts one that does not exist. Text that names no type leaves the type as it is, and
/// the mask a secret. Any other value is plain until Draft::edit() seals it.
RowContent withField(const RowContent &row, Field field, std::string text);

/// It is a secret, and not one that is being unmarked.
bool staysSecret(const Item &item);

struct Cell {
    RowId row;
    Field field;
};
/// Sets the cells, which are given row by row, of the rows that are not deleted.
TableEdit filling(const DraftTable &table, std::span<const Cell> cells,
                  const std::function<std::string(Field)> &textFor);
/// Marks the rows deleted or, if they all are, restores them. New rows just go.
TableEdit togglingDeleted(const DraftTable &table, std::span<const RowId> rows);
/// Takes the rows back to what is released, in content and place.
TableEdit reverting(const DraftTable &table, std::span<const RowId> rows);
/// Rows that are not in conflict stay as they are.
TableEdit resolving(const DraftTable &table, std::span<const RowId> rows, Resolution resolution);

enum class Direction { Up, Down };
/// Moves each block of the rows past its neighbour.
TableEdit shifting(const DraftTable &table, std::span<const RowId> rows, Direction direction);

/// See Draft::take().
TableEdit taking(DraftTable &table, std::span<const Entry> entries);
/// The entries, based on the edited rows, that bring in a source. A deleted key comes back with its comment and type.
std::vector<Entry> entriesOf(const DraftTable &table, std::vector<SourceItem> items, Prune prune, Origin origin);
/// The entries for what was changed in a .properties text, with the types that the table has for their keys.
tl::expected<std::vector<Entry>, Notice> entriesOf(const DraftTable &table, const TypedText &text);

/// The items of the live rows, in order.
std::vector<ItemPtr> liveItems(const DraftTable &table);

} // namespace leto
