#pragma once

#include "core/service/call.h"

/// What Apollo's Open API does, in Leto's terms. Whoever holds a token and calls it is a script.
namespace leto::service::open_api {

class BaseEntriesCache;
class LaggingDrafts;

/// Apollo edits a gray change as a cluster, the branch. No cluster of Leto's can have this in its name.
inline constexpr std::string_view BranchSuffix = "~gray";

/// How a request names a namespace, or its branch.
struct Path {
    Address address;
    /// The name of the branch, or empty for the namespace itself.
    std::string branch{};
};

/// A namespace, or its branch.
struct Target {
    NamespaceInfo info;
    bool isBranch = false;

    std::string clusterName() const { return info.address.cluster + std::string(isBranch ? BranchSuffix : ""); }
};

/// Whether an earlier proposal must have a change's title, too, to stand for it.
enum class TitleMatch { Any, Same };

/// One request of a script, inside its transaction.
struct ScriptCall {
    Call &call;
    BaseEntriesCache &bases;
    LaggingDrafts &lagging;

    Database &database() const { return call.ledger.database(); }
    /// The person that the request names, or else the token's owner.
    const std::string &actor() const;

    /// Fails unless the caller has the role there.
    Result<Target> find(const Path &path, Role role) const;
    /// Exactly the release that `info` names.
    Result<store::LogPosition> released(const NamespaceInfo &info) const;
    /// Its id is random: a secret's sealed form depends on it, so whoever knew it could test guesses.
    Change changeOf(std::vector<ItemChangeSet> sets, std::string title = {}, Origin origin = Origin::Edit) const;

    // Apollo has no step at which to ask for consent, so all of these consent to every finding.
    Result<Proposal> propose(const Change &change) const;
    Result<Proposal> revise(ProposalId id, Change change) const;
    /// The caller's open proposal of this change, made if need be; nothing if it needs no approval.
    Result<std::optional<Proposal>> proposalFor(const Change &change, TitleMatch titleMatch) const;
    /// Where approval is needed, this proposes the change and refuses it; the same call releases it once it has been
    /// approved. That refusal keeps what the call has written.
    Result<Receipt> submit(const Change &change) const;
    Result<Receipt> release(const Proposal &proposal) const;
};

} // namespace leto::service::open_api
