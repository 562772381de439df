#include "app/desktop/look/exact_text_edit.h"

#include "app/desktop/look/theme.h"

#include <QMimeData>
#include <QScopedValueRollback>
#include <QScrollBar>
#include <QSyntaxHighlighter>
#include <QTextBlock>

namespace leto {
namespace {

/// On a mark, the character that it stands for. The same sign without it is the user's own.
constexpr int OriginalCharacter = QTextFormat::UserProperty;

/// Ends a block whose line goes on in the next. It has no width, and the user's own is shown as a mark.
constexpr QChar PieceEnd(0x2060);
constexpr qsizetype LongestWholeLine = 4000;
constexpr qsizetype PieceLength = 120;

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

/// Where to cut the lines that are too long: after a comma or a space, if one is near.
std::vector<qsizetype> cutsOf(const QString &text)
{
    std::vector<qsizetype> cuts;
    for (qsizetype begin = 0, end = 0; begin < text.size(); begin = end + 1) {
        end = text.indexOf(u'\n', begin);
        end = end < 0 ? text.size() : end;
        for (const bool isHuge = end - begin > LongestWholeLine; isHuge && end - begin > PieceLength;) {
            qsizetype cut = begin + PieceLength;
            while (cut > begin + PieceLength / 2 && text[cut - 1] != u',' && text[cut - 1] != u' ')
                --cut;
            cut = cut == begin + PieceLength / 2 ? begin + PieceLength : cut;
            cuts.push_back(begin = cut - int(text[cut].isLowSurrogate()));
        }
    }
    return cuts;
}

bool endsLinesInCrLf(const QString &text)
{
    return text.contains(u"\r\n") && text.count(u"\r\n") == text.count(u'\n');
}

/// The position in a document's raw text of an offset into that text without its piece ends.
int positionOf(const QString &raw, qsizetype offset)
{
    for (qsizetype end = raw.indexOf(PieceEnd); end >= 0 && end < offset; end = raw.indexOf(PieceEnd, end + 1))
        offset += QStringView(raw).sliced(end + 1).startsWith(QChar::ParagraphSeparator) ? 2 : 1;
    return static_cast<int>(offset);
}

} // namespace

ExactTextEdit::ExactTextEdit(QWidget *parent) : QPlainTextEdit(parent)
{
    setFont(monoFont());
    setTabStopDistance(4 * fontMetrics().horizontalAdvance(u' '));
    // A highlighter also makes the document report a change, but leaves its revision alone.
    connect(this, &QPlainTextEdit::textChanged, this, [this] {
        if (std::exchange(m_revision, document()->revision()) != document()->revision() && !m_setting)
            emit edited();
    });
    connect(document(), &QTextDocument::blockCountChanged, this, [this] { m_pieces.reset(); });
    connect(this, &QPlainTextEdit::cursorPositionChanged, this, &ExactTextEdit::stepOverPieceEnd);
}

void ExactTextEdit::rehighlight(QSyntaxHighlighter &highlighter)
{
    const bool wasSetting = std::exchange(m_setting, true);
    highlighter.rehighlight();
    m_revision = document()->revision();
    m_setting = wasSetting;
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
    m_crLf = endsLinesInCrLf(text);
    m_hasPieces = false;
    setCurrentCharFormat({});
    if (std::ranges::all_of(text, [](QChar character) { return markFor(character.unicode()) == character; })
        && cutsOf(text).empty()) {
        setPlainText(text);
    } else {
        clear();
        setUndoRedoEnabled(false);
        QTextCursor cursor(document());
        insertExactly(cursor, text);
        setUndoRedoEnabled(true);
    }
    m_pieces.reset();
    document()->setModified(false);
    QTextCursor cursor(document());
    cursor.setPosition(std::min(position, document()->characterCount() - 1));
    setTextCursor(cursor);
    verticalScrollBar()->setValue(scrolled);
}

void ExactTextEdit::replaceText(const QString &text)
{
    QString old = this->text();
    if (old == text)
        return;
    if (old.isEmpty() || m_crLf != endsLinesInCrLf(text)) {
        setText(text);
        m_lastReplacement = textCursor().position();
        return;
    }
    QString wanted = text;
    for (QString *each : {&old, &wanted}) {
        if (m_crLf)
            each->replace(QStringLiteral("\r\n"), QStringLiteral("\n"));
    }
    qsizetype head = std::mismatch(old.cbegin(), old.cend(), wanted.cbegin(), wanted.cend()).first - old.cbegin();
    head -= int(head > 0 && old.at(head - 1).isHighSurrogate());
    qsizetype tail =
        std::mismatch(old.crbegin(), old.crend() - head, wanted.crbegin(), wanted.crend() - head).first - old.crbegin();
    tail -= int(tail > 0 && old.at(old.size() - tail).isLowSurrogate());
    const qsizetype length = wanted.size() - head - tail;
    if (std::max(length, old.size() - head - tail) > LongestWholeLine && (m_hasPieces || !cutsOf(wanted).empty())) {
        setText(text);
        m_lastReplacement = textCursor().position();
        return;
    }

    const QScopedValueRollback setting(m_setting, true);
    const QString raw = m_hasPieces ? document()->toRawText() : QString();
    const TextPlace place = cursorPlace();
    QTextCursor cursor(document());
    cursor.setPosition(positionOf(raw, head));
    cursor.setPosition(positionOf(raw, old.size() - tail), QTextCursor::KeepAnchor);
    const bool holdsCursor =
        textCursor().position() > cursor.selectionStart() && textCursor().position() < cursor.selectionEnd();
    cursor.removeSelectedText();
    insertExactly(cursor,
                  m_crLf ? wanted.sliced(head, length).replace(u'\n', QStringLiteral("\r\n"))
                         : wanted.sliced(head, length));
    m_lastReplacement = cursor.position();
    document()->clearUndoRedoStacks();
    if (holdsCursor)
        setTextCursor(cursorAt(place.line, place.column));
}

void ExactTextEdit::goToLastReplacement()
{
    QTextCursor cursor(document());
    cursor.setPosition(std::min(m_lastReplacement, document()->characterCount() - 1));
    setTextCursor(cursor);
}

QTextCursor ExactTextEdit::cursorAt(int line, int column) const
{
    int number = std::max(line, 1) - 1;
    for (const int piece : pieces())
        number += int(piece <= number);
    QTextBlock block = document()->findBlockByNumber(std::min(number, blockCount() - 1));
    for (; column > block.length() - 2 && continuesLine(block.next()); block = block.next())
        column -= block.length() - 2;
    QTextCursor cursor(block);
    cursor.setPosition(block.position() + std::clamp(column, 1, block.length()) - 1);
    return cursor;
}

void ExactTextEdit::goTo(int line, int column)
{
    setTextCursor(cursorAt(line, column));
    centerCursor();
}

TextPlace ExactTextEdit::cursorPlace() const
{
    const QTextCursor cursor = textCursor();
    const std::vector<int> &all = pieces();
    int first = cursor.blockNumber();
    for (auto piece = std::make_reverse_iterator(std::ranges::upper_bound(all, first));
         piece != all.rend() && *piece == first; ++piece)
        --first;
    const int skipped = 2 * (cursor.blockNumber() - first);
    return {lineOf(cursor.block()), cursor.position() - document()->findBlockByNumber(first).position() - skipped + 1};
}

int ExactTextEdit::lineOf(const QTextBlock &block) const
{
    const int number = block.blockNumber();
    return number + 1 - static_cast<int>(std::ranges::upper_bound(pieces(), number) - pieces().begin());
}

bool ExactTextEdit::continuesLine(const QTextBlock &block)
{
    return block.isValid() && block.position() > 1 && block.document()->characterAt(block.position() - 2) == PieceEnd;
}

const std::vector<int> &ExactTextEdit::pieces() const
{
    if (m_pieces)
        return *m_pieces;
    m_pieces.emplace();
    int number = 0;
    for (QTextBlock block = document()->begin(); m_hasPieces && block.isValid(); block = block.next(), ++number) {
        if (continuesLine(block))
            m_pieces->push_back(number);
    }
    return *m_pieces;
}

/// What is typed between a piece's end and the end of its block would turn that into a line break.
void ExactTextEdit::stepOverPieceEnd()
{
    QTextCursor cursor = textCursor();
    const bool stepsRight = cursor.position() == std::exchange(m_lastPosition, cursor.position()) + 1;
    if (!m_hasPieces || !cursor.atBlockEnd() || !continuesLine(cursor.block().next()))
        return;
    cursor.setPosition(cursor.position() + (stepsRight ? 1 : -1),
                       cursor.hasSelection() ? QTextCursor::KeepAnchor : QTextCursor::MoveAnchor);
    setTextCursor(cursor);
}

void ExactTextEdit::keyPressEvent(QKeyEvent *event)
{
    if (!textCursor().hasSelection() && currentCharFormat().hasProperty(OriginalCharacter))
        setCurrentCharFormat({});
    if (QTextCursor cursor = textCursor(); m_hasPieces && !cursor.hasSelection()) {
        // These delete a character of the text, which is on the other side of the cut.
        while (event->key() == Qt::Key_Backspace && cursor.atBlockStart() && continuesLine(cursor.block()))
            cursor.setPosition(cursor.position() - 2);
        while (event->key() == Qt::Key_Delete && cursor.positionInBlock() == cursor.block().length() - 2
               && continuesLine(cursor.block().next()))
            cursor.setPosition(cursor.position() + 2);
        if (cursor != textCursor())
            setTextCursor(cursor);
    }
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
    // A piece's end is dropped last, by which time it looks like the user's own character.
    std::vector<qsizetype> pieceEnds;
    for (qsizetype i = m_hasPieces ? text.indexOf(PieceEnd, begin) : -1; i >= 0 && i < end;
         i = text.indexOf(PieceEnd, i + 1))
        pieceEnds.push_back(i);
    for (QTextBlock block = document()->begin(); hasMarks && block.isValid(); block = block.next()) {
        for (const QTextLayout::FormatRange &range : block.textFormats()) {
            if (!range.format.hasProperty(OriginalCharacter))
                continue;
            const auto original = static_cast<char16_t>(range.format.intProperty(OriginalCharacter));
            QChar *first = text.data() + block.position() + range.start;
            std::replace(first, first + range.length, QChar(markFor(original)), QChar(original));
        }
    }
    QString whole;
    whole.reserve(end - begin);
    qsizetype from = begin;
    for (const qsizetype pieceEnd : pieceEnds) {
        whole += QStringView(text).sliced(from, pieceEnd - from);
        from = pieceEnd + (pieceEnd + 1 < end && text.at(pieceEnd + 1) == u'\n' ? 2 : 1);
    }
    whole += QStringView(text).sliced(from, end - from);
    return m_crLf ? whole.replace(u'\n', QStringLiteral("\r\n")) : whole;
}

void ExactTextEdit::insertExactly(QTextCursor &cursor, QString text)
{
    if (m_crLf)
        text.replace(QStringLiteral("\r\n"), QStringLiteral("\n"));
    cursor.beginEditBlock();
    const std::vector<qsizetype> cuts = cutsOf(text);
    m_hasPieces = m_hasPieces || !cuts.empty();
    auto cut = cuts.begin();
    QString plain;
    for (qsizetype i = 0; i < text.size(); ++i) {
        if (cut != cuts.end() && *cut == i) {
            plain.append(PieceEnd).append(u'\n');
            ++cut;
        }
        const char16_t character = text.at(i).unicode();
        if (markFor(character) == character) {
            plain += QChar(character);
            continue;
        }
        cursor.insertText(std::exchange(plain, {}), {});
        QTextCharFormat format;
        format.setProperty(OriginalCharacter, int{character});
        cursor.insertText(QChar(markFor(character)), format);
    }
    cursor.insertText(plain, {});
    cursor.endEditBlock();
    m_pieces.reset();
}

} // namespace leto
