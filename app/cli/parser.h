#pragma once

#include "app/cli/syntax.h"

namespace leto::cli {

using Words = std::vector<std::string>;

/// Stores the options that lead the words, and returns the rest, from the first word that is no option.
Result<Words> takeLeadingOptions(const Syntax &syntax, const Words &words);

/// Stores the options, wherever they stand, and returns the other words.
Result<Words> takeOptions(const Syntax &syntax, const Words &words);

/// Stores the words in the positional arguments.
Result<> takeArguments(const Syntax &syntax, const Words &words);

} // namespace leto::cli
