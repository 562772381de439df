#pragma once

#include "core/model/change/change.h"
#include "core/model/records/rule.h"
#include "core/store/database.h"

#include <map>

namespace leto::store {

/// By folded app name and app epoch, each app's in the order in which they were set.
using RulesByApp = std::map<std::pair<std::string, Revision>, std::vector<Rule>>;

Result<RulesByApp> loadRules(Database &database);
/// Replaces the app's rules.
Result<> saveRules(Database &database, std::string_view app, Revision appEpoch, std::span<const Rule> rules);

} // namespace leto::store
