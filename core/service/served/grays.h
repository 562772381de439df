#pragma once

#include "core/model/change/gray.h"
#include "core/service/ledger.h"

namespace leto::service {

/// The namespace's gray change, read from the store. It stays the same for as long as NamespaceInfo::gray does.
Result<std::optional<Gray>> loadGray(Ledger &ledger, const NamespaceInfo &info);

} // namespace leto::service
