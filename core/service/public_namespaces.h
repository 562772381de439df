#pragma once

#include "core/service/ledger.h"

namespace leto::service {

/// Those whose owner lives and has a namespace of that name. A change to them takes a revision.
Result<std::vector<PublicNamespace>> livePublicNamespaces(Ledger &ledger);

} // namespace leto::service
