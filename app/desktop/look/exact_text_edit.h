#pragma once

#include <QPlainTextEdit>

namespace leto {

/// A text editor that gives back exactly the text it was given. QPlainTextEdit alone turns CRLF and U+2028 into line
/// feeds and U+00A0 into a space; here those, and characters of no width, are shown as marks and kept, also through the
/// clipboard. A text whose lines all end in CRLF looks like any other, and its new lines end in CRLF too.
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
    bool endsLinesWithCrLf() const { return m_crLf; }
    /// Both from 1.
    void goTo(int line, int column = 1);

signals:
    /// The user changed the text.
    void edited();

protected:
    void keyPressEvent(QKeyEvent *event) override;
    QMimeData *createMimeDataFromSelection() const override;
    void insertFromMimeData(const QMimeData *source) override;

private:
    QString textBetween(int begin, int end) const;
    void insertExactly(QTextCursor &cursor, QString text) const;

    bool m_crLf = false;
    bool m_setting = false;
};

} // namespace leto
