#pragma once

#include "core/model/records/policy.h"
#include "core/model/records/release.h"

namespace leto {

using ProposalId = std::int64_t;

enum class ProposalState { Open, Released, Rejected, Withdrawn };

template<>
struct EnumNames<ProposalState> {
    static constexpr std::array<std::string_view, 4> values{"open", "released", "rejected", "withdrawn"};
};

/// A reviewer chooses among the first four; the service records the others.
enum class Verdict { Comment, Approve, Reject, Withdraw, Revise, Release, Schedule, Unschedule, Hold };

template<>
struct EnumNames<Verdict> {
    static constexpr std::array<std::string_view, 9> values{"comment", "approve",  "reject",     "withdraw", "revise",
                                                            "release", "schedule", "unschedule", "hold"};
};

struct ProposalEvent {
    Verdict verdict = Verdict::Comment;
    std::string author{};
    Time time{};
    std::string text{};

    bool operator==(const ProposalEvent &) const = default;
};

/// Who has approved since the last revision, each once.
std::vector<std::string> approversIn(std::span<const ProposalEvent> events);

struct ProposalTarget {
    Address address;
    /// Empty for a namespace that the proposal creates.
    std::string namespaceId{};
    NamespaceAction action = NamespaceAction::Edit;
    EntryCounts counts{};
    std::optional<GrayAction> gray{};

    bool operator==(const ProposalTarget &) const = default;
};

/// The set time of a proposal's release.
struct Schedule {
    Time time{};
    /// Whose rights the release will use.
    std::string releaser{};
    /// Why it did not go out at its time; empty while it waits.
    std::string held{};

    bool operator==(const Schedule &) const = default;
};

/// A change that waits in the service for review.
struct Proposal {
    ProposalId id = 0;
    ProposalState state = ProposalState::Open;
    std::string title{};
    std::string author{};
    Time created{};
    std::string fingerprint{};
    std::vector<ProposalTarget> targets{};
    /// Oldest first.
    std::vector<ProposalEvent> events{};
    /// Whether one of its environments requires approval by another person.
    bool needsApproval = false;
    /// Who has approved its present content and still has the right to.
    std::vector<std::string> approvers{};
    std::optional<Schedule> schedule{};
    /// As they were when it was last proposed, revised or scheduled, all with consent. Lists of proposals leave them
    /// out.
    std::vector<Finding> findings{};
    /// What its environments still require. Empty once it is closed.
    std::vector<ApprovalNeed> missingApprovals{};
    ApprovalEffect yourApproval = ApprovalEffect::None;
    /// Its page on the server. Empty on an embedded store.
    std::string link{};
    /// On git, where it has no id: the branch that holds it. `link` is then the one that the host has printed, if any.
    std::string branch{};

    bool lacksApproval() const { return !missingApprovals.empty(); }
    bool isApproved() const { return !approvers.empty() && !lacksApproval(); }
    bool operator==(const Proposal &) const = default;
};

/// For one that has a branch: a sentence, and the link on a line of its own.
QString describeSideBranch(const Proposal &proposal);

/// The proposal's page on the server at that URL.
std::string proposalLink(std::string_view serverUrl, ProposalId id);

struct ProposedChange {
    Proposal proposal;
    Change change;
};

} // namespace leto
