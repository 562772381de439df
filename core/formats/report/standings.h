#pragma once

#include "core/formats/json/json_writer.h"
#include "core/model/records/release.h"

#include <unordered_map>
#include <unordered_set>

/// What a preview says about each entry of a change.
namespace leto {

/// How an entry of a change would fare if it were submitted now.
enum class Standing { Applies, AlreadyTrue, Conflicts };

template<>
struct EnumNames<Standing> {
    static constexpr std::array<std::string_view, 3> values{"applies", "already-true", "conflict"};
};

/// The standing of each key of one set of the change that was previewed.
class Standings {
public:
    Standings(const Preview &preview, const Change &change, std::size_t set);
    Standing of(const Entry &entry) const;

private:
    std::unordered_map<std::string_view, Standing> m_standings;
    bool m_isDocument = false;
    /// What applies in a document, told without indexes and line numbers, which later releases may have shifted.
    std::unordered_set<std::string> m_effects;
};

/// A short remark. Empty for an entry that applies.
QString describeStanding(Standing standing);

/// Adds those remarks to the entries' notes, which reports show and fingerprints leave out.
void noteStandings(Change &change, const Preview &preview);

/// An error that lists the conflicts of the preview, if it has any.
Result<> refuseConflicts(const Preview &preview);

/// The members "fingerprint", "counts", "plan" and, with a preview, "check": the standing of each entry.
void writeChangeMembers(JsonWriter &json, const Change &change, const Preview *preview);

} // namespace leto
