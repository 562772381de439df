#include "app/desktop/compare/value_pane.h"

#include "app/desktop/compare/marks.h"
#include "app/desktop/look/exact_text_edit.h"
#include "app/desktop/look/labels.h"
#include "app/desktop/look/theme.h"
#include "app/desktop/review/line_diff_view.h"
#include "core/model/items/secret_text.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QPushButton>
#include <QStackedWidget>

namespace leto {

ValuePane::ValuePane(const CompareSheet &sheet, SheetEditor &editor, QWidget *parent)
    : QWidget(parent), m_sheet(sheet), m_sheetEditor(editor), m_key(new ElidedLabel), m_mark(new ElidedLabel),
      m_against(new QComboBox), m_editButton(new QPushButton(tr("Edit"))), m_cancel(new QPushButton(tr("Cancel"))),
      m_done(new QPushButton(tr("Done"))), m_sides{new ElidedLabel, new ElidedLabel}, m_stack(new QStackedWidget),
      m_diff(new LineDiffView), m_text(new ExactTextEdit)
{
    m_key->setFont(monoFont());
    m_mark->setObjectName("markNote");
    m_mark->setForegroundRole(QPalette::PlaceholderText);
    m_against->setAccessibleName(tr("The column to compare the current one with"));
    m_against->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    m_editButton->setToolTip(tr("Edit the value of the current cell here (Shift+Enter)"));
    m_done->setToolTip(tr("Put the text into the draft (Esc)"));
    m_text->setAccessibleName(tr("Value"));
    m_text->setFont(monoFont());
    m_text->setFrameShape(QFrame::NoFrame);
    m_text->installEventFilter(this);
    m_stack->addWidget(m_diff);
    m_stack->addWidget(m_text);

    auto *header = new QHBoxLayout;
    header->setContentsMargins(12, 5, 10, 5);
    header->setSpacing(8);
    for (QWidget *part : std::initializer_list<QWidget *>{m_key, m_mark, m_against, m_editButton, m_cancel, m_done})
        header->addWidget(part, part == m_mark ? 1 : 0);
    auto *sides = new QHBoxLayout;
    sides->setContentsMargins(0, 0, 0, 3);
    sides->setSpacing(0);
    for (ElidedLabel *side : m_sides) {
        side->setForegroundRole(QPalette::PlaceholderText);
        side->setContentsMargins(12, 0, 0, 0);
        side->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
        sides->addWidget(side, 1);
    }
    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addLayout(header);
    layout->addLayout(sides);
    layout->addWidget(separatorLine());
    layout->addWidget(m_stack, 1);

    connect(m_against, &QComboBox::currentIndexChanged, this, &ValuePane::refresh);
    connect(m_editButton, &QPushButton::clicked, this, &ValuePane::beginEdit);
    connect(m_cancel, &QPushButton::clicked, this, &ValuePane::stopEditing);
    connect(m_done, &QPushButton::clicked, this, &ValuePane::finishEdit);
    connect(m_text, &ExactTextEdit::edited, this, [this] {
        if (m_edit)
            m_edit->noteTyping(toUtf8(m_text->text()));
    });
    connect(&sheet, &CompareSheet::aboutToBeRebuilt, this, [this] { setCell({}); });
    connect(&sheet, &CompareSheet::rebuilt, this, &ValuePane::listColumns);
    showButtons();
}

void ValuePane::setCell(std::optional<SheetCell> cell)
{
    if (m_edit && cell != m_edit->cell)
        finishEdit();
    m_cell = cell;
    refresh();
}

bool ValuePane::goToDifference(int direction)
{
    return m_diff->goToDifference(direction);
}

void ValuePane::beginEdit()
{
    if (m_edit || !m_cell || !m_sheet.column(m_cell->column).isEditable())
        return;
    m_edit = m_sheetEditor.beginEdit(*m_cell);
    m_finishing = connect(m_edit->draft.get(), &Draft::finishRequested, this, &ValuePane::finishEdit);
    m_text->setText(toQString(m_edit->startText()));
    m_text->setPlaceholderText(m_edit->seen.item->isSecret() ? tr("A secret. Type or paste a new value to replace it.")
                                                             : QString());
    m_sides[0]->setText(fill(tr("Editing %1"), m_sheet.labelOf(m_cell->column)));
    m_sides[1]->clear();
    m_stack->setCurrentWidget(m_text);
    m_text->setFocus();
    showButtons();
}

void ValuePane::finishEdit()
{
    if (!m_edit)
        return;
    const ValueEdit finished = *m_edit;
    stopEditing();
    if (const std::string text = toUtf8(m_text->text()); text != finished.startText())
        m_sheetEditor.finishEdit(finished, text);
}

void ValuePane::stopEditing()
{
    disconnect(m_finishing);
    std::exchange(m_edit, {})->stop();
    if (isAncestorOf(window()->focusWidget()))
        emit left();
    m_stack->setCurrentWidget(m_diff);
    refresh();
}

void ValuePane::showEvent(QShowEvent *event)
{
    QWidget::showEvent(event);
    refresh();
}

bool ValuePane::eventFilter(QObject *watched, QEvent *event)
{
    const bool isEscape = event->type() == QEvent::KeyPress && static_cast<QKeyEvent *>(event)->key() == Qt::Key_Escape;
    // A menu, or a look at another window, leaves the window's own focus where it is.
    if (isEscape || (event->type() == QEvent::FocusOut && !isAncestorOf(window()->focusWidget())))
        finishEdit();
    return isEscape || QWidget::eventFilter(watched, event);
}

void ValuePane::listColumns()
{
    const QSignalBlocker blocker(m_against);
    m_against->clear();
    m_against->addItem(tr("Beside the first that differs"));
    for (int column = 0; column < m_sheet.columnCount(); ++column)
        m_against->addItem(fill(tr("Beside %1"), m_sheet.labelOf(column)));
    refresh();
}

int ValuePane::counterpart() const
{
    if (const int chosen = m_against->currentIndex() - 1;
        chosen >= 0 && chosen != m_cell->column && chosen < m_sheet.columnCount())
        return chosen;
    const ItemPtr &own = m_sheet.item(*m_cell);
    for (int column = 0; column < m_sheet.columnCount(); ++column) {
        const ItemPtr &other = m_sheet.item({m_cell->row, column});
        if (own && other ? m_sheet.comparison().matches().of(own, other) == Match::Different : own != other)
            return column;
    }
    return m_cell->column > 0 ? m_cell->column - 1 : std::min(1, m_sheet.columnCount() - 1);
}

void ValuePane::refresh()
{
    if (m_edit || isHidden())
        return;
    showButtons();
    const Mark *mark = m_cell ? m_sheet.markOf(m_cell->row) : nullptr;
    m_key->setText(m_cell ? printable(m_sheet.comparison().key(m_cell->row)) : QString());
    m_mark->setText(mark ? explainMark(*mark) : QString());
    std::array<ItemPtr, 2> items;
    std::array<ItemPtr, 2> shown;
    const int other = m_cell ? counterpart() : 0;
    for (std::size_t side = 0; side < items.size(); ++side) {
        if (!m_cell) {
            m_sides.at(side)->clear();
            continue;
        }
        // The two stand in the order of their columns.
        const int column = side == 0 ? std::min(other, m_cell->column) : std::max(other, m_cell->column);
        items.at(side) = m_sheet.item({m_cell->row, column});
        shown.at(side) = m_sheet.shown({m_cell->row, column});
        m_sides.at(side)->setText(items.at(side) ? m_sheet.labelOf(column)
                                                 : fill(tr("%1: missing"), m_sheet.labelOf(column)));
    }
    if (items[0] && items[1] && (items[0]->isSecret() || items[1]->isSecret())) {
        const std::array patterns{tr("%1: the same value"), tr("%1: a different value"), tr("%1: not compared")};
        const Match match = m_sheet.comparison().matches().of(items[0], items[1]);
        m_sides[1]->setText(fill(patterns.at(static_cast<std::size_t>(match)), m_sides[1]->text()));
    }
    const auto textOf = [](const ItemPtr &item) {
        return item ? std::optional(std::string(item->value.shown())) : std::nullopt;
    };
    if (const std::pair both(shown[0], shown[1]); std::exchange(m_shown, both) != both)
        m_diff->setTexts(textOf(both.first), textOf(both.second));
}

void ValuePane::showButtons()
{
    m_against->setVisible(!m_edit && m_sheet.columnCount() > 2);
    m_editButton->setVisible(!m_edit);
    m_editButton->setEnabled(m_cell && m_sheet.column(m_cell->column).isEditable());
    m_cancel->setVisible(m_edit.has_value());
    m_done->setVisible(m_edit.has_value());
}

} // namespace leto
