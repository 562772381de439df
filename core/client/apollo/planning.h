#pragma once

#include "core/client/apollo/writer.h"

namespace leto::portal {

Capabilities capabilitiesOf(const Settings &settings, bool hasLogin);
Failure lacking(Feature feature);

/// One set of a change, merged with what the portal holds but not yet written.
struct Step {
    Address address;
    NamespaceAction action = NamespaceAction::Edit;
    bool isMissing = false;
    Content found{};
    /// Those that have an effect, based on the current release.
    std::vector<Entry> entries{};
    /// What the release is to hold.
    Snapshot target{};
    /// What the working copy needs for that.
    std::vector<Write> writes{};
    bool releases = false;
    /// The current release is this very change.
    bool isDone = false;
    std::vector<Conflict> conflicts{};
    /// Edits of others that the release would ship.
    std::vector<Entry> unreleased{};
};

/// Checks the change, reads each of its namespaces and merges. Writes nothing.
Result<std::vector<Step>> plan(Portal &portal, const Change &change);
/// The same for one set, against what has been read.
Result<Step> planSet(const ItemChangeSet &set, Content found, const BackendLimits &limits, bool hasLogin);

/// The first result, if the steps show that the change has been released already.
std::optional<Receipt> earlierReceipt(const Change &change, const std::vector<Step> &steps);
Outcome outcomeOf(const Step &step, ReleaseNumber release);

/// With their remedies.
Result<std::vector<Finding>> findingsOf(Portal &portal, const std::vector<Step> &steps, Origin origin);
Result<Preview> preview(Portal &portal, const Change &change);

} // namespace leto::portal
