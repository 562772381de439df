#pragma once

#include "core/model/records/release.h"

namespace leto {

/// A change that had an effect, as the store's timeline has it.
struct ChangeRecord {
    /// Its place in the timeline, from 1.
    std::int64_t number = 0;
    std::string changeId{};
    Revision revision = 0;
    Time time{};
    std::string author{};
    std::string title{};
    Origin origin = Origin::Edit;
    /// These four are as in Release.
    std::string emergency{};
    std::string releasedBy{};
    std::string onBehalfOf{};
    std::vector<std::string> approvers{};
    /// What it did to the namespaces that the user may view.
    std::vector<Outcome> outcomes{};

    EntryCounts counts() const;
    /// Each once, in the order of the outcomes.
    std::vector<std::string> apps() const;
    std::vector<std::string> environments() const;
};

/// `release` has what all the releases of the change share.
ChangeRecord recordOf(const Release &release, Revision revision, std::vector<Outcome> outcomes);

/// The address of its one namespace, or such as "prod: 30 apps" and "dev, prod: shop".
QString describePlaces(const ChangeRecord &record);
/// "approved by mei", "released by omar", "on behalf of ci": those that apply.
QStringList describeHelpers(const ChangeRecord &record);

/// The start of a change's id, which is enough to name it.
std::string shortChangeId(std::string_view id);

/// Unset and empty members match everything.
struct ActivityQuery {
    /// The change touched a namespace in it.
    std::optional<Scope> scope{};
    /// Both included.
    std::optional<Time> since{};
    std::optional<Time> until{};
    /// Its author, who released it, or whom a script named.
    std::string person{};
    /// A release within the scope created, changed, moved or deleted this key.
    std::optional<std::string> key{};
    /// ChangeList::next of the page before.
    std::optional<std::int64_t> before{};
    std::size_t limit = 200;
};

struct ChangeList {
    /// Newest first. The work for one page is bounded, so a page can be short, or empty, and still not be the last.
    std::vector<ChangeRecord> changes{};
    /// Set if there may be older ones.
    std::optional<std::int64_t> next{};
};

struct RecordedChange {
    ChangeRecord record;
    /// A set for each outcome, with the entries of its release.
    Change change;
};

/// A namespace that existed at some time.
struct ReleaseAt {
    /// As it is now.
    NamespaceInfo info;
    /// The current one then; 0 if it had none yet.
    ReleaseNumber release = 0;
};

/// A change that takes something back. Nothing is written until it is submitted.
struct Reversal {
    Change change;
    /// A sentence for each thing that it does not take back.
    std::vector<std::string> notes{};
};

} // namespace leto
