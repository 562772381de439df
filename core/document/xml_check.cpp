#include "core/document/xml_check.h"

#include "core/model/limits.h"
#include "core/text/characters.h"
#include "core/text/encoding.h"

#include <expat.h>

namespace leto::document {
namespace {

/// Expat bounds what entities expand to. QXmlStreamReader does not when they are empty, and then never returns.
class XmlCheck {
public:
    std::optional<SyntaxFault> run(std::string_view text)
    {
        XML_Parser parser = m_parser.get();
        XML_SetUserData(parser, this);
        XML_SetElementHandler(
            parser, [](void *self, auto...) { static_cast<XmlCheck *>(self)->enterElement(); },
            [](void *self, auto) { --static_cast<XmlCheck *>(self)->m_depth; });
        XML_SetEntityDeclHandler(parser, [](void *self, auto...) { static_cast<XmlCheck *>(self)->declareEntity(); });
        if (XML_Parse(parser, text.data(), static_cast<int>(text.size()), XML_TRUE) == XML_STATUS_OK)
            return std::nullopt;
        const XML_Error error = XML_GetErrorCode(parser);
        if (error == XML_ERROR_AMPLIFICATION_LIMIT_BREACH)
            m_refusal = QObject::tr("The entities expand too far");
        else if (m_refusal.isEmpty())
            m_refusal = fill(QObject::tr("The XML is not valid: %1"), std::string_view(XML_ErrorString(error)));
        return SyntaxFault{static_cast<int>(XML_GetCurrentLineNumber(parser)),
                           static_cast<int>(XML_GetCurrentColumnNumber(parser)) + 1, m_refusal};
    }

private:
    /// Expat follows a chain of entities by recursion.
    static constexpr std::size_t MostEntities = 500;

    void enterElement()
    {
        if (++m_depth > limits::Nesting)
            refuse(tooDeepMessage());
    }

    void declareEntity()
    {
        if (++m_entities > MostEntities)
            refuse(fill(QObject::tr("There are more entities than the limit of %1"), MostEntities));
    }

    void refuse(QString message)
    {
        m_refusal = std::move(message);
        XML_StopParser(m_parser.get(), XML_FALSE);
    }

    // Whatever encoding the document declares, it is UTF-8 by now.
    std::unique_ptr<XML_ParserStruct, decltype(&XML_ParserFree)> m_parser{XML_ParserCreate("UTF-8"), XML_ParserFree};
    std::size_t m_depth = 0;
    std::size_t m_entities = 0;
    QString m_refusal;
};

} // namespace

std::optional<SyntaxFault> findXmlFault(std::string_view text)
{
    text = withoutUtf8Mark(text);
    return trimmedStart(text, " \t\r\n").empty() ? std::nullopt : XmlCheck().run(text);
}

} // namespace leto::document
