#pragma once

#include "core/model/records/search.h"

#include <functional>

namespace leto {

struct Replacement {
    /// With Origin::Replacement and a title. It has no sets if nothing would change.
    Change change;
    /// The secrets and encrypted values that matched, as "ADDRESS KEY". They are left as they are: tell the user.
    std::vector<std::string> skippedSecrets{};
};

/// Gives the namespace at `info.release`.
using ReleaseReader = std::function<Result<NamespaceState>(const NamespaceInfo &info)>;

/// Replaces the query's text in the fields that each hit flags; in a key, that is a rename in place. Results that were
/// cut short are refused, so search with the limit SearchQuery::Everything. To leave a hit out, clear its flags.
/// See TextMatcher::checkReplacement() for the form of `replacement`. Documents are `read`, and get keys and hunks.
Result<Replacement> makeReplacement(const SearchQuery &query, const SearchResults &results,
                                    std::string_view replacement, const ReleaseReader &read);

} // namespace leto
