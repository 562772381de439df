#pragma once

#include "core/document/document.h"

namespace leto {

/// What the ticked entries of a set do to its document's text. No text holds a value that the review masks.
struct TextOutcome {
    /// The release that the entries are based on, or the current one if they have been resolved against that.
    Document before{};
    Document after{};
    /// The keys that have no entry, and change because an alias shares a value that does.
    std::vector<Entry> followers{};
    /// Some entries conflict with `before`, and are not in `after`.
    bool hasConflicts = false;
    /// Why there is no text after; empty if there is.
    QString error{};
};

/// `maskedKeys` are those whose values must not show, even where they are still plain.
TextOutcome textOutcomeOf(ItemChangeSet ticked, Snapshot released, std::span<const std::string> maskedKeys);

} // namespace leto
