#pragma once

#include "core/model/result.h"

/// How a reader says what is wrong with a text, and where.
namespace leto {

/// Line and column count from 1; the column is in characters. The message does not repeat them.
struct SyntaxFault {
    int line;
    int column;
    QString message;
};

/// The fault at a byte of the text.
SyntaxFault faultAt(std::string_view text, std::size_t offset, QString message);

/// An Invalid error that starts with the line and column.
Failure failAt(const SyntaxFault &fault);

/// An Invalid error that starts with "Line N: ".
template<typename... Arguments>
Failure failAtLine(int line, const QString &pattern, const Arguments &...arguments)
{
    return fail(ErrorKind::Invalid, QObject::tr("Line %1: %2"), line, fill(pattern, arguments...));
}

QString tooManyItemsMessage();
QString tooManyNodesMessage();
QString tooManySectionsMessage();
QString tooDeepMessage();

} // namespace leto
