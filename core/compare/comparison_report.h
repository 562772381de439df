#pragma once

#include "core/compare/overview.h"
#include "core/formats/json/json_writer.h"

/// A comparison as a file to pass on, in UTF-8. `rows` are those to include, in order: what a filter shows.
namespace leto {

/// Every row, or only the unexplained differences and the unmarked keys that were not compared.
std::vector<std::size_t> rowsToReport(const Comparison &comparison, bool all);

/// The key, its state, each column's value (and comment and type, if those are compared), the columns that lack the
/// key, and the reason of its mark. A spreadsheet finds no formula in it.
std::string comparisonCsv(const Comparison &comparison, std::span<const std::size_t> rows);

std::string comparisonHtml(const Comparison &comparison, std::span<const std::size_t> rows);

void writeComparison(JsonWriter &json, const Comparison &comparison, std::span<const std::size_t> rows);
void writeOverview(JsonWriter &json, const Overview &overview);

/// "meant to differ", with the reason if there is one.
QString describeMark(const Mark &mark);
/// "Different: 2, missing: 1, meant to differ: 1, same: 40", and ", not compared: 3" if there are any.
QString describeComparison(const Comparison &comparison);

} // namespace leto
