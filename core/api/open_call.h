#pragma once

#include "core/api/open_fields.h"
#include "core/service/call.h"

namespace leto::openapi {

class DraftKeeper;

/// Apollo edits a gray change as a cluster, the branch. No cluster of Leto's can have this in its name.
inline constexpr std::string_view BranchSuffix = "~gray";

/// A namespace, or its branch.
struct Target {
    NamespaceInfo info;
    bool isBranch = false;

    std::string clusterName() const { return info.address.cluster + std::string(isBranch ? BranchSuffix : ""); }
};

/// The body of a 200; empty for none.
using Reply = Result<std::string>;

/// One request, inside its transaction.
struct OpenCall {
    Call &call;
    DraftKeeper &drafts;
    /// From the path and the query.
    const Fields &parameters;
    const Fields &body;

    Database &database() const { return call.ledger.database(); }
    /// The person that the request names, or else the token's owner.
    const std::string &actor() const;

    /// What the path names, if the caller has the role there.
    Result<Target> target(Role role) const;
    /// Exactly the release that `info` names.
    Result<store::LogPosition> released(const NamespaceInfo &info) const;
    Change changeOf(std::vector<ItemChangeSet> sets, std::string title = {}, Origin origin = Origin::Edit) const;

    /// Where approval is needed, this proposes the change and refuses it; the same call releases it once it has been
    /// approved. That refusal keeps what the call has written.
    Result<Receipt> submit(const Change &change) const;
    Result<Receipt> release(const Proposal &proposal) const;
};

} // namespace leto::openapi
