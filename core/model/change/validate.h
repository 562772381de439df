#pragma once

#include "core/model/change/change.h"
#include "core/model/limits.h"

namespace leto {

// The errors of the first three are sentences that suit a cell, and do not name the key.
Result<> validateKey(std::string_view key);
Result<> validateValue(std::string_view value, ValueType type);
Result<> validateComment(std::string_view comment);

/// All three, with the key named in the error.
Result<> validateItem(const Item &item);

/// Checks a short text such as a title or a reason. `what` starts the error: "The title".
Result<> validateLabel(const QString &what, std::string_view text, std::size_t longest = limits::TitleCharacters);

/// Everything that can be checked without a store: names, shape, limits, wanted items, and one entry for each key.
Result<> validateChange(const Change &change);

} // namespace leto
