#pragma once

#include "core/model/requests/requests.h"

#include <boost/describe/class.hpp>

/// The members that travel, under their C++ names. These names are part of the API.
namespace leto {

/// An Error, and the tag of the feed, as they travel.
struct ErrorBody {
    std::string kind;
    std::string message;
    std::vector<Conflict> conflicts;
    std::vector<Finding> findings;
};
struct FeedTag {
    std::string tag;
};

BOOST_DESCRIBE_STRUCT(ErrorBody, (), (kind, message, conflicts, findings))
BOOST_DESCRIBE_STRUCT(FeedTag, (), (tag))

BOOST_DESCRIBE_STRUCT(Finding, (), (kind, address, keys, names, source, count, needsConsent, id, remedy))
BOOST_DESCRIBE_STRUCT(Stamp, (), (release, author, time))
BOOST_DESCRIBE_STRUCT(Conflict, (), (address, key, base, theirs, mine, changedIn))
BOOST_DESCRIBE_STRUCT(EntryCounts, (), (creates, updates, deletes))
BOOST_DESCRIBE_STRUCT(Release, (),
                      (number, author, time, title, origin, changeId, fingerprint, counts, emergency, releasedBy,
                       onBehalfOf, approvers))
BOOST_DESCRIBE_STRUCT(DocumentForm, (), (isChosen, layersByKey))
BOOST_DESCRIBE_STRUCT(NamespaceInfo, (), (id, address, release, itemCount, revision, deleted, appEpoch, gray, form))
BOOST_DESCRIBE_STRUCT(NamespaceState, (), (info, release, items, keyStamps))
BOOST_DESCRIBE_STRUCT(HistoryRecord, (), (release, entry, endsPageEarly))
BOOST_DESCRIBE_STRUCT(Outcome, (), (namespaceId, address, action, release, released, counts, gray))
BOOST_DESCRIBE_STRUCT(Receipt, (), (changeId, fingerprint, revision, repeated, outcomes, findings))
BOOST_DESCRIBE_STRUCT(Preview, (), (sets, conflicts, submitted, findings))
BOOST_DESCRIBE_STRUCT(PublicNamespace, (), (app, name))
BOOST_DESCRIBE_STRUCT(Rule, (), (app, namespaceName, key, required, minimum, maximum, choices, pattern, env))
BOOST_DESCRIBE_STRUCT(Schedule, (), (time, releaser, held))
BOOST_DESCRIBE_STRUCT(Environment, (), (name, isProtected))
BOOST_DESCRIBE_STRUCT(ApprovalNeed, (), (count, group))
BOOST_DESCRIBE_STRUCT(Freeze, (), (id, scope, from, until, reason, author))
BOOST_DESCRIBE_STRUCT(AccessKey, (),
                      (id, app, env, mode, name, author, created, proposedMode, approvers, missingApprovals,
                       yourApproval))
BOOST_DESCRIBE_STRUCT(Catalog, (),
                      (storeId, user, revision, namespaces, environments, grants, approvalRules, proposals,
                       publicNamespaces, rules, publicKey, freezes, proposedKeys, reveals, since, onlyNamespaces))
BOOST_DESCRIBE_STRUCT(Mark, (), (app, namespaceName, key, reason, author, time))
BOOST_DESCRIBE_STRUCT(AuditRecord, (), (id, time, user, source, action, target, detail))
BOOST_DESCRIBE_STRUCT(Grant, (), (role, scope, dormant))
BOOST_DESCRIBE_STRUCT(LockHolder, (), (description, since))
BOOST_DESCRIBE_STRUCT(ProposalEvent, (), (verdict, author, time, text))
BOOST_DESCRIBE_STRUCT(ProposalTarget, (), (address, namespaceId, action, counts, gray))
BOOST_DESCRIBE_STRUCT(Proposal, (),
                      (id, state, title, author, created, fingerprint, targets, events, needsApproval, approvers,
                       schedule, findings, missingApprovals, yourApproval, link))
BOOST_DESCRIBE_STRUCT(ProposedChange, (), (proposal, change))

} // namespace leto

/// A request's `change` is not listed: it is the body.
namespace leto::request {

BOOST_DESCRIBE_STRUCT(GetCatalog, (), (scope, since))
BOOST_DESCRIBE_STRUCT(ReadNamespace, (), (namespaceId, release))
BOOST_DESCRIBE_STRUCT(ListHistory, (), (namespaceId, key, before, limit))
BOOST_DESCRIBE_STRUCT(GetChanges, (), (namespaceId, release))
BOOST_DESCRIBE_STRUCT(PreviewChange, (), ())
BOOST_DESCRIBE_STRUCT(Submit, (), (emergency, accept))
BOOST_DESCRIBE_STRUCT(ListMarks, (), (app))
BOOST_DESCRIBE_STRUCT(ChangeMarks, (), (marks, marking))
BOOST_DESCRIBE_STRUCT(SetEnvironments, (), (environments))
BOOST_DESCRIBE_STRUCT(Propose, (), (accept))
BOOST_DESCRIBE_STRUCT(ReviseProposal, (), (id, accept))
BOOST_DESCRIBE_STRUCT(ListProposals, (), (state, before, limit))
BOOST_DESCRIBE_STRUCT(GetProposal, (), (id))
BOOST_DESCRIBE_STRUCT(ReviewProposal, (), (id, verdict, text, fingerprint))
BOOST_DESCRIBE_STRUCT(ReleaseProposal, (), (id, fingerprint, emergency, accept))
BOOST_DESCRIBE_STRUCT(ListAudit, (), (user, action, target, before, limit, since, until))
BOOST_DESCRIBE_STRUCT(ListLocks, (), ())

} // namespace leto::request
