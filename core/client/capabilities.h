#pragma once

#include "core/model/requests/feature.h"
#include "core/model/result.h"

#include <map>

namespace leto {

/// A backend's limits where they are lower than Leto's, in UTF-16 code units; 0 where they are not.
struct BackendLimits {
    std::size_t key = 0;
    std::size_t value = 0;
    std::size_t comment = 0;
    std::size_t title = 0;
    /// Two keys of a namespace cannot differ by letter case alone.
    bool keysIgnoreCase = false;

    // The errors are sentences that suit a cell.
    Result<> checkKey(std::string_view text) const;
    Result<> checkValue(std::string_view text) const;
    Result<> checkComment(std::string_view text) const;
    Result<> checkTitle(std::string_view text) const;
};

/// What a backend can do, so that a front end can disable the rest and say why.
struct Capabilities {
    /// Each with the reason, as a sentence.
    std::map<Feature, QString> missing{};
    /// Calls need a credential: see Backend::setToken().
    bool signIn = false;
    BackendLimits limits{};
    /// Edits wait in a working copy that all share, so a conflict can come with no release.
    bool sharesWorkingCopy = false;

    bool has(Feature feature) const { return !missing.contains(feature); }
    /// Empty if the backend has it.
    QString whyNot(Feature feature) const { return has(feature) ? QString() : missing.at(feature); }
    /// Fails with that reason.
    Result<> require(Feature feature) const;
};

} // namespace leto
