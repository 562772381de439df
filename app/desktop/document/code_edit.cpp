#include "app/desktop/document/code_edit.h"

#include "app/desktop/document/highlighter.h"
#include "app/desktop/document/line_edits.h"
#include "app/desktop/look/icons.h"
#include "app/desktop/look/theme.h"

#include <QMimeData>
#include <QPainter>
#include <QRegularExpression>
#include <QTextBlock>

namespace leto {
namespace {

constexpr int SignWidth = 18;
constexpr int FoldWidth = 14;

bool isFolded(const QTextBlock &head)
{
    return head.next().isValid() && !head.next().isVisible();
}

} // namespace

class CodeEdit::Gutter : public QWidget {
public:
    using QWidget::QWidget;

protected:
    void paintEvent(QPaintEvent * /*event*/) override { static_cast<CodeEdit *>(parentWidget())->paintGutter(); }
    void mousePressEvent(QMouseEvent *event) override
    {
        auto *edit = static_cast<CodeEdit *>(parentWidget());
        edit->toggleFoldOf(edit->cursorForPosition({0, event->position().toPoint().y()}).block());
    }
};

CodeEdit::CodeEdit(DocumentKind kind, QWidget *parent)
    : ExactTextEdit(parent), m_kind(kind), m_gutter(new Gutter(this)), m_highlighter(new Highlighter(kind, document()))
{
    setFrameShape(NoFrame);
    setLineWrapMode(NoWrap);
    connect(this, &QPlainTextEdit::blockCountChanged, this, &CodeEdit::placeGutter);
    connect(this, &QPlainTextEdit::updateRequest, m_gutter, qOverload<>(&QWidget::update));
    connect(this, &QPlainTextEdit::cursorPositionChanged, this, [this] { unfoldAround(textCursor().block()); });
    // Nothing changes unseen, and hidden lines do not lose the line that they belong to.
    connect(document(), &QTextDocument::contentsChange, this, [this](int position, int, int added) {
        unfoldAround(document()->findBlock(position));
        unfoldAround(document()->findBlock(position + added).next());
    });
    placeGutter();
}

void CodeEdit::setMarks(LineMarks marks)
{
    m_marks = std::move(marks);
    viewport()->update();
    m_gutter->update();
}

void CodeEdit::setFault(const std::optional<SyntaxFault> &fault)
{
    m_faultLine = -1;
    QList<QTextEdit::ExtraSelection> underlines;
    if (fault && fault->line > 0) {
        QTextEdit::ExtraSelection &underline = underlines.emplace_back();
        underline.cursor = cursorAt(fault->line, fault->column);
        m_faultLine = lineOf(underline.cursor.block()) - 1;
        if (underline.cursor.atBlockEnd() && !underline.cursor.atBlockStart())
            underline.cursor.movePosition(QTextCursor::PreviousCharacter);
        underline.cursor.movePosition(QTextCursor::EndOfBlock, QTextCursor::KeepAnchor);
        underline.format.setUnderlineStyle(QTextCharFormat::WaveUnderline);
        underline.format.setUnderlineColor(tintOf(Tone::Delete).text);
    }
    setExtraSelections(underlines);
    m_gutter->update();
}

bool CodeEdit::isAllSelected() const
{
    return textCursor().selectionStart() == 0 && textCursor().selectionEnd() == document()->characterCount() - 1;
}

bool CodeEdit::hasComments() const
{
    return !commentSignsOf(m_kind).first.isEmpty();
}

void CodeEdit::toggleComment()
{
    toggleComments(textCursor(), m_kind);
}

void CodeEdit::toggleFold()
{
    const QTextBlock current = textCursor().block();
    QTextBlock head = current;
    while (head.isValid() && !(startsFold(head, m_kind) && endOfFold(head, m_kind).position() >= current.position()))
        head = head.previous();
    if (head.isValid())
        toggleFoldOf(head);
}

void CodeEdit::toggleFoldOf(const QTextBlock &head)
{
    if (isFolded(head))
        return unfoldAround(head.next());
    if (!startsFold(head, m_kind))
        return;
    const QTextBlock last = endOfFold(head, m_kind);
    if (const int line = textCursor().blockNumber(); line > head.blockNumber() && line <= last.blockNumber())
        setTextCursor(QTextCursor(head));
    setVisibleUpTo(head.next(), last, false);
}

void CodeEdit::unfoldAround(const QTextBlock &block)
{
    if (!block.isValid() || block.isVisible())
        return;
    QTextBlock first = block;
    QTextBlock last = block;
    while (first.previous().isValid() && !first.previous().isVisible())
        first = first.previous();
    while (isFolded(last))
        last = last.next();
    setVisibleUpTo(first, last, true);
}

void CodeEdit::setVisibleUpTo(const QTextBlock &first, const QTextBlock &last, bool visible)
{
    for (QTextBlock block = first; block != last.next(); block = block.next()) {
        block.setVisible(visible);
        block.setLineCount(visible ? 1 : 0);
    }
    auto *layout = static_cast<QPlainTextDocumentLayout *>(document()->documentLayout());
    layout->requestUpdate();
    emit layout->documentSizeChanged(layout->documentSize());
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
    const int current = cursorPlace().line - 1;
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
        rehighlight(*m_highlighter);
    if (event->type() == QEvent::FocusIn || event->type() == QEvent::FocusOut)
        viewport()->update();
    if (event->type() == QEvent::ShortcutOverride) {
        // The page undoes more than typing, such as an import.
        const auto *key = static_cast<QKeyEvent *>(event);
        if (key->matches(QKeySequence::Undo) || key->matches(QKeySequence::Redo)
            || key->keyCombination() == (Qt::CTRL | Qt::Key_Slash))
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
        shiftLines(textCursor(), -1);
    else if (indents && event->key() == Qt::Key_Tab && textCursor().hasSelection())
        shiftLines(textCursor(), 1);
    else if (indents && event->key() == Qt::Key_Tab)
        textCursor().insertText(QString(IndentWidth, ' '), {});
    else
        ExactTextEdit::keyPressEvent(event);
}

void CodeEdit::paintEvent(QPaintEvent *event)
{
    QPainter painter(viewport());
    forVisibleLines([&](const QTextBlock &block, const QRect &rect) {
        const QRect band(0, rect.top(), viewport()->width(), fontMetrics().height());
        const auto mark = m_marks.find(lineOf(block) - 1);
        const bool isMarked = mark != m_marks.end() && mark->second != Tone::Delete && !continuesLine(block);
        if (isMarked)
            painter.fillRect(band, tintOf(mark->second).background);
        // Without the focus there is no cursor to say which row of the table the text has followed.
        if (!hasFocus() && block == textCursor().block() && !document()->isEmpty())
            painter.fillRect(band, rowBackground(isMarked ? std::optional(mark->second) : std::nullopt, true));
        if (isFolded(block)) {
            const int left = rect.left() + static_cast<int>(block.layout()->lineAt(0).naturalTextRect().right()) + 8;
            const QRect chip(left, band.top() + 2, 24, band.height() - 4);
            painter.fillRect(chip, themeColours().hover);
            painter.setPen(themeColours().mutedText);
            painter.drawText(chip, Qt::AlignCenter, QStringLiteral("···"));
        }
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
    const int width =
        12 + fontMetrics().horizontalAdvance(QString::number(std::max(blockCount(), 100))) + SignWidth + FoldWidth;
    if (viewportMargins().left() != width)
        setViewportMargins(width, 0, 0, 0);
    m_gutter->setGeometry(0, 0, width, viewport()->height());
}

void CodeEdit::paintGutter()
{
    QPainter painter(m_gutter);
    painter.fillRect(m_gutter->rect(), themeColours().base);
    painter.setFont(font());
    const int current = lineOf(textCursor().block()) - 1;
    forVisibleLines([&](const QTextBlock &block, const QRect &rect) {
        const int line = lineOf(block) - 1;
        const QRect number(0, rect.top(), m_gutter->width() - SignWidth - FoldWidth, fontMetrics().height());
        if (continuesLine(block)) {
            painter.setPen(themeColours().disabledText);
            painter.drawText(number, Qt::AlignRight, QStringLiteral("…"));
            return;
        }
        if (isFolded(block) || startsFold(block, m_kind)) {
            iconOf(isFolded(block) ? Icon::ChevronRight : Icon::ChevronDown)
                .paint(&painter, QRect(m_gutter->width() - FoldWidth + 1, number.top(), FoldWidth - 2, number.height()),
                       Qt::AlignCenter, isFolded(block) ? QIcon::Normal : QIcon::Disabled);
        }
        const QRect sign(number.right() + 4, number.top(), SignWidth - 3, number.height());
        if (const auto mark = m_marks.find(line); mark != m_marks.end()) {
            painter.fillRect(sign, tintOf(mark->second).emphasis);
            painter.setPen(tintOf(mark->second).text);
            painter.drawText(sign, Qt::AlignCenter, signOf(mark->second));
        }
        painter.setPen(line == current ? themeColours().text : themeColours().mutedText);
        if (line == m_faultLine) {
            painter.fillRect(number.adjusted(0, 0, 3, 0), tintOf(Tone::Delete).emphasis);
            painter.setPen(tintOf(Tone::Delete).text);
        }
        painter.drawText(number, Qt::AlignRight, QString::number(line + 1));
    });
}

void CodeEdit::forVisibleLines(const std::function<void(const QTextBlock &, const QRect &)> &visit) const
{
    for (QTextBlock block = firstVisibleBlock(); block.isValid(); block = block.next()) {
        if (!block.isVisible())
            continue;
        const QRect rect = blockBoundingGeometry(block).translated(contentOffset()).toAlignedRect();
        if (rect.top() > viewport()->height())
            break;
        visit(block, rect);
    }
}

void CodeEdit::breakLine()
{
    QTextCursor cursor = textCursor();
    const QTextBlock block = document()->findBlock(cursor.selectionStart());
    const QString before = block.text().left(cursor.selectionStart() - block.position());
    // After "key:" or an opening bracket, what follows is one step further in.
    static const QRegularExpression Opens(QStringLiteral(R"(^[^#]*(?:[:{\[]|: [|>][-+]?)\s*$)"));
    static const QRegularExpression Element(QStringLiteral(R"(^\s*- (?=[^\s:]+:(?:\s|$)))"));
    const bool nests = m_kind == DocumentKind::Yaml || m_kind == DocumentKind::Json;
    QString indent = continuesLine(block) ? QString() : before.left(indentationOf(before));
    if (m_kind == DocumentKind::Yaml && before.contains(Element))
        indent += QString(IndentWidth, ' ');
    if (nests && before.contains(Opens))
        indent += QString(IndentWidth, ' ');
    cursor.insertText('\n' + indent, {});
    setTextCursor(cursor);
}

} // namespace leto
