#pragma once

#include "core/model/address.h"

#include <QSyntaxHighlighter>

namespace leto {

/// Colours a document. It only helps the eye; Document::fault() says what is right.
class Highlighter : public QSyntaxHighlighter {
    Q_OBJECT

public:
    enum class Token { Key, Text, Literal, Comment, Markup };

    Highlighter(DocumentKind kind, QTextDocument *document);

    /// In the current theme. After a change of theme, call rehighlight().
    static QColor colourOf(Token token);

protected:
    void highlightBlock(const QString &text) override;

private:
    bool continuesBlockScalar(const QString &line);
    /// Marks up to and including `closer`, or the rest of the line and remembers that. Returns where to go on.
    qsizetype markSpan(const QString &line, qsizetype begin, qsizetype searchFrom, int rule);
    void mark(qsizetype begin, qsizetype length, Token token);

    DocumentKind m_kind;
};

} // namespace leto
