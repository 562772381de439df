#pragma once

#include "core/model/requests/requests.h"
#include "core/service/call.h"

/// The answer to each request, for a caller who is authenticated.
namespace leto::service {

// visible_catalog.cpp
Result<Catalog> handle(Call &call, const request::GetCatalog &request);

// queries.cpp
Result<NamespaceState> handle(Call &call, const request::ReadNamespace &request);
Result<std::vector<HistoryRecord>> handle(Call &call, const request::ListHistory &request);
Result<ItemChangeSet> handle(Call &call, const request::GetChanges &request);
Result<std::vector<AuditRecord>> handle(Call &call, const request::ListAudit &request);
Result<std::vector<LockHolder>> handle(Call &call, const request::ListLocks &request);

// submit.cpp
Result<Preview> handle(Call &call, const request::PreviewChange &request);
Result<Receipt> handle(Call &call, const request::Submit &request);

// settings.cpp
Result<std::vector<Mark>> handle(Call &call, const request::ListMarks &request);
Result<> handle(Call &call, const request::ChangeMarks &request);
Result<> handle(Call &call, const request::SetEnvironments &request);

// proposals.cpp
Result<Proposal> handle(Call &call, const request::Propose &request);
Result<Proposal> handle(Call &call, const request::ReviseProposal &request);
Result<std::vector<Proposal>> handle(Call &call, const request::ListProposals &request);
Result<ProposedChange> handle(Call &call, const request::GetProposal &request);
Result<Proposal> handle(Call &call, const request::ReviewProposal &request);
Result<Receipt> handle(Call &call, const request::ReleaseProposal &request);

/// The namespace with that id, deleted or not, if the caller may view it.
Result<NamespaceInfo> findNamespace(Call &call, const std::string &id);
/// Its current release, or the one given, with no check of rights.
Result<NamespaceState> readState(Ledger &ledger, NamespaceInfo info, std::optional<ReleaseNumber> release = {});

} // namespace leto::service
