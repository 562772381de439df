#pragma once

#include "core/text/faults.h"

namespace leto::document::syntaxes {

/// What toml++ finds wrong with a text. That must be within limits::Nesting, since toml++ recurses without a limit.
std::optional<SyntaxFault> findTomlFault(std::string_view text);

} // namespace leto::document::syntaxes
