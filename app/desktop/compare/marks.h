#pragma once

#include "core/client/backend.h"

namespace leto {

/// None, on a backend that keeps no marks.
Reply<std::vector<Mark>> marksOf(Backend &backend, const std::string &app);

/// "Meant to differ: its own database · mei · 2 h ago"
QString explainMark(const Mark &mark);

} // namespace leto
