#pragma once

#include "app/cli/output.h"
#include "core/formats/report/standings.h"
#include "core/model/records/activity.h"

/// The coloured diff, as the terminal shows it.
namespace leto::cli {

/// One line for the key, and more for a comment, type, place, note or text of several lines. `remark` ends the first.
void printEntry(Output &output, const Entry &entry, const QString &remark = {}, bool conflicts = false);
/// The same for an entry of a document, in which a hunk is always lines, and a new key's type is not worth a line.
void printDocumentEntry(Output &output, const Entry &entry, const QString &remark = {}, bool conflicts = false);
void printLineDiff(Output &output, std::string_view before, std::string_view after, std::string_view indent);
/// The address with its counts, then every entry, with a document's whole text as its keys and hunks. `previewed` are
/// the entries that it would have now.
void printSet(Output &output, const ItemChangeSet &set, const Standings *standings = nullptr,
              std::span<const Entry> previewed = {});
/// With a preview, entries that conflict or are already true say so.
void printChange(Output &output, const Change &change, const Preview *preview = nullptr);
/// The title that its release would get.
std::string titleOf(const Change &change);
/// Title, author and fingerprint.
void printChangeHeading(Output &output, const Change &change);
/// Base, theirs and mine for each key.
void printConflicts(Output &output, std::span<const Conflict> conflicts);

/// "+1 ~2 −0", with colour for those that are not zero.
std::string tonedCounts(const Output &output, const EntryCounts &counts);
/// The item's value, followed by its comment and type if they are wanted and not the default.
std::string shownItem(const Item &item, bool withDetails);
/// The members "release", "author" and "time".
void writeStampMembers(JsonWriter &json, const Stamp &stamp);

/// Who approved and released it, for whom, and any emergency: after its title, and as members.
std::string titleWithCircumstances(const Output &output, const ChangeRecord &record);
void writeCircumstances(JsonWriter &json, const ChangeRecord &record);

void writeOutcomeMembers(JsonWriter &json, const Outcome &outcome);

} // namespace leto::cli
