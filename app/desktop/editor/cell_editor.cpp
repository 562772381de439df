#include "app/desktop/editor/cell_editor.h"

#include "app/desktop/editor/grid_clipboard.h"
#include "app/desktop/look/labels.h"
#include "app/desktop/look/theme.h"
#include "app/desktop/workspace/draft_edits.h"
#include "core/formats/table/clipboard.h"
#include "core/model/items/secret_text.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QKeyEvent>
#include <QMenu>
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

std::vector<std::string> typeNamesOf(const Draft &draft)
{
    const std::span<const std::string_view> all = EnumNames<ValueType>::values;
    const auto names = draft.isDocument() ? all : all.first(TableTypeNames.size());
    return {names.begin(), names.end()};
}

bool fitsCellEditor(std::string_view text)
{
    constexpr std::size_t Longest = 2000;
    return text.size() <= Longest && text.find_first_of("\r\n") == std::string_view::npos;
}

QMenu *offerChoices(QWidget *parent, const QPoint &corner, const std::vector<std::string> &choices,
                    std::string_view current, const std::function<void(const std::string &)> &choose)
{
    auto *menu = new QMenu(parent);
    menu->setObjectName(QStringLiteral("choices"));
    menu->setAttribute(Qt::WA_DeleteOnClose);
    for (const std::string &choice : choices) {
        QAction *action =
            menu->addAction(choice.empty() ? CellEditor::tr("(empty)") : withoutMnemonics(printable(choice)), parent,
                            [choose, choice] { choose(choice); });
        if (choice == current)
            menu->setActiveAction(action);
    }
    menu->popup(corner);
    return menu;
}

CellEditor::CellEditor(const Draft &draft, RowId id, RowContent seen, Field field, QWidget *parent)
    : QLineEdit(parent), m_draft(draft), m_id(id), m_seen(std::move(seen)), m_field(field)
{
    setObjectName(QStringLiteral("cellEditor"));
    setFrame(false);
    setFont(monoFont());
    setTextMargins(5, 0, 3, 0);
    // The default would cut a long paste short without a word.
    setMaxLength(std::numeric_limits<int>::max());
    if (m_seen.item && field == Field::Value && m_seen.shown().isSecret()) {
        setEchoMode(Password);
        setPlaceholderText(tr("type a new secret value"));
    } else if (m_seen.item) {
        setText(toQString(fieldOf(m_seen.shown(), field)));
    }
    selectAll();
    connect(this, &QLineEdit::textChanged, this, &CellEditor::showFault);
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
    for (const std::string &name : typeNamesOf(m_draft)) {
        if (name.starts_with(folded(typed)))
            return name;
    }
    return {};
}

std::optional<RowContent> CellEditor::content() const
{
    auto text = typed();
    if (!text || (hidesText() && (text->empty() || standsForSecret(*text)))
        || *text == fieldOf(m_seen.item ? m_seen.shown() : Item{}, m_field))
        return {};
    return m_draft.typed(m_id, withField(m_seen, m_field, std::move(*text)));
}

bool CellEditor::isEdited() const
{
    return content() || (isModified() && !hidesText());
}

QString CellEditor::findFault() const
{
    const auto edited = content();
    if (!edited || edited->isBlank())
        return {};
    if (!hidesText())
        return m_draft.table().faultOf(*edited, m_field);
    const Result<> valid = m_draft.table().checkSecret(*edited->item);
    return valid ? QString() : valid.error().message;
}

void CellEditor::showFault()
{
    m_fault = findFault();
    setAccessibleDescription(m_fault);
    delete m_faultLabel;
    if (m_fault.isEmpty())
        return;
    m_faultLabel = plainLabel(m_fault, parentWidget());
    m_faultLabel->setObjectName(QStringLiteral("cellFault"));
    m_faultLabel->setAttribute(Qt::WA_TransparentForMouseEvents);
    m_faultLabel->setMargin(5);
    m_faultLabel->setFrameShape(QFrame::Box);
    m_faultLabel->setAutoFillBackground(true);
    QPalette colours;
    colours.setColor(QPalette::WindowText, tintOf(Tone::Delete).text);
    colours.setColor(QPalette::Window, tintOf(Tone::Delete).background);
    m_faultLabel->setPalette(colours);
    m_faultLabel->setBackgroundRole(QPalette::Window);
    m_faultLabel->setForegroundRole(QPalette::WindowText);
    m_faultLabel->adjustSize();
    const QSize room = parentWidget()->size() - m_faultLabel->size();
    m_faultLabel->move(std::max(std::min(x(), room.width()), 0),
                       y() + height() <= room.height() ? y() + height() : y() - m_faultLabel->height());
    m_faultLabel->show();
}

void CellEditor::moveEvent(QMoveEvent *event)
{
    QLineEdit::moveEvent(event);
    if (m_faultLabel)
        showFault();
}

void CellEditor::hideEvent(QHideEvent *event)
{
    QLineEdit::hideEvent(event);
    if (m_faultLabel)
        m_faultLabel->hide();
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
    const bool pastesKey = event->matches(QKeySequence::Paste) && m_field == Field::Key && text().isEmpty();
    const std::string pasted = pastesKey ? toUtf8(QGuiApplication::clipboard()->text()) : std::string();
    if (pastesKey && (looksLikeItems(pasted) || looksLikeDocument(pasted))) {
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
    const bool isFaulty = !typed() || !m_fault.isEmpty();
    QPainter painter(this);
    painter.setPen(QPen(isFaulty ? tintOf(Tone::Delete).text : themeColours().accent, 2, Qt::SolidLine, Qt::SquareCap,
                        Qt::MiterJoin));
    painter.drawRect(rect().adjusted(1, 1, -1, -1));
}

} // namespace leto
