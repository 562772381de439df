#pragma once

#include "core/model/change/change.h"

namespace leto {

/// For each set of a change and each of its entries, whether it starts out ticked. What is not listed is ticked.
using Ticks = std::vector<std::vector<bool>>;

/// A change in which the whole text of each document is split into keys and hunks, to be read and ticked one by one. A
/// set that is left as it is, and all ticked, is still sent as it was given, and so keeps its fingerprint.
class ShownChange {
public:
    ShownChange() = default;
    explicit ShownChange(Change given);

    const Change &change() const { return m_change; }
    /// The entries that are ticked. A set with none is left out.
    Change ticked(const Ticks &ticks) const;
    Change given() const;
    bool isSplit() const;
    /// From ticks for the entries that were given to ticks for those of change().
    Ticks spread(Ticks given) const;
    /// Whether the set's entries cannot be sent but all together.
    bool isInseparable(std::size_t set) const;

    /// From now on the set is sent as it is shown.
    ItemChangeSet &editSet(std::size_t set);
    void removeSet(std::size_t set);

private:
    struct WholeText {
        /// Empty for a set that is not split.
        std::vector<Entry> entries{};
        bool isInseparable = false;
    };

    Change m_change;
    /// One for each set.
    std::vector<WholeText> m_wholeTexts;
};

} // namespace leto
