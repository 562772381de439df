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
    connect(m_diff, &LineDiffView::pushed, this, [this](LineDiffView::Sides target, const std::string &text) {
        m_sheetEditor.setText(m_columns[target == LineDiffView::Sides::Before ? 0 : 1], text);
    });
    connect(&sheet, &CompareSheet::aboutToBeRebuilt, this, [this] { setCell({}); });
    connect(&sheet, &CompareSheet::rebuilt, this, &ValuePane::listColumns);
    showButtons();
}

void ValuePane::setCell(std::optional<SheetCell> cell, int column)
{
    if (m_edit && cell != m_edit->cell)
        finishEdit();
    m_cell = cell;
    m_column = column;
    refresh();
}

void ValuePane::setShowsTexts(bool showsTexts)
{
    finishEdit();
    m_showsTexts = showsTexts;
    refresh();
}

bool ValuePane::pushHunk(int direction)
{
    return m_diff->pushCurrent(direction < 0 ? LineDiffView::Sides::Before : LineDiffView::Sides::After);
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
    m_against->addItem(tr("Compare with the first different value"));
    for (int column = 0; column < m_sheet.columnCount(); ++column)
        m_against->addItem(fill(tr("Compare with %1"), m_sheet.labelOf(column)));
    refresh();
}

int ValuePane::counterpart() const
{
    if (const int chosen = m_against->currentIndex() - 1;
        chosen >= 0 && chosen != m_column && chosen < m_sheet.columnCount())
        return chosen;
    // The pair of texts must not change with the row, or with a push.
    for (int column = 0; m_cell && !m_showsTexts && column < m_sheet.columnCount(); ++column) {
        const ItemPtr &own = m_sheet.item(*m_cell);
        const ItemPtr &other = m_sheet.item({m_cell->row, column});
        if (own && other ? m_sheet.comparison().matches().of(own, other) == Match::Different : own != other)
            return column;
    }
    return m_column > 0 ? m_column - 1 : std::min(1, m_sheet.columnCount() - 1);
}

void ValuePane::showTexts()
{
    const auto mayHoldSecrets = [this](int column) {
        const std::optional<Document> document = m_sheet.column(column).document();
        return !m_sheet.comparison().columns()[column].secretKeys.empty()
            || (document && (document->isSecret() || document->stored().size() > 1));
    };
    bool hasSecrets = false;
    for (int column = 0; column < m_sheet.columnCount(); ++column)
        hasSecrets = hasSecrets || mayHoldSecrets(column);
    std::array<std::optional<std::string>, 2> texts;
    for (std::size_t side = 0; side < texts.size(); ++side) {
        const CompareColumn &column = m_sheet.column(m_columns.at(side));
        const Result<Document> document =
            column.document() ? column.editedDocument() : fail(ErrorKind::Invalid, tr("It is not a document"));
        QString reason = document ? QString() : document.error().message;
        // A file has in clear what the others keep secret.
        if (document && (document->isSecret() || (hasSecrets && column.spec().kind == ColumnKind::File)))
            reason = tr("The text is not shown, because it may hold secrets");
        const QString label = m_sheet.labelOf(m_columns.at(side));
        m_sides.at(side)->setText(reason.isEmpty() ? label : fill(tr("%1: %2"), label, reason));
        if (reason.isEmpty())
            texts.at(side) = document->text();
    }
    const bool arePushable = texts[0] && texts[1];
    m_key->clear();
    m_mark->setText(texts[0] && texts[0] == texts[1] ? tr("The texts are the same.") : QString());
    m_shown.reset();
    m_diff->setArrows(arePushable && m_sheet.column(m_columns[0]).isEditable(),
                      arePushable && m_sheet.column(m_columns[1]).isEditable());
    m_diff->setTexts(std::move(texts[0]), std::move(texts[1]));
}

void ValuePane::refresh()
{
    if (m_edit || isHidden())
        return;
    showButtons();
    const int other = m_column >= 0 ? counterpart() : 0;
    // The two stand in the order of their columns.
    m_columns = {std::min(other, m_column), std::max(other, m_column)};
    if (m_showsTexts && m_column >= 0)
        return showTexts();
    const Mark *mark = m_cell ? m_sheet.markOf(m_cell->row) : nullptr;
    m_key->setText(m_cell ? printable(m_sheet.comparison().key(m_cell->row)) : QString());
    m_mark->setText(mark ? explainMark(*mark) : QString());
    std::array<ItemPtr, 2> items;
    std::array<ItemPtr, 2> shown;
    for (std::size_t side = 0; side < items.size(); ++side) {
        if (!m_cell) {
            m_sides.at(side)->clear();
            continue;
        }
        const int column = m_columns.at(side);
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
    const bool areTexts = m_sheet.isByText() && shown[0] && shown[1] && !shown[0]->isSecret() && !shown[1]->isSecret();
    const auto takesHunks = [&](int column) {
        return areTexts && m_sheet.column(column).isEditable() && m_sheet.column(column).document();
    };
    m_diff->setArrows(takesHunks(m_columns[0]), takesHunks(m_columns[1]));
    if (const std::pair both(shown[0], shown[1]); std::exchange(m_shown, both) != both)
        m_diff->setTexts(textOf(both.first), textOf(both.second));
}

void ValuePane::showButtons()
{
    m_against->setVisible(!m_edit && m_sheet.columnCount() > 2);
    m_editButton->setVisible(!m_edit && !m_showsTexts);
    m_editButton->setEnabled(m_cell && m_sheet.column(m_cell->column).isEditable());
    m_cancel->setVisible(m_edit.has_value());
    m_done->setVisible(m_edit.has_value());
}

} // namespace leto
