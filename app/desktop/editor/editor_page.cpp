#include "app/desktop/editor/editor_page.h"

#include "app/desktop/editor/detail_pane.h"
#include "app/desktop/editor/draft_footer.h"
#include "app/desktop/editor/draft_header.h"
#include "app/desktop/editor/grid_commands.h"
#include "app/desktop/editor/replace_bar.h"
#include "app/desktop/editor/secret_actions.h"
#include "app/desktop/editor/text_view.h"
#include "app/desktop/look/banner.h"
#include "app/desktop/look/icons.h"
#include "app/desktop/look/labels.h"
#include "app/desktop/look/layouts.h"
#include "app/desktop/workspace/conflict_text.h"

#include <QApplication>
#include <QKeyEvent>
#include <QLineEdit>
#include <QSplitter>
#include <QToolButton>
#include <QUndoStack>
#include <QVBoxLayout>

namespace leto {

EditorPage::EditorPage(Workspace &workspace, Navigator &navigator, const DraftPtr &draft, QWidget *parent)
    : EditorPage(workspace, navigator, draft, new TextView(*draft), parent)
{
    auto *text = static_cast<TextView *>(m_text);
    connect(text, &TextView::typedCountsChanged, m_footer,
            [this, text] { m_footer->setTypedCounts(text->typedCounts()); });
}

EditorPage::EditorPage(Workspace &workspace, Navigator &navigator, DraftPtr draft, TextPane *text, QWidget *parent)
    : DraftPage(workspace, navigator, std::move(draft), parent), m_grid(new GridView(*m_draft)), m_text(text),
      m_detail(new DetailPane(workspace, navigator, *m_draft)), m_replaceBar(new ReplaceBar(*m_grid)),
      m_commands(new GridCommands(workspace, navigator, *this, *m_grid, *m_notice)), m_splitter(new QSplitter),
      m_views(new QSplitter), m_hint(mutedLabel())
{
    m_hint->setObjectName(QStringLiteral("hint"));
    m_hint->setAlignment(Qt::AlignCenter);
    m_hint->setWordWrap(true);
    m_hint->setAttribute(Qt::WA_TransparentForMouseEvents);
    (new QVBoxLayout(m_grid->viewport()))->addWidget(m_hint);
    m_splitter->addWidget(m_grid);
    m_splitter->addWidget(m_detail);
    m_splitter->setStretchFactor(0, 1);
    m_splitter->setChildrenCollapsible(false);
    m_splitter->setSizes({1, 17 * fontMetrics().height()});
    m_views->addWidget(m_splitter);
    m_views->addWidget(m_text);
    m_views->setChildrenCollapsible(false);
    m_text->hide();
    layOut({new DraftHeader(workspace, navigator, *m_draft), makeToolBar(), separatorLine(), m_replaceBar}, {m_views},
           m_views);
    setFocusProxy(m_grid);

    connectParts();
    followDraft();
}

EditorPage::~EditorPage()
{
    m_draft->finishEditing();
    // The parts use the draft as they go, and nothing may call back into a page that is half gone.
    m_draft->disconnect(this);
    m_draft->undoStack()->disconnect(this);
    qApp->disconnect(this);
    m_grid->disconnect(this);
    m_filter->removeEventFilter(this);
    delete m_replaceBar;
    delete m_views;
}

QWidget *EditorPage::makeToolBar()
{
    m_filter = new QLineEdit;
    m_filter->setObjectName(QStringLiteral("filterText"));
    m_filter->setPlaceholderText(tr("Filter…"));
    m_filter->setAccessibleName(tr("Filter by key, value or comment"));
    m_filter->setClearButtonEnabled(true);
    m_filter->addAction(iconOf(Icon::Search), QLineEdit::LeadingPosition);
    m_filter->setMaximumWidth(18 * fontMetrics().height());
    m_filter->installEventFilter(this);
    m_changedOnly = toggleButton(QStringLiteral("changedOnlyButton"), tr("Changed only"), tipOf(Command::ChangedOnly));
    m_groupButton = toggleButton(QStringLiteral("groupButton"), tr("Group"), tipOf(Command::GroupRows));
    m_tableButton = toggleButton(QStringLiteral("tableButton"), tr("Table"), tipOf(Command::TextView));
    m_textButton = toggleButton(QStringLiteral("textButton"), tr("Text"), tipOf(Command::TextView));
    m_bothButton = toggleButton(QStringLiteral("bothButton"), tr("Both"), tipOf(Command::TextBeside));
    m_detailButton = toggleButton(QStringLiteral("detailButton"), tr("Details"), tr("Show the details of the row"));
    m_detailButton->setIcon(iconOf(Icon::Panel));
    m_tableButton->setChecked(true);
    m_detailButton->setChecked(true);

    m_tableControls = new QWidget;
    auto *controls = new QHBoxLayout(m_tableControls);
    controls->setContentsMargins({});
    controls->setSpacing(8);
    controls->addWidget(m_filter, 1);
    controls->addWidget(m_changedOnly);
    controls->addWidget(m_groupButton);
    controls->addStretch();
    m_groupButton->setVisible(m_draft->isDocument());
    auto *viewButtons = new QWidget;
    auto *pair = new QHBoxLayout(viewButtons);
    pair->setContentsMargins(8, 0, 8, 0);
    pair->setSpacing(0);
    pair->addWidget(m_tableButton);
    pair->addWidget(m_textButton);
    pair->addWidget(m_bothButton);
    m_bothButton->setVisible(m_draft->isDocument());
    m_toolBar = new QWidget;
    rowIn(m_toolBar, {m_tableControls, viewButtons, m_detailButton}, m_tableControls)->setContentsMargins(10, 0, 10, 6);
    return m_toolBar;
}

void EditorPage::setTableOffered(bool offered)
{
    if (offered != m_toolBar->isHidden())
        return;
    if (!offered)
        setView(View::Text);
    m_toolBar->setVisible(offered);
    emit stateChanged();
}

void EditorPage::setTableEnabled(bool enabled)
{
    m_splitter->setEnabled(enabled);
}

void EditorPage::addTableControl(QWidget *control)
{
    static_cast<QHBoxLayout *>(m_tableControls->layout())->insertWidget(1, control);
}

void EditorPage::addBanner(Banner *banner)
{
    static_cast<QVBoxLayout *>(layout())->insertWidget(layout()->indexOf(m_views), banner);
}

void EditorPage::connectParts()
{
    connect(m_filter, &QLineEdit::textChanged, this, &EditorPage::applyFilter);
    connect(m_changedOnly, &QToolButton::toggled, this, &EditorPage::applyFilter);
    connect(m_groupButton, &QToolButton::toggled, this, [this](bool grouped) {
        m_grid->editor().finish();
        m_grid->gridModel().setGrouped(grouped);
        m_grid->scrollTo(m_grid->currentIndex());
        emit stateChanged();
    });
    connect(m_tableButton, &QToolButton::clicked, this, [this] { setView(View::Table); });
    connect(m_textButton, &QToolButton::clicked, this, [this] { setView(View::Text); });
    connect(m_bothButton, &QToolButton::clicked, this, [this] { setView(View::Both); });
    connect(m_detailButton, &QToolButton::toggled, m_detail, &QWidget::setVisible);

    connect(m_grid, &GridView::currentRowChanged, this, [this] { m_detail->setRow(m_grid->currentId()); });
    connect(&m_grid->editor(), &GridEditor::fullEditorRequested, this, [this](Field field) {
        m_detailButton->setChecked(true);
        m_detail->focusOn(field);
    });
    connect(m_detail, &DetailPane::commandChosen, this, &EditorPage::run);
    connect(m_detail, &DetailPane::left, m_grid, qOverload<>(&QWidget::setFocus));

    connect(qApp, &QApplication::focusChanged, this, &EditorPage::announceState);
    connect(m_draft.get(), &Draft::changed, this, &EditorPage::followDraft);
    connect(m_draft.get(), &Draft::touched, this, &EditorPage::announceState);
    connect(m_draft.get(), &Draft::statusChanged, this, &Page::stateChanged);
    connect(m_draft->undoStack(), &QUndoStack::indexChanged, this, [this] {
        m_notice->dismiss();
        announceState();
    });
}

std::optional<std::string> EditorPage::currentKey() const
{
    const DraftRow &row = m_draft->table().seen(m_grid->currentId());
    return row.item && !isText() ? std::optional(row.shown().key) : std::nullopt;
}

void EditorPage::showKey(const std::string &key)
{
    m_draft->whenLoaded(this, [this, key] {
        if (const RowId id = m_draft->table().seenRowOf(key); id != NoRow)
            reveal(id, GridModel::ValueColumn);
    });
}

QVariantMap EditorPage::saveState() const
{
    return {{QStringLiteral("columns"), m_grid->columnWidths()},
            {QStringLiteral("detailShown"), m_detailButton->isChecked()},
            {QStringLiteral("grouped"), m_groupButton->isChecked()},
            {QStringLiteral("splitter"), QString::fromLatin1(m_splitter->saveState().toBase64())}};
}

void EditorPage::restoreState(const QVariantMap &state)
{
    m_grid->setColumnWidths(state.value(QStringLiteral("columns")).toList());
    m_detailButton->setChecked(state.value(QStringLiteral("detailShown"), true).toBool());
    m_groupButton->setChecked(state.value(QStringLiteral("grouped")).toBool());
    m_splitter->restoreState(QByteArray::fromBase64(state.value(QStringLiteral("splitter")).toByteArray()));
}

bool EditorPage::supports(Command command) const
{
    if (isText() && m_text->supports(command))
        return true;
    using enum Command;
    switch (command) {
    case Undo:
        return isText() || isModified() || m_draft->undoStack()->canUndo();
    case Redo:
        return isText() || m_draft->undoStack()->canRedo();
    case Discard:
    case Review:
    case SavePlan:
        // The text view tells the draft of a keystroke only after a moment.
        return isModified() || isText();
    case Cut:
    case Copy:
    case Paste:
    case SelectAll:
    case Filter:
    case Replace:
    case TextView:
        return m_draft->isLoaded();
    case AddRow:
    case DeleteRows:
    case Revert:
    case FillDown:
    case MoveUp:
    case MoveDown:
    case MarkSecret:
    case Reveal:
    case Rules:
    case ChangedOnly:
    case PreviousDifference:
    case NextDifference:
        return m_draft->isLoaded() && !isText();
    case GroupRows:
        return m_draft->isLoaded() && m_view != View::Text;
    case Fold:
        return !isText() && m_grid->gridModel().isGrouped();
    default:
        return false;
    }
}

void EditorPage::run(Command command)
{
    if (isText() && m_text->supports(command))
        return m_text->run(command);
    if (runInTextField(command))
        return;
    m_notice->dismiss();
    m_draft->finishEditing();
    using enum Command;
    switch (command) {
    case Undo:
        return m_draft->undoStack()->undo();
    case Redo:
        return m_draft->undoStack()->redo();
    case Discard:
    case SavePlan:
    case Rules:
        return DraftPage::run(command);
    case Review:
        if (!showFirstFault())
            m_navigator.reviewDrafts();
        else if (!isText())
            m_notice->showError(tr("Fix the marked cells before you review the draft."));
        return;
    case TextView:
        return focusOn(!isText());
    case GroupRows:
        return m_groupButton->toggle();
    default:
        if (isText())
            focusOn(false);
    }
    if (isText())
        return;
    switch (command) {
    case MarkSecret:
        return toggleSecret(m_workspace, m_draft, m_grid->selectedIds(), *m_notice);
    case Filter:
        m_filter->setFocus();
        return m_filter->selectAll();
    case Replace:
        return m_replaceBar->open();
    case ChangedOnly:
        return m_changedOnly->toggle();
    default:
        return m_commands->run(command);
    }
}

bool EditorPage::eventFilter(QObject *watched, QEvent *event)
{
    const int key = event->type() == QEvent::KeyPress ? static_cast<QKeyEvent *>(event)->key() : 0;
    if (key != Qt::Key_Escape && key != Qt::Key_Down && key != Qt::Key_Return && key != Qt::Key_Enter)
        return Page::eventFilter(watched, event);
    if (key == Qt::Key_Escape)
        m_filter->clear();
    m_grid->setFocus();
    return true;
}

void EditorPage::followDraft()
{
    // Text that could not be read was saved with the draft, and can only be put right where it was typed.
    if (m_draft->isLoaded() && !m_draft->typedText().isEmpty() && m_view == View::Table) {
        QTimer::singleShot(0, this, [this] {
            if (!m_draft->typedText().isEmpty())
                setView(View::Text);
        });
    }
    m_detail->setRow(m_grid->currentId());
    updateHint();

    const std::size_t conflicts = m_draft->table().conflictCount();
    const QString message = describeConflicts(*m_draft);
    if (conflicts == 0) {
        m_conflicts->dismiss();
    } else if (message != m_conflicts->text()) {
        m_conflicts->showMessage(Banner::Kind::Conflict, message);
        m_conflicts->addButton(conflicts == 1 ? tr("Show the conflict") : tr("Next conflict"),
                               [this] { showConflict(); });
    }
}

void EditorPage::showConflict()
{
    m_detailButton->setChecked(true);
    m_filter->clear();
    focusOn(false);
    m_commands->goToNext(true, true);
}

void EditorPage::announceState()
{
    const QUndoStack &stack = *m_draft->undoStack();
    std::vector<bool> state{isModified(), m_draft->isLoaded(), stack.canUndo(), stack.canRedo(),
                            isText(),     m_view == View::Text};
    if (std::exchange(m_announced, std::move(state)) != m_announced)
        emit stateChanged();
}

void EditorPage::applyFilter()
{
    m_grid->setFilter(m_filter->text(), m_changedOnly->isChecked());
    updateHint();
}

void EditorPage::updateHint()
{
    m_hint->setVisible(m_draft->isLoaded() && m_grid->gridModel().ids().empty());
    if (!m_filter->text().isEmpty())
        m_hint->setText(tr("No row matches the filter.\nPress Esc in the filter to see all rows."));
    else if (m_changedOnly->isChecked())
        m_hint->setText(tr("No changes.\nTurn off “Changed only” to see all rows."));
    else
        m_hint->setText(tr("No keys yet.\nType one, paste rows or key=value lines, or drop a file here."));
}

bool EditorPage::isText() const
{
    return m_view == View::Text || (m_view == View::Both && m_text->isAncestorOf(focusWidget()));
}

std::optional<QString> EditorPage::obstacleTo(View view)
{
    if (view == View::Table)
        return m_text->finish() ? std::nullopt : std::optional(QString());
    m_draft->finishEditing();
    // A text cannot hold a repeated key, so a row would get lost on the way back.
    if (m_draft->typedText().isEmpty() && showFirstFault())
        return tr("Fix the marked cells before you switch to the text.");
    return m_draft->isLoaded() ? std::nullopt : std::optional(QString());
}

void EditorPage::setView(View view)
{
    const std::optional<QString> obstacle = view == m_view ? std::nullopt : obstacleTo(view);
    if (obstacle && !obstacle->isEmpty())
        m_notice->showError(*obstacle);
    const View before = std::exchange(m_view, obstacle ? m_view : view);
    m_tableButton->setChecked(m_view == View::Table);
    m_textButton->setChecked(m_view == View::Text);
    m_bothButton->setChecked(m_view == View::Both);
    if (m_view == before)
        return;
    const bool toText = m_view == View::Text || (m_view == View::Both && before == View::Text);
    m_text->setActive(m_view != View::Table);
    m_text->setVisible(m_view != View::Table);
    m_splitter->setVisible(m_view != View::Text);
    if (m_view == View::Both) {
        m_detailButton->setChecked(false);
        m_views->setSizes({3 * width() / 5, 2 * width() / 5});
    }
    m_tableControls->setEnabled(m_view != View::Text);
    m_detailButton->setEnabled(m_view != View::Text);
    m_replaceBar->dismiss();
    setFocusProxy(toText ? static_cast<QWidget *>(m_text) : m_grid);
    if (isVisible())
        setFocus();
    announceState();
}

void EditorPage::focusOn(bool text)
{
    if (m_view != View::Both)
        return setView(text ? View::Text : View::Table);
    if (text || m_text->finish())
        (text ? static_cast<QWidget *>(m_text) : m_grid)->setFocus();
}

void EditorPage::reveal(RowId id, int column)
{
    focusOn(false);
    if (m_grid->goTo(id, column))
        return;
    m_filter->clear();
    m_changedOnly->setChecked(false);
    m_grid->goTo(id, column);
}

bool EditorPage::showFirstFault()
{
    if (m_view != View::Table && !m_text->finish())
        return true;
    const auto fault = m_draft->table().firstFault();
    if (fault) {
        reveal(fault->first, GridModel::columnOf(fault->second));
        m_grid->setFocus();
    }
    return fault.has_value();
}

} // namespace leto
