#include "core/document/syntaxes/toml_check.h"

#include <toml++/toml.h>

namespace leto::document::syntaxes {

std::optional<SyntaxFault> findTomlFault(std::string_view text)
{
    try {
        std::ignore = toml::parse(text);
    } catch (const toml::parse_error &error) {
        return SyntaxFault{static_cast<int>(error.source().begin.line), static_cast<int>(error.source().begin.column),
                           fill(QObject::tr("The TOML is not valid: %1"), error.description())};
    }
    return std::nullopt;
}

} // namespace leto::document::syntaxes
