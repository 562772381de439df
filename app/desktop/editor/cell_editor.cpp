#include "app/desktop/editor/cell_editor.h"

#include "app/desktop/look/theme.h"
#include "app/desktop/workspace/draft_edits.h"
#include "core/formats/clipboard.h"
#include "core/model/validate.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QKeyEvent>
#include <QPainter>

namespace leto {

bool isTyping(const QKeyEvent &event)
{
    const QString text = event.text();
    // AltGr arrives as Ctrl and Alt together on some systems.
    const auto held = event.modifiers() & (Qt::ControlModifier | Qt::AltModifier | Qt::MetaModifier);
    return !text.isEmpty() && (text.front().isPrint() || text.front().isSurrogate())
        && (held == Qt::NoModifier || held == (Qt::ControlModifier | Qt::AltModifier));
}

bool fitsCellEditor(std::string_view text)
{
    constexpr std::size_t Longest = 2000;
    return text.size() <= Longest && text.find_first_of("\r\n") == std::string_view::npos;
}

CellEditor::CellEditor(RowId id, RowContent seen, Field field, QWidget *parent)
    : QLineEdit(parent), m_id(id), m_seen(std::move(seen)), m_field(field)
{
    setObjectName(QStringLiteral("cellEditor"));
    setFrame(false);
    setFont(monoFont());
    setTextMargins(5, 0, 3, 0);
    // The default would cut a long paste short without a word.
    setMaxLength(std::numeric_limits<int>::max());
    if (m_seen.item)
        setText(toQString(fieldOf(m_seen.shown(), field)));
    selectAll();
    if (field != Field::Type)
        return;
    // The first letter is enough: the rest of the name is offered, selected.
    connect(this, &QLineEdit::textEdited, this, [this, length = qsizetype{0}](const QString &text) mutable {
        const bool grew = text.size() > std::exchange(length, text.size());
        if (const auto name = typed(); name && grew) {
            const auto typedLength = static_cast<int>(text.size());
            setText(toQString(*name));
            setSelection(typedLength, static_cast<int>(name->size()) - typedLength);
        }
    });
}

std::optional<std::string> CellEditor::typed() const
{
    std::string typed = toUtf8(text());
    if (m_field != Field::Type)
        return typed;
    for (const std::string_view name : EnumNames<ValueType>::values) {
        if (name.starts_with(folded(typed)))
            return std::string(name);
    }
    return {};
}

std::optional<RowContent> CellEditor::content() const
{
    auto text = typed();
    if (!text || *text == fieldOf(m_seen.item ? m_seen.shown() : Item{}, m_field))
        return {};
    return withField(m_seen, m_field, std::move(*text));
}

bool CellEditor::event(QEvent *event)
{
    if (event->type() != QEvent::KeyPress && event->type() != QEvent::ShortcutOverride)
        return QLineEdit::event(event);
    const auto *press = static_cast<QKeyEvent *>(event);
    constexpr std::array LeavingKeys{Qt::Key_Return, Qt::Key_Enter, Qt::Key_Tab, Qt::Key_Backtab,
                                     Qt::Key_Escape, Qt::Key_Up,    Qt::Key_Down};
    if (std::ranges::find(LeavingKeys, press->key()) == LeavingKeys.end()
        || press->modifiers().testAnyFlags(Qt::ControlModifier | Qt::AltModifier))
        return QLineEdit::event(event);
    event->accept();
    if (event->type() == QEvent::KeyPress)
        emit leaveRequested(press->key(), press->modifiers());
    return true;
}

void CellEditor::keyPressEvent(QKeyEvent *event)
{
    if (event->matches(QKeySequence::Paste) && m_field == Field::Key && text().isEmpty()
        && looksLikeItems(toUtf8(QGuiApplication::clipboard()->text()))) {
        emit rowsPasted();
        return;
    }
    QLineEdit::keyPressEvent(event);
    // What the editor has no use for must not move the grid under it.
    event->accept();
}

void CellEditor::focusOutEvent(QFocusEvent *event)
{
    QLineEdit::focusOutEvent(event);
    // A menu, or a look at another window to copy something, is not the end of the edit.
    if (event->reason() != Qt::PopupFocusReason && event->reason() != Qt::ActiveWindowFocusReason)
        emit focusLost();
}

void CellEditor::paintEvent(QPaintEvent *event)
{
    QLineEdit::paintEvent(event);
    const auto edited = content();
    const bool isFaulty =
        !typed() || (edited && m_field == Field::Value && !validateValue(edited->item->value, edited->item->type));
    QPainter painter(this);
    painter.setPen(QPen(isFaulty ? tintOf(Tone::Delete).text : themeColours().accent, 2, Qt::SolidLine, Qt::SquareCap,
                        Qt::MiterJoin));
    painter.drawRect(rect().adjusted(1, 1, -1, -1));
}

} // namespace leto
