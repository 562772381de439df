#pragma once

#include "core/model/change/change.h"
#include "core/model/clock.h"

namespace leto {

/// One line of the Drafts list.
struct DraftInfo {
    enum class State {
        Open,          ///< This workspace's own, and part of its review.
        InOtherWindow, ///< Another window is working on it.
        Waiting,       ///< Left by another window. Workspace::resume() opens it.
        OtherStore,    ///< Made against another store, named by `location`.
        Unreadable,    ///< Damaged or from a newer Leto. The file is left as it is.
    };

    State state = State::Open;
    /// Unknown if it is unreadable.
    Address address{};
    /// Empty if the draft creates its namespace.
    std::string namespaceId{};
    EntryCounts counts{};
    std::size_t conflicts = 0;
    bool namespaceDeleted = false;
    /// Why it cannot be read or saved, as plain text; empty if all is well.
    QString problem{};
    /// These three are set unless it is open.
    QString path{};
    QString location{};
    Time saved{};

    bool operator==(const DraftInfo &) const = default;
};

} // namespace leto
