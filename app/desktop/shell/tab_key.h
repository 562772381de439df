#pragma once

#include "core/model/names.h"

#include <array>

namespace leto {

enum class TabKind {
    Namespace,
    DeletedNamespace,
    History,
    Drafts,
    Change,
    Plan,
    Compare,
    Overview,
    Proposal,
    Proposals,
    Administration,
    Gray,
    Instances,
    Search,
    Across,
    Activity,
};

template<>
struct EnumNames<TabKind> {
    static constexpr std::array<std::string_view, 16> values{
        "namespace", "deleted-namespace", "history",        "drafts", "change",    "plan",   "compare", "overview",
        "proposal",  "proposals",         "administration", "gray",   "instances", "search", "across",  "activity"};
};

/// What a tab shows: enough to tell whether it is open already, and to open it again after a restart.
struct TabKey {
    TabKind kind = TabKind::Namespace;
    /// An address (for a comparison, with "-" as its environment) or an app in lower case, the id of a deleted
    /// namespace, a change or a proposal, or the path of a plan.
    QString subject{};

    bool operator==(const TabKey &) const = default;
};

} // namespace leto
