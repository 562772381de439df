#pragma once

#include "core/service/submit/merged_change.h"

namespace leto::service {

/// Those whose owner lives and has a namespace of that name. A change to them takes a revision.
Result<std::vector<PublicNamespace>> livePublicNamespaces(Ledger &ledger);

/// Checks the steps that make a name public or private, and makes those edits whose name is so already.
Result<> resolveSharing(Ledger &ledger, std::span<Step> steps);

/// To be called after a submit. A name is public only while its owner has a namespace of that name; restoring one
/// brings that back, but one that is created anew starts out private.
Result<> updatePublicNames(Ledger &ledger, std::span<const Outcome> outcomes);

} // namespace leto::service
