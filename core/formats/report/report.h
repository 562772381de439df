#pragma once

#include "core/model/change/change.h"

/// A change as a report for a ticket or a pull request, in UTF-8. Users' text stays text.
namespace leto {

std::string markdownReport(const Change &change);
std::string htmlReport(const Change &change);

} // namespace leto
