#pragma once

#include "app/cli/output.h"
#include "core/formats/json_writer.h"
#include "core/model/release.h"

#include <unordered_map>

/// The coloured diff, as the terminal shows it.
namespace leto::cli {

/// How an entry of a change would fare if it were submitted now.
enum class Standing { Applies, AlreadyTrue, Conflicts };

/// The standing of each key of one set of the change that was previewed.
class Standings {
public:
    Standings(const Preview &preview, const Change &change, std::size_t set);
    Standing of(const Entry &entry) const;

private:
    std::unordered_map<std::string_view, Standing> m_standings;
};

/// A short remark. Empty for an entry that applies.
QString describeStanding(Standing standing);

/// One line for the key, and more for a comment, type, place, note or text of several lines. `remark` ends the first.
void printEntry(Output &output, const Entry &entry, const QString &remark = {}, bool conflicts = false);
void printLineDiff(Output &output, std::string_view before, std::string_view after, std::string_view indent);
/// The address with its counts, then every entry.
void printSet(Output &output, const ItemChangeSet &set, const Standings *standings = nullptr);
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

} // namespace leto::cli

template<>
struct leto::EnumNames<leto::cli::Standing> {
    static constexpr std::array<std::string_view, 3> values{"applies", "already-true", "conflict"};
};
