#pragma once

#include "app/cli/session.h"

namespace leto::cli {

/// One line of standard input. On a terminal it prompts, and does not echo what is typed.
Result<std::string> readSecret(Session &session, const QString &prompt);
/// The same, and twice where a person types it.
Result<std::string> readNewPassword(Session &session);

} // namespace leto::cli
