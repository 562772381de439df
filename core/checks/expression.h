#pragma once

#include "core/model/result.h"

#include <re2/re2.h>

namespace leto {

/// For users' patterns: RE2 takes linear time and bounded memory whatever they are.
RE2::Options expressionOptions();

/// The error says what is wrong with the pattern.
Result<std::shared_ptr<const RE2>> compileExpression(const std::string &pattern,
                                                     const RE2::Options &options = expressionOptions());

} // namespace leto
