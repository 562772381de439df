#pragma once

#include "core/document/syntax.h"
#include "tests/support/testing.h"

namespace leto::test {

/// The text after the edits, or the error. An edit is "KEY=VALUE", "KEY#COMMENT" or "-KEY".
QString edited(DocumentKind kind, const QString &text, const QStringList &edits);

/// Starts a table of texts, their edits and the results.
void addEditColumns();
void addEdit(const char *name, const QString &text, const QStringList &edits, const QString &expected);
/// Checks the current row, and that it holds with a byte order mark and CRLF too.
void checkEdit(DocumentKind kind);

/// Each leaf on a line, as "LINE PATH=VALUE", with its type unless it is a string, and its comments. Or the fault.
QString describe(const document::Parsed &parsed);

} // namespace leto::test
