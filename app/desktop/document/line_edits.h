#pragma once

#include "core/model/address.h"

#include <QTextCursor>

/// Edits and folds of whole lines of a document's text.
namespace leto {

/// Spaces, since YAML forbids tabs.
inline constexpr int IndentWidth = 2;

qsizetype indentationOf(const QString &line);

/// Indents the selected lines by one step, or outdents them if `direction` is negative.
void shiftLines(const QTextCursor &selection, int direction);

/// What stands before a line that is commented out, and what after it. Empty for plain text.
std::pair<QString, QString> commentSignsOf(DocumentKind kind);
/// Comments the selected lines out or, if they all are, in.
void toggleComments(const QTextCursor &selection, DocumentKind kind);

/// Whether lines belong to this one: those that are indented further, the elements of its list, or its section.
bool startsFold(const QTextBlock &head, DocumentKind kind);
/// The last of them.
QTextBlock endOfFold(const QTextBlock &head, DocumentKind kind);

} // namespace leto
