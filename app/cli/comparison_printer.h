#pragma once

#include "app/cli/output.h"
#include "core/compare/overview.h"

namespace leto::cli {

/// A table of the rows. No value is cut short: keys whose values are too long for it follow, one column under another.
void printComparison(Output &output, const Comparison &comparison, std::span<const std::size_t> rows);
void printOverview(Output &output, const Overview &overview);

/// For many columns: each key with its values, who has them, and who lacks it.
void printSpreads(Output &output, const Comparison &comparison, std::span<const std::size_t> rows);

} // namespace leto::cli
