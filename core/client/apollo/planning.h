#pragma once

#include "core/client/apollo/writer.h"
#include "core/client/foreign/submission.h"

namespace leto::portal {

Capabilities capabilitiesOf(const Settings &settings, bool hasLogin);

/// On a portal, a step `acts` if its namespace is missing.
struct Step : foreign::Step {
    Step(const ItemChangeSet &set, Content content);

    Content found;
    /// What the working copy needs in order to hold the target.
    std::vector<Write> writes;
    /// Edits of others that the release would ship.
    std::vector<Entry> unreleased;
};

/// Reads each namespace of a valid change, and merges. Writes nothing.
Result<std::vector<Step>> plan(Portal &portal, const Change &change, const std::string &fingerprint);

/// With their remedies.
Result<std::vector<Finding>> findingsOf(Portal &portal, const std::vector<Step> &steps, Origin origin);

} // namespace leto::portal
