#pragma once

#include <QPlainTextEdit>

class QSyntaxHighlighter;

namespace leto {

/// Both from 1. The column counts UTF-16 code units.
struct TextPlace {
    int line = 1;
    int column = 1;

    auto operator<=>(const TextPlace &) const = default;
};

/// A text editor that gives back exactly the text it was given. QPlainTextEdit alone turns CRLF and U+2028 into line
/// feeds and U+00A0 into a space; here those, and characters of no width, are shown as marks and kept, also through the
/// clipboard. A text whose lines all end in CRLF looks like any other, and its new lines end in CRLF too.
///
/// Qt lays a line out whole at each key press, so a huge line is held as several blocks.
///
/// Use text() and setText(), never toPlainText() and setPlainText().
class ExactTextEdit : public QPlainTextEdit {
    Q_OBJECT

public:
    explicit ExactTextEdit(QWidget *parent = nullptr);

    QString text() const;
    /// Clears the undo history and the document's modified flag, and keeps the cursor and scroll position if it can.
    /// Emits textChanged() but not edited().
    void setText(const QString &text);
    /// As setText(), but replaces only the part that differs.
    void replaceText(const QString &text);
    void goToLastReplacement();
    bool endsLinesWithCrLf() const { return m_crLf; }
    /// Both from 1.
    void goTo(int line, int column = 1);
    TextPlace cursorPlace() const;
    /// From 1.
    int lineOf(const QTextBlock &block) const;
    /// The block is a further piece of a huge line.
    static bool continuesLine(const QTextBlock &block);

signals:
    /// The user changed the text.
    void edited();

protected:
    /// The highlighter's own function raises the document's revision, which would pass for an edit.
    void rehighlight(QSyntaxHighlighter &highlighter);
    QTextCursor cursorAt(int line, int column) const;
    void keyPressEvent(QKeyEvent *event) override;
    QMimeData *createMimeDataFromSelection() const override;
    void insertFromMimeData(const QMimeData *source) override;

private:
    QString textBetween(int begin, int end) const;
    void insertExactly(QTextCursor &cursor, QString text);
    /// The numbers of the blocks that continue a line.
    const std::vector<int> &pieces() const;
    void stepOverPieceEnd();

    mutable std::optional<std::vector<int>> m_pieces;
    int m_lastPosition = 0;
    int m_lastReplacement = 0;
    int m_revision = 0;
    bool m_hasPieces = false;
    bool m_crLf = false;
    bool m_setting = false;
};

} // namespace leto
