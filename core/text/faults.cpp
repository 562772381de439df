#include "core/text/faults.h"

#include "core/model/limits.h"
#include "core/text/characters.h"

namespace leto {

SyntaxFault faultAt(std::string_view text, std::size_t offset, QString message)
{
    const TextPosition position = positionOf(text, offset);
    return {position.line, position.column, std::move(message)};
}

Failure failAt(const SyntaxFault &fault)
{
    return fail(ErrorKind::Invalid, QObject::tr("Line %1, column %2: %3"), fault.line, fault.column, fault.message);
}

QString tooManyNodesMessage()
{
    return fill(QObject::tr("There are more values, lists and maps than the limit of %1"), limits::Nodes);
}

QString tooManySectionsMessage()
{
    return fill(QObject::tr("There are more sections than the limit of %1"), limits::Sections);
}

QString tooManyItemsMessage()
{
    return fill(QObject::tr("There are more keys than the limit of %1"), limits::Items);
}

QString tooDeepMessage()
{
    return fill(QObject::tr("The nesting is deeper than the limit of %1"), limits::Nesting);
}

} // namespace leto
