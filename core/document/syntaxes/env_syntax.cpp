#include "core/document/syntax.h"

namespace leto::document {

Parsed parseEnv(std::string_view /*text*/, EnvDialect /*dialect*/)
{
    auto parsed = std::unique_ptr<const ParsedText>();
    return parsed;
}

} // namespace leto::document
