#include "core/document/syntax.h"

namespace leto::document {

Parsed parseYaml(std::string_view /*text*/)
{
    auto parsed = std::unique_ptr<const ParsedText>();
    return parsed;
}

} // namespace leto::document
