#pragma once

#include "core/service/call.h"

/// What a team stores about its environments. Backend documents the calls.
namespace leto::service {

Result<std::vector<Mark>> marks(Call &call, const std::string &app);
Result<> changeMarks(Call &call, const std::vector<Mark> &marks, Marking marking);
Result<> setEnvironments(Call &call, const std::vector<Environment> &environments);

} // namespace leto::service
