#include "app/desktop/look/exact_text_edit.h"

#include "app/desktop/look/theme.h"

#include <QMimeData>
#include <QScopedValueRollback>
#include <QScrollBar>
#include <QTextBlock>

namespace leto {
namespace {

/// On a mark, the character that it stands for. The same sign without it is the user's own.
constexpr int OriginalCharacter = QTextFormat::UserProperty;

/// The character itself if it needs no mark.
char16_t markFor(char16_t character)
{
    constexpr char16_t ControlPictures = 0x2400;
    switch (character) {
    case u'\t':
    case u'\n':
        return character;
    case u'\r':
        return u'←';
    case QChar::Nbsp:
        return u'␣';
    case QChar::LineSeparator:
        return u'↲';
    case QChar::ParagraphSeparator:
        return u'¶';
    case 0x200B:
    case 0x2060:
    case QChar::ByteOrderMark:
    case 0xFDD0: // QTextDocument takes these two for the ends of a frame.
    case 0xFDD1:
        return u'▯';
    default:
        return character < u' ' ? ControlPictures + character : character;
    }
}

} // namespace

ExactTextEdit::ExactTextEdit(QWidget *parent) : QPlainTextEdit(parent)
{
    setFont(monoFont());
    setTabStopDistance(4 * fontMetrics().horizontalAdvance(u' '));
    // A highlighter also makes the document report a change, but leaves its revision alone.
    connect(this, &QPlainTextEdit::textChanged, this, [this, revision = 0]() mutable {
        if (std::exchange(revision, document()->revision()) != document()->revision() && !m_setting)
            emit edited();
    });
}

QString ExactTextEdit::text() const
{
    return textBetween(0, document()->characterCount() - 1);
}

void ExactTextEdit::setText(const QString &text)
{
    const QScopedValueRollback setting(m_setting, true);
    const int position = textCursor().position();
    const int scrolled = verticalScrollBar()->value();
    m_crLf = text.contains(u"\r\n") && text.count(u"\r\n") == text.count(u'\n');
    setCurrentCharFormat({});
    if (std::ranges::all_of(text, [](QChar character) { return markFor(character.unicode()) == character; })) {
        setPlainText(text);
    } else {
        clear();
        setUndoRedoEnabled(false);
        QTextCursor cursor(document());
        insertExactly(cursor, text);
        setUndoRedoEnabled(true);
    }
    document()->setModified(false);
    QTextCursor cursor(document());
    cursor.setPosition(std::min(position, document()->characterCount() - 1));
    setTextCursor(cursor);
    verticalScrollBar()->setValue(scrolled);
}

void ExactTextEdit::goTo(int line, int column)
{
    const QTextBlock block = document()->findBlockByNumber(std::clamp(line, 1, blockCount()) - 1);
    QTextCursor cursor(block);
    cursor.setPosition(block.position() + std::clamp(column, 1, block.length()) - 1);
    setTextCursor(cursor);
    centerCursor();
}

void ExactTextEdit::keyPressEvent(QKeyEvent *event)
{
    if (!textCursor().hasSelection() && currentCharFormat().hasProperty(OriginalCharacter))
        setCurrentCharFormat({});
    if (event->matches(QKeySequence::InsertLineSeparator) && !isReadOnly()) {
        // Shift+Enter would insert U+2028.
        insertPlainText(QStringLiteral("\n"));
        ensureCursorVisible();
    } else {
        QPlainTextEdit::keyPressEvent(event);
    }
}

QMimeData *ExactTextEdit::createMimeDataFromSelection() const
{
    auto *data = new QMimeData;
    data->setText(textBetween(textCursor().selectionStart(), textCursor().selectionEnd()));
    return data;
}

void ExactTextEdit::insertFromMimeData(const QMimeData *source)
{
    if (isReadOnly() || !source->hasText())
        return;
    QTextCursor cursor = textCursor();
    insertExactly(cursor, source->text());
    setTextCursor(cursor);
}

QString ExactTextEdit::textBetween(int begin, int end) const
{
    QString text = document()->toRawText();
    text.replace(QChar::ParagraphSeparator, u'\n');
    const bool hasMarks = std::ranges::any_of(
        document()->allFormats(), [](const QTextFormat &format) { return format.hasProperty(OriginalCharacter); });
    for (QTextBlock block = document()->begin(); hasMarks && block.isValid(); block = block.next()) {
        for (const QTextLayout::FormatRange &range : block.textFormats()) {
            if (!range.format.hasProperty(OriginalCharacter))
                continue;
            const auto original = static_cast<char16_t>(range.format.intProperty(OriginalCharacter));
            QChar *first = text.data() + block.position() + range.start;
            std::replace(first, first + range.length, QChar(markFor(original)), QChar(original));
        }
    }
    text = text.sliced(begin, end - begin);
    return m_crLf ? text.replace(u'\n', QStringLiteral("\r\n")) : text;
}

void ExactTextEdit::insertExactly(QTextCursor &cursor, QString text) const
{
    if (m_crLf)
        text.replace(QStringLiteral("\r\n"), QStringLiteral("\n"));
    cursor.beginEditBlock();
    qsizetype start = 0;
    for (qsizetype i = 0; i < text.size(); ++i) {
        const char16_t character = text.at(i).unicode();
        if (markFor(character) == character)
            continue;
        cursor.insertText(text.sliced(start, i - start), {});
        QTextCharFormat format;
        format.setProperty(OriginalCharacter, int{character});
        cursor.insertText(QChar(markFor(character)), format);
        start = i + 1;
    }
    cursor.insertText(text.sliced(start), {});
    cursor.endEditBlock();
}

} // namespace leto
