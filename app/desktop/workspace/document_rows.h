#pragma once

#include "app/desktop/workspace/draft_table.h"
#include "app/desktop/workspace/text_edits.h"

/// Between a document's entries and the rows of its table. Those that take it as mutable only reserve rows in it.
namespace leto {

/// The rows that are changed.
std::vector<RowId> changedRows(const DraftTable &table);
/// Its key is empty or repeated, so that no entry stands for it.
bool lacksOwnKey(const DraftTable &table, RowId id);

/// Gives each new key its path, and leaves the types as they are.
void addPaths(const Document &released, std::vector<Entry> &entries);
void addPaths(const Document &released, std::vector<SavedRow> &rows);
/// The entries for the text that the user sees: conflicts are settled for their side, and rows with no key of their own
/// are left out.
std::vector<Entry> ownEntriesOf(const DraftTable &table, const Document &released);

/// Makes the entries rows, and reverts those of `replaced` that none of them is for. A row in conflict stays so.
TableEdit placing(DraftTable &table, const Document &released, const DocumentRows &rows,
                  std::span<const RowId> replaced);

/// Whether the entry is for a key, and its name means what it does among the rows.
bool fitsRows(const DraftTable &table, const Entry &entry);
/// A document's keys are moved in its text alone.
void dropMoves(std::vector<Entry> &entries);

/// For those that have none, the type that the value has as it is written.
void addTypes(const DraftTable &table, const Document &released, std::vector<SourceItem> &items);
/// If the edit gave the row another value but no type, gives it the type that the value has as it is written.
void typeAsWritten(const DraftTable &table, const Document &released, RowId id, RowContent &content);

/// An override replaces a list whole, so an edit of one inherited element takes the others along.
void overrideWholeLists(const DraftTable &table, TableEdit &edit);
/// The inherited keys, without the lists that the table replaces.
Snapshot withoutReplacedLists(Snapshot inherited, const DraftTable &table);

} // namespace leto
