#include "core/formats/document.h"

#include "core/document/document.h"

namespace leto {

std::optional<SyntaxFault> findSyntaxFault(DocumentKind kind, std::string_view text)
{
    return Document::ofText(kind, std::string(text)).fault();
}

} // namespace leto
