#pragma once

#include "app/cli/command.h"

namespace leto::cli {

/// The namespaces that a pattern of addresses matches, of which there must be one.
Result<std::vector<NamespaceInfo>> findMatches(Session &session, const Scope &pattern);

/// Gives the command that the user typed, with this address in place of the pattern.
using CommandMaker = std::function<Result<std::unique_ptr<Command>>(const Address &)>;

/// See Command::runsForEachMatch().
Result<Status> runForEachMatch(Session &session, const Command &typed, std::string_view pattern,
                               const CommandMaker &make);

} // namespace leto::cli
