#pragma once

#include "app/cli/command.h"
#include "app/cli/parser.h"

namespace leto::cli {

/// Runs the command that the words name, reports any error, and flushes the output.
Status runProgram(Session &session, const Words &words);

} // namespace leto::cli
