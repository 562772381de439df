#pragma once

#include "core/model/change/change.h"

/// A change as a report for a ticket or a pull request, in UTF-8. Users' text stays text.
namespace leto {

std::string markdownReport(const Change &change);
std::string htmlReport(const Change &change);

/// A name and its value, as text.
using ReportFact = std::pair<std::string, std::string>;
/// What htmlReport() puts into htmlPage(), with more facts below the title.
std::string htmlReportBody(const Change &change, std::span<const ReportFact> moreFacts = {});

} // namespace leto
