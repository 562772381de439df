#include "app/desktop/document/line_edits.h"

#include "app/desktop/look/exact_text_edit.h"

#include <QTextBlock>

namespace leto {
namespace {

/// The first and last block of each line that the selection touches, unless that is blank.
std::vector<std::pair<QTextBlock, QTextBlock>> selectedLines(const QTextCursor &selection)
{
    const QTextDocument &document = *selection.document();
    // A selection that ends at the start of a line leaves that line out.
    const int end = selection.selectionEnd() - int(selection.hasSelection());
    QTextBlock block = document.findBlock(selection.selectionStart());
    while (ExactTextEdit::continuesLine(block))
        block = block.previous();
    std::vector<std::pair<QTextBlock, QTextBlock>> lines;
    for (; block.isValid() && block.position() <= end; block = block.next()) {
        const QTextBlock first = block;
        while (ExactTextEdit::continuesLine(block.next()))
            block = block.next();
        if (!first.text().trimmed().isEmpty())
            lines.emplace_back(first, block);
    }
    return lines;
}

void replaceIn(const QTextBlock &block, qsizetype column, qsizetype length, const QString &text)
{
    QTextCursor cursor(block);
    cursor.setPosition(block.position() + static_cast<int>(column));
    cursor.setPosition(cursor.position() + static_cast<int>(length), QTextCursor::KeepAnchor);
    cursor.removeSelectedText();
    cursor.insertText(text, {});
}

/// Nothing for a line that says nothing about it: a blank one, or a comment that is not indented further.
std::optional<bool> belongsTo(const QString &head, const QString &line, DocumentKind kind)
{
    const qsizetype outer = indentationOf(head);
    const qsizetype inner = indentationOf(line);
    if (inner == line.size() || (inner <= outer && line[inner] == u'#'))
        return {};
    if ((kind == DocumentKind::Toml || kind == DocumentKind::Ini) && head.startsWith(u'['))
        return !line.startsWith(u'[');
    const auto isElement = [](const QString &text, qsizetype at) { return text.sliced(at).startsWith(u"- "); };
    return inner > outer
        || (kind == DocumentKind::Yaml && inner == outer && isElement(line, inner) && !isElement(head, outer));
}

} // namespace

qsizetype indentationOf(const QString &line)
{
    return std::ranges::find_if(line, [](QChar character) { return character != ' ' && character != '\t'; })
        - line.begin();
}

void shiftLines(const QTextCursor &selection, int direction)
{
    QTextCursor step = selection;
    step.beginEditBlock();
    for (const auto &[block, last] : selectedLines(selection)) {
        if (direction < 0)
            replaceIn(block, 0, std::min<qsizetype>(IndentWidth, indentationOf(block.text())), {});
        else
            replaceIn(block, 0, 0, QString(IndentWidth, ' '));
    }
    step.endEditBlock();
}

std::pair<QString, QString> commentSignsOf(DocumentKind kind)
{
    switch (kind) {
    case DocumentKind::Text:
        return {};
    case DocumentKind::Json:
        return {"//", {}};
    case DocumentKind::Xml:
        return {"<!--", "-->"};
    case DocumentKind::Ini:
        return {";", {}};
    default:
        return {"#", {}};
    }
}

void toggleComments(const QTextCursor &selection, DocumentKind kind)
{
    const auto [opener, closer] = commentSignsOf(kind);
    const auto lines = selectedLines(selection);
    qsizetype column = std::numeric_limits<qsizetype>::max();
    bool areComments = true;
    for (const auto &[first, last] : lines) {
        const QString text = first.text().trimmed();
        column = std::min(column, indentationOf(first.text()));
        areComments = areComments && (text.startsWith(opener) || (kind == DocumentKind::Ini && text.startsWith(u'#')))
            && last.text().endsWith(closer);
    }
    QTextCursor step = selection;
    step.beginEditBlock();
    for (const auto &[first, last] : lines) {
        if (!closer.isEmpty()) {
            const QString end = last.text();
            const qsizetype length = areComments ? closer.size() + int(end.endsWith(u' ' + closer)) : 0;
            replaceIn(last, end.size() - length, length, areComments ? QString() : u' ' + closer);
        }
        const QString start = first.text();
        const qsizetype sign = indentationOf(start);
        if (areComments)
            replaceIn(first, sign, opener.size() + int(start.mid(sign + opener.size()).startsWith(u' ')), {});
        else
            replaceIn(first, column, 0, opener + u' ');
    }
    step.endEditBlock();
}

bool startsFold(const QTextBlock &head, DocumentKind kind)
{
    const QString text = head.text();
    if (text.trimmed().isEmpty() || text.trimmed().startsWith(u'#') || ExactTextEdit::continuesLine(head)
        || ExactTextEdit::continuesLine(head.next()))
        return false;
    for (QTextBlock block = head.next(); block.isValid(); block = block.next()) {
        if (const std::optional<bool> belongs = belongsTo(text, block.text(), kind))
            return *belongs;
    }
    return false;
}

QTextBlock endOfFold(const QTextBlock &head, DocumentKind kind)
{
    const QString text = head.text();
    QTextBlock last = head;
    for (QTextBlock block = head.next(); block.isValid(); block = block.next()) {
        const std::optional<bool> belongs = ExactTextEdit::continuesLine(block)
            ? std::optional(last == block.previous())
            : belongsTo(text, block.text(), kind);
        if (belongs == false)
            break;
        if (belongs)
            last = block;
    }
    return last;
}

} // namespace leto
