#pragma once

#include "app/cli/session.h"
#include "app/cli/status.h"

/// What the commands for grants, tokens and policy share.
namespace leto::cli {

/// Refuses an empty text: an unset shell variable must not turn into "everything".
Result<Scope> parseGivenScope(const std::string &text);

/// Session::printDone(), with a word of warning and "matchesNothing" in its JSON.
Status printScopeDone(Session &session, const QString &message, const Scope &scope, bool matchesNothing);
void noticeUnmatched(Session &session, const Scope &scope);

/// Such as "release on shop, view on *".
std::string describeGrants(std::span<const Grant> grants);

} // namespace leto::cli
