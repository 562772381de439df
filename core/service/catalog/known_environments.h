#pragma once

#include "core/model/records/catalog.h"
#include "core/service/ledger.h"

/// The environments of the whole store, whoever asks: a catalog has only those that its user has to do with.
namespace leto::service {

/// Those that are listed and those that a namespace is in, in their order.
Result<std::vector<Environment>> allEnvironments(Ledger &ledger);

/// Apollo takes PROD for PRO, and FWS for FAT. Empty for any other name.
std::string_view apolloAliasOf(std::string_view name);
/// The name itself, unless only the environment that Apollo would take it for exists.
Result<std::string> resolveAsApollo(Ledger &ledger, std::string_view name);

/// As the store spells it.
Result<std::string> findEnvironmentName(Ledger &ledger, std::string_view name);

} // namespace leto::service
