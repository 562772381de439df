#include "app/desktop/document/code_edit.h"

#include "app/desktop/document/highlighter.h"
#include "app/desktop/look/theme.h"

#include <QMimeData>
#include <QPainter>
#include <QTextBlock>

namespace leto {
namespace {

constexpr int SignWidth = 18;
/// Spaces, since YAML forbids tabs.
constexpr int IndentWidth = 2;

qsizetype indentationOf(const QString &line)
{
    return std::ranges::find_if(line, [](QChar character) { return character != ' ' && character != '\t'; })
        - line.begin();
}

} // namespace

class CodeEdit::Gutter : public QWidget {
public:
    using QWidget::QWidget;

protected:
    void paintEvent(QPaintEvent * /*event*/) override { static_cast<CodeEdit *>(parentWidget())->paintGutter(); }
};

CodeEdit::CodeEdit(DocumentKind kind, QWidget *parent)
    : ExactTextEdit(parent), m_kind(kind), m_gutter(new Gutter(this)), m_highlighter(new Highlighter(kind, document()))
{
    setFrameShape(NoFrame);
    setLineWrapMode(NoWrap);
    connect(this, &QPlainTextEdit::blockCountChanged, this, &CodeEdit::placeGutter);
    connect(this, &QPlainTextEdit::updateRequest, m_gutter, qOverload<>(&QWidget::update));
    placeGutter();
}

void CodeEdit::setMarks(LineMarks marks, const std::optional<SyntaxFault> &fault)
{
    m_marks = std::move(marks);
    m_faultLine = fault ? std::min(fault->line, blockCount()) - 1 : -1;
    QList<QTextEdit::ExtraSelection> underlines;
    if (fault) {
        const QTextBlock block = document()->findBlockByNumber(m_faultLine);
        QTextEdit::ExtraSelection &underline = underlines.emplace_back();
        underline.cursor = QTextCursor(block);
        underline.cursor.setPosition(block.position() + std::max(0, std::min(fault->column, block.length() - 1) - 1));
        underline.cursor.movePosition(QTextCursor::EndOfBlock, QTextCursor::KeepAnchor);
        underline.format.setUnderlineStyle(QTextCharFormat::WaveUnderline);
        underline.format.setUnderlineColor(tintOf(Tone::Delete).text);
    }
    setExtraSelections(underlines);
    viewport()->update();
    m_gutter->update();
}

void CodeEdit::goToChange(int direction)
{
    std::vector<int> starts;
    for (const auto &[line, tone] : m_marks) {
        if (!m_marks.contains(line - 1))
            starts.push_back(line);
    }
    if (starts.empty())
        return;
    if (direction < 0)
        std::ranges::reverse(starts);
    const int current = textCursor().blockNumber();
    const auto next = std::ranges::find_if(starts, [=](int line) { return (line - current) * direction > 0; });
    goTo((next == starts.end() ? starts.front() : *next) + 1);
}

bool CodeEdit::canInsertFromMimeData(const QMimeData *source) const
{
    // A dropped file is for the window to import; here it would become its path.
    return std::ranges::none_of(source->urls(), &QUrl::isLocalFile) && ExactTextEdit::canInsertFromMimeData(source);
}

bool CodeEdit::event(QEvent *event)
{
    if (event->type() == QEvent::PaletteChange)
        m_highlighter->rehighlight();
    if (event->type() == QEvent::ShortcutOverride) {
        // The page undoes more than typing, such as an import.
        const auto *key = static_cast<QKeyEvent *>(event);
        if (key->matches(QKeySequence::Undo) || key->matches(QKeySequence::Redo))
            return false;
    }
    return ExactTextEdit::event(event);
}

void CodeEdit::keyPressEvent(QKeyEvent *event)
{
    const bool indents = !isReadOnly() && m_kind != DocumentKind::Text;
    if (indents && event->matches(QKeySequence::InsertParagraphSeparator))
        breakLine();
    else if (indents && event->key() == Qt::Key_Backtab)
        shiftLines(-1);
    else if (indents && event->key() == Qt::Key_Tab && textCursor().hasSelection())
        shiftLines(1);
    else if (indents && event->key() == Qt::Key_Tab)
        textCursor().insertText(QString(IndentWidth, ' '), {});
    else
        ExactTextEdit::keyPressEvent(event);
}

void CodeEdit::paintEvent(QPaintEvent *event)
{
    QPainter painter(viewport());
    forVisibleLines([&](int line, const QRect &rect) {
        const auto mark = m_marks.find(line);
        if (mark != m_marks.end() && mark->second != Tone::Delete)
            painter.fillRect(0, rect.top(), viewport()->width(), rect.height(), tintOf(mark->second).background);
    });
    painter.end();
    ExactTextEdit::paintEvent(event);
}

void CodeEdit::resizeEvent(QResizeEvent *event)
{
    ExactTextEdit::resizeEvent(event);
    placeGutter();
}

void CodeEdit::placeGutter()
{
    const int width = 12 + fontMetrics().horizontalAdvance(QString::number(std::max(blockCount(), 100))) + SignWidth;
    if (viewportMargins().left() != width)
        setViewportMargins(width, 0, 0, 0);
    m_gutter->setGeometry(0, 0, width, viewport()->height());
}

void CodeEdit::paintGutter()
{
    QPainter painter(m_gutter);
    painter.fillRect(m_gutter->rect(), themeColours().base);
    painter.setFont(font());
    forVisibleLines([&](int line, const QRect &rect) {
        const QRect number(0, rect.top(), m_gutter->width() - SignWidth, fontMetrics().height());
        const QRect sign(number.right() + 4, number.top(), SignWidth - 3, number.height());
        if (const auto mark = m_marks.find(line); mark != m_marks.end()) {
            painter.fillRect(sign, tintOf(mark->second).emphasis);
            painter.setPen(tintOf(mark->second).text);
            painter.drawText(sign, Qt::AlignCenter, signOf(mark->second));
        }
        painter.setPen(line == textCursor().blockNumber() ? themeColours().text : themeColours().mutedText);
        if (line == m_faultLine) {
            painter.fillRect(number.adjusted(0, 0, 3, 0), tintOf(Tone::Delete).emphasis);
            painter.setPen(tintOf(Tone::Delete).text);
        }
        painter.drawText(number, Qt::AlignRight, QString::number(line + 1));
    });
}

void CodeEdit::forVisibleLines(const std::function<void(int, const QRect &)> &visit) const
{
    for (QTextBlock block = firstVisibleBlock(); block.isValid(); block = block.next()) {
        const QRect rect = blockBoundingGeometry(block).translated(contentOffset()).toAlignedRect();
        if (rect.top() > viewport()->height())
            break;
        visit(block.blockNumber(), rect);
    }
}

void CodeEdit::breakLine()
{
    QTextCursor cursor = textCursor();
    const QTextBlock block = document()->findBlock(cursor.selectionStart());
    const QString before = block.text().left(cursor.selectionStart() - block.position());
    cursor.insertText('\n' + before.left(indentationOf(before)), {});
    setTextCursor(cursor);
}

void CodeEdit::shiftLines(int direction)
{
    QTextCursor cursor = textCursor();
    // A selection that ends at the start of a line leaves that line out.
    const int last = document()->findBlock(cursor.selectionEnd() - int(cursor.hasSelection())).blockNumber();
    QTextBlock block = document()->findBlock(cursor.selectionStart());
    cursor.beginEditBlock();
    for (; block.isValid() && block.blockNumber() <= last; block = block.next()) {
        cursor.setPosition(block.position());
        if (direction < 0) {
            const auto removed = std::min<qsizetype>(IndentWidth, indentationOf(block.text()));
            cursor.setPosition(block.position() + static_cast<int>(removed), QTextCursor::KeepAnchor);
            cursor.removeSelectedText();
        } else if (block.length() > 1) {
            cursor.insertText(QString(IndentWidth, ' '), {});
        }
    }
    cursor.endEditBlock();
}

} // namespace leto
