#pragma once

#include "core/model/records/audit.h"
#include "core/model/records/catalog.h"
#include "core/model/requests/request.h"

/// Namespaces, changes, proposals and the audit log.
namespace leto::request {

/// Any user. Holds only what that user may view.
struct GetCatalog {
    static constexpr Traits traits{Lane::Read, EveryBackend, Body::None, Timeout::Short, Resend::Always};
    using Response = Catalog;
    /// Only the namespaces in it, with the rules of their apps and the owners of public names. It has no proposals.
    std::optional<Scope> scope{};
    /// The revision of a catalog that the caller holds. The reply may then be only what has changed, for
    /// Catalog::update().
    std::optional<Revision> since{};
};

/// View. The current release, or the one given. Deleted namespaces can be read too.
struct ReadNamespace {
    static constexpr Traits traits{Lane::Read, EveryBackend, Body::None, Timeout::Short, Resend::Always};
    using Response = NamespaceState;
    std::string namespaceId;
    std::optional<ReleaseNumber> release{};
    /// If false, a backend may leave out who last changed each key. Git has to read a file's past for that.
    bool withAuthors = true;
};

/// View. Newest first.
struct ListHistory : HistoryQuery {
    static constexpr Traits traits{Lane::SlowRead, Feature::History, Body::None, Timeout::Short, Resend::Always};
    using Response = std::vector<HistoryRecord>;
};

/// View. What one release changed.
struct GetChanges {
    static constexpr Traits traits{Lane::SlowRead, Feature::History, Body::None, Timeout::Short, Resend::Always};
    using Response = ItemChangeSet;
    std::string namespaceId;
    ReleaseNumber release = 0;
};

/// View. Checks and merges as Submit does, and writes nothing. Conflicting keys are part of the preview, not an error.
struct PreviewChange {
    static constexpr Traits traits{Lane::SlowRead, EveryBackend, Body::Huge, Timeout::Long, Resend::Always};
    using Response = Preview;
    Change change;
};

/// Release. One check, one lock, one transaction. After a conflict, Error::conflicts lists the keys; if
/// consent is lacking, Error::findings says to what. If an approved proposal has the same content, it is released.
struct Submit {
    static constexpr Traits traits{Lane::Write, EveryBackend, Body::Huge, Timeout::Long, Resend::Always};
    using Response = Receipt;
    Change change;
    /// An admin's reason for releasing in a freeze, or without the approval that an environment requires.
    std::string emergency{};
    Consent accept{};
};

/// View. The "meant to differ" marks of an app.
struct ListMarks {
    static constexpr Traits traits{Lane::Read, Feature::Marks, Body::None, Timeout::Short, Resend::Always};
    using Response = std::vector<Mark>;
    std::string app;
};

/// Modify, on a namespace that has the key.
struct ChangeMarks {
    static constexpr Traits traits{Lane::Write, Feature::Marks, Body::Huge, Timeout::Long, Resend::IfNotRun};
    using Response = void;
    std::vector<Mark> marks;
    Marking marking = Marking::Set;
};

/// Admin of everything. The order and protection of environments.
struct SetEnvironments {
    static constexpr Traits traits{Lane::Write, Feature::Environments, Body::Large, Timeout::Short, Resend::IfNotRun};
    using Response = void;
    std::vector<Environment> environments;
};

/// Modify. The change must merge now, and its consent is kept with it. If an open proposal has the same content, that
/// one is the reply.
struct Propose {
    static constexpr Traits traits{Lane::Write, Feature::Proposing, Body::Huge, Timeout::Long, Resend::Always};
    using Response = Proposal;
    Change change;
    Consent accept{};
};

/// Its author. Replaces an open proposal's change, which voids its approvals.
struct ReviseProposal {
    static constexpr Traits traits{Lane::Write, Feature::Proposals, Body::Huge, Timeout::Long, Resend::IfNotRun};
    using Response = Proposal;
    ProposalId id = 0;
    Change change{};
    Consent accept{};
};

/// View, on every namespace of a proposal. Newest first.
struct ListProposals {
    static constexpr Traits traits{Lane::SlowRead, Feature::Proposals, Body::None, Timeout::Short, Resend::Always};
    using Response = std::vector<Proposal>;
    std::optional<ProposalState> state{};
    std::optional<ProposalId> before{};
    std::size_t limit = 200;
};

/// View.
struct GetProposal {
    static constexpr Traits traits{Lane::SlowRead, Feature::Proposals, Body::None, Timeout::Long, Resend::Always};
    using Response = ProposedChange;
    ProposalId id = 0;
};

/// Modify to comment; release to reject, or as a person to approve another's; its author to withdraw.
struct ReviewProposal {
    static constexpr Traits traits{Lane::Write, Feature::Proposals, Body::Small, Timeout::Short, Resend::IfNotRun};
    using Response = Proposal;
    ProposalId id = 0;
    Verdict verdict = Verdict::Comment;
    std::string text{};
    /// Of the change that was read. An approval is refused if the proposal has other content by now.
    std::string fingerprint{};
};

/// Release. Submits the proposal's change, if it still has the fingerprint that was read. It needs consent only
/// to findings that have come up since it was proposed.
struct ReleaseProposal {
    static constexpr Traits traits{Lane::Write, Feature::Proposals, Body::Small, Timeout::Long, Resend::Always};
    using Response = Receipt;
    ProposalId id = 0;
    std::string fingerprint{};
    std::string emergency{};
    Consent accept{};
};

/// Audit. The records within the scopes of that role, newest first.
struct ListAudit : AuditQuery {
    static constexpr Traits traits{Lane::SlowRead, Feature::Accounts, Body::None, Timeout::Short, Resend::Always};
    using Response = std::vector<AuditRecord>;
};

/// Admin of everything.
struct ListLocks {
    static constexpr Traits traits{Lane::Read, Feature::Accounts, Body::None, Timeout::Short, Resend::Always};
    using Response = std::vector<LockHolder>;
};

using Basics = boost::mp11::mp_list<GetCatalog, ReadNamespace, ListHistory, GetChanges, PreviewChange, Submit,
                                    ListMarks, ChangeMarks, SetEnvironments, Propose, ReviseProposal, ListProposals,
                                    GetProposal, ReviewProposal, ReleaseProposal, ListAudit, ListLocks>;

} // namespace leto::request
