#pragma once

#include "core/model/change/gray.h"
#include "core/service/call.h"

namespace leto::service {

/// One set of a change, merged and checked but not yet written.
struct Step {
    NamespaceInfo info;
    /// Edit, if the namespace is already as the set wants it.
    NamespaceAction action = NamespaceAction::Edit;
    /// Those that have an effect, based on the current release. Of a document, its keys and hunks.
    std::vector<Entry> entries{};
    bool releases = false;
    /// The stored items afterwards, if it has entries: for a gray change that is sent, those of its clients.
    store::LogPosition position{};
    /// Set if it does something to the gray change. One that is sent has `entries` too.
    std::optional<GrayAction> gray{};
    /// Then what is left of it, if anything.
    std::optional<Gray> grayAfter{};
    /// The document has replaced a public one whole until now, and `info` says that it layers by key.
    bool converts = false;

    bool changesSharing() const
    {
        return action == NamespaceAction::MakePublic || action == NamespaceAction::MakePrivate;
    }
    bool hasEffect() const { return releases || gray || converts || action != NamespaceAction::Edit; }
};

struct MergedChange {
    std::vector<Step> steps;
    std::vector<Conflict> conflicts;
    /// Those that need consent come first. See visibleFindings() before handing them out.
    std::vector<Finding> findings;

    bool hasEffect() const { return std::ranges::any_of(steps, &Step::hasEffect); }
};

class SealingStage;

/// Merges a valid change with the current releases, stamping what it changes with `author`, holds what clients would
/// get against the rules, and works out its findings. Writes nothing.
Result<MergedChange> mergeChange(Call &call, SealingStage &sealing, const std::string &author);
Result<MergedChange> mergeChange(Call &call, const Change &change, const std::string &author);

} // namespace leto::service
