#include "core/formats/document.h"

#include "core/formats/characters.h"
#include "core/formats/encoding.h"
#include "core/formats/json_reader.h"
#include "core/formats/yaml_reader.h"
#include "core/model/limits.h"

#include <QXmlStreamReader>

namespace leto {
namespace {

std::optional<SyntaxFault> findXmlFault(std::string_view text)
{
    // From a QString, the reader ignores the encoding that the document declares; it is UTF-8 by now.
    QXmlStreamReader xml(toQString(text));
    std::size_t depth = 0;
    std::size_t tokens = 0;
    while (!xml.atEnd()) {
        const auto token = xml.readNext();
        if (token == QXmlStreamReader::EndElement)
            --depth;
        else if (token == QXmlStreamReader::StartElement && ++depth > limits::Nesting)
            xml.raiseError(tooDeepMessage());
        else if (++tokens > text.size() + limits::Items)
            xml.raiseError(QObject::tr("The entities expand too far"));
    }
    if (!xml.hasError())
        return std::nullopt;
    return SyntaxFault{static_cast<int>(xml.lineNumber()), std::max(static_cast<int>(xml.columnNumber()), 1),
                       printable(toUtf8(xml.errorString()))};
}

} // namespace

std::optional<SyntaxFault> findSyntaxFault(DocumentKind kind, std::string_view text)
{
    text = withoutUtf8Mark(text);
    if (trimmedStart(text, " \t\r\n").empty())
        return std::nullopt;
    switch (kind) {
    case DocumentKind::Yaml:
        return readYamlDocuments(text, [](const YamlDocument &) {});
    case DocumentKind::Json: {
        JsonHandler syntaxOnly;
        return readJson(text, JsonDialect::Comments, syntaxOnly);
    }
    case DocumentKind::Xml:
        return findXmlFault(text);
    case DocumentKind::Text:
        break;
    }
    return std::nullopt;
}

} // namespace leto
