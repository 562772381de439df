#include "app/desktop/compare/compare_page.h"

#include "app/desktop/compare/compare_bar.h"
#include "app/desktop/compare/compare_table.h"
#include "app/desktop/compare/comparison_export.h"
#include "app/desktop/compare/promote_dialog.h"
#include "app/desktop/compare/value_pane.h"
#include "app/desktop/editor/draft_footer.h"
#include "app/desktop/editor/rules_dialog.h"
#include "app/desktop/look/banner.h"
#include "app/desktop/look/empty_state.h"
#include "app/desktop/look/file_dialogs.h"
#include "app/desktop/look/labels.h"
#include "app/desktop/look/progress.h"

#include <QBoxLayout>
#include <QFileInfo>
#include <QHeaderView>
#include <QLineEdit>
#include <QMenu>
#include <QSplitter>
#include <QToolButton>

namespace leto {

ComparePage::ComparePage(Workspace &workspace, Connections &connections, Navigator &navigator, const Address &address,
                         QWidget *parent)
    : Page(parent), m_workspace(workspace), m_navigator(navigator), m_sheet(workspace, connections, address),
      m_editor(m_sheet), m_table(new CompareTable(m_sheet, m_editor)), m_bar(new CompareBar(m_sheet, m_table)),
      m_pane(new ValuePane(m_sheet, m_editor)), m_splitter(new QSplitter(Qt::Vertical)),
      m_hint(new EmptyState(m_table)), m_problem(new Banner), m_notice(new Banner), m_loading(new ProgressIndicator),
      m_footer(new DraftFooter(workspace)), m_columns(m_sheet, *this),
      m_cells(*this, *m_table, m_editor, navigator, *m_notice)
{
    m_problem->setClosable(false);
    m_hint->setAttribute(Qt::WA_TransparentForMouseEvents);
    m_hint->hide();
    auto *overlay = new QVBoxLayout(m_table);
    overlay->setContentsMargins(0, m_table->horizontalHeader()->sizeHint().height(), 0, 0);
    overlay->addWidget(m_hint);
    m_splitter->addWidget(m_table);
    m_splitter->addWidget(m_pane);
    m_splitter->setChildrenCollapsible(false);
    m_splitter->setStretchFactor(0, 1);
    m_splitter->setSizes({1000, 5 * rowHeight()});

    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    for (QWidget *part :
         std::initializer_list<QWidget *>{m_bar, separatorLine(), m_loading, m_problem, m_splitter, m_notice, m_footer})
        layout->addWidget(part, part == m_splitter ? 1 : 0);
    setFocusProxy(m_table);
    connectParts();
    followRebuild();
    showStatus();
}

ComparePage::~ComparePage()
{
    ComparePage::commitEdits();
    // The parts use the sheet as they go, and nothing may call back into a page that is half gone.
    m_sheet.disconnect();
    m_table->disconnect(this);
    delete m_footer;
    delete m_bar;
    delete m_pane;
    delete m_table;
}

void ComparePage::connectParts()
{
    connect(&m_sheet, &CompareSheet::aboutToBeRebuilt, m_notice, &Banner::dismiss);
    connect(&m_sheet, &CompareSheet::rebuilt, this, &ComparePage::followRebuild);
    connect(&m_sheet, &CompareSheet::statusChanged, this, &ComparePage::showStatus);
    connect(&m_sheet, &CompareSheet::rowsEdited, m_notice, &Banner::dismiss);
    connect(&m_workspace, &Workspace::draftsChanged, this, &ComparePage::followCursor);

    connect(m_table, &CompareTable::cursorChanged, this, &ComparePage::followCursor);
    connect(m_table, &CompareTable::largeEditorRequested, this, &ComparePage::openLargeEditor);
    connect(m_table, &CompareTable::readOnlyTouched, &m_cells, &CellCommands::explainReadOnly);
    for (QWidget *part :
         std::initializer_list<QWidget *>{m_table, m_table->verticalHeader(), m_table->horizontalHeader()})
        part->setContextMenuPolicy(Qt::CustomContextMenu);
    connect(m_table, &QWidget::customContextMenuRequested, this,
            [this](const QPoint &position) { m_cells.showMenu(m_table->viewport()->mapToGlobal(position)); });
    connect(m_table->verticalHeader(), &QWidget::customContextMenuRequested, this, [this](const QPoint &position) {
        if (const int row = m_table->rowAt(position.y());
            row >= 0 && !m_table->selectionModel()->rowIntersectsSelection(row))
            m_table->goTo(row, m_table->currentColumn());
        m_cells.showMenu(m_table->verticalHeader()->mapToGlobal(position));
    });
    connect(m_table->horizontalHeader(), &QWidget::customContextMenuRequested, this, [this](const QPoint &position) {
        QMenu *menu = m_cells.newMenu();
        m_columns.fillMenu(*menu, m_table->columnAt(position.x()));
        menu->popup(m_table->horizontalHeader()->mapToGlobal(position));
    });
    connect(m_pane, &ValuePane::left, m_table, qOverload<>(&QWidget::setFocus));

    connect(m_bar, &CompareBar::filterChanged, this,
            [this] { m_table->setFilter(m_bar->showing(), m_bar->filter().text()); });
    connect(m_bar, &CompareBar::commandChosen, this, [this](Command command) {
        if (supports(command))
            run(command);
    });
    connect(&m_bar->detailsButton(), &QToolButton::toggled, this,
            [this](bool isOn) { m_sheet.setCompareBy(isOn ? CompareBy::ValueCommentAndType : CompareBy::Value); });
    connect(&m_bar->paneButton(), &QToolButton::toggled, this, [this](bool isOn) {
        m_pane->finishEdit();
        m_pane->setVisible(isOn);
        if (!isOn)
            m_bar->textsButton().setChecked(false);
    });
    connect(&m_bar->textsButton(), &QToolButton::toggled, this, [this](bool isOn) {
        m_pane->setShowsTexts(isOn);
        if (isOn)
            m_bar->paneButton().setChecked(true);
        shareHeight();
    });
    connect(&m_bar->columnsMenu(), &QMenu::aboutToShow, this, [this] {
        m_bar->columnsMenu().clear();
        m_columns.fillMenu(m_bar->columnsMenu());
    });
    m_bar->exportMenu().addAction(tr("The rows shown as CSV…"), this, [this] { exportAs("csv"); });
    m_bar->exportMenu().addAction(tr("The rows shown as HTML…"), this, [this] { exportAs("html"); });

    connect(m_footer, &DraftFooter::discardRequested, this, [this] { run(Command::Discard); });
    connect(m_footer, &DraftFooter::savePlanRequested, this, &ComparePage::savePlan);
    connect(m_footer, &DraftFooter::reviewRequested, this, [this] { m_navigator.reviewDrafts(); });
}

void ComparePage::showColumn(const Address &address)
{
    m_table->goToColumn({ColumnKind::Namespace, address});
}

QString ComparePage::title() const
{
    const Address &home = m_sheet.home();
    return fill(tr("Compare: %1"),
                home.app + '/' + (sameName(home.cluster, DefaultCluster) ? "" : home.cluster + '/') + home.name);
}

bool ComparePage::isModified() const
{
    return !std::ranges::all_of(m_editor.drafts(), &Draft::isEmpty);
}

std::optional<Address> ComparePage::currentAddress() const
{
    const int column = m_table->currentColumn();
    const bool isOwn = column >= 0 && m_sheet.column(column).spec().location.isEmpty();
    return isOwn ? m_sheet.column(column).spec().address : m_sheet.home();
}

std::optional<std::string> ComparePage::currentKey() const
{
    const auto cell = m_table->currentCell();
    return cell ? std::optional(m_sheet.ownKey(*cell)) : std::nullopt;
}

void ComparePage::commitEdits()
{
    m_table->finishEdit();
    m_pane->finishEdit();
}

QVariantMap ComparePage::saveState() const
{
    QVariantList columns;
    for (const ColumnPtr &column : m_sheet.allColumns())
        columns.append(column->spec().save());
    return {{"columns", m_sheet.followsEnvironments() ? QVariantList() : columns},
            {"widths", m_table->columnWidths()},
            {"showing", toQString(nameOf(m_bar->showing()))},
            {"details", m_bar->detailsButton().isChecked()},
            {"pane", m_bar->paneButton().isChecked()},
            {"splitter", QString::fromLatin1(m_splitter->saveState().toBase64())}};
}

std::any ComparePage::saveUndo()
{
    return m_editor.undoSteps();
}

void ComparePage::restoreUndo(const std::any &saved)
{
    m_editor.undoSteps() = std::any_cast<JointUndo>(saved);
}

void ComparePage::restoreState(const QVariantMap &state)
{
    std::vector<ColumnPtr> columns;
    for (const QVariant &saved : state.value("columns").toList()) {
        if (const auto spec = ColumnSpec::restore(saved.toMap()))
            columns.push_back(CompareColumn::open(m_workspace, m_sheet.connections(), *spec));
    }
    if (!columns.empty())
        m_sheet.setColumns(std::move(columns));
    m_table->setColumnWidths(state.value("widths").toMap());
    m_bar->setShowing(fromName<Showing>(toUtf8(state.value("showing").toString())).value_or(m_bar->showing()));
    m_bar->detailsButton().setChecked(state.value("details").toBool());
    m_bar->paneButton().setChecked(state.value("pane", true).toBool());
    m_splitter->restoreState(QByteArray::fromBase64(state.value("splitter").toByteArray()));
}

void ComparePage::followRebuild()
{
    std::vector<Draft *> drafts;
    for (const DraftPtr &draft : m_editor.drafts()) {
        drafts.push_back(draft.get());
        connect(draft.get(), &Draft::refused, m_notice, &Banner::showError, Qt::UniqueConnection);
    }
    m_footer->setDrafts(drafts);
    if (!m_sheet.hasTextsBehindKeys())
        m_bar->textsButton().setChecked(false);
    // The one row of a text is worth seeing even where it is the same.
    if (m_sheet.isByText() && !m_isPaneLarge)
        m_bar->setShowing(Showing::All);
    shareHeight();
    followCursor();
    emit stateChanged();
}

void ComparePage::shareHeight()
{
    const bool isLarge = m_sheet.isByText() || m_bar->textsButton().isChecked();
    if (std::exchange(m_isPaneLarge, isLarge) == isLarge)
        return;
    const int all = m_splitter->height();
    const int table = m_sheet.isByText() ? 4 * rowHeight() : isLarge ? all / 3 : all - 5 * rowHeight();
    m_splitter->setStretchFactor(0, isLarge ? 0 : 1);
    m_splitter->setStretchFactor(1, isLarge ? 1 : 0);
    m_splitter->setSizes({table, std::max(all - table, 1)});
}

void ComparePage::followCursor()
{
    const auto cell = m_table->currentCell();
    m_pane->setCell(cell, m_table->currentColumn());
    m_bar->refresh(cell);
    showHint();
    if (const std::tuple state(m_table->currentColumn(), cell.has_value(), isModified());
        std::exchange(m_announced, state) != state)
        emit stateChanged();
}

void ComparePage::showStatus()
{
    const std::vector<ColumnPtr> &columns = m_sheet.allColumns();
    const auto loading = std::ranges::find_if(
        columns, [](const ColumnPtr &column) { return !column->isLoaded() && column->error().isEmpty(); });
    if (loading == columns.end()) {
        m_loading->stop();
    } else if (!m_sheet.isReady()) {
        m_loading->start(tr("Reading the environments…"), [this] { m_navigator.closePage(this); });
    } else {
        const ColumnSpec spec = (*loading)->spec();
        m_loading->start(fill(tr("Reading %1…"), spec.label()), [this, spec] { m_columns.remove(spec); });
    }

    const auto failed =
        std::ranges::find_if(columns, [](const ColumnPtr &column) { return !column->error().isEmpty(); });
    QString problem;
    if (failed != columns.end()) {
        problem = fill((*failed)->isLoaded() ? tr("The column %1 may be out of date. %2")
                                             : tr("The column %1 is left out. %2"),
                       (*failed)->spec().shortLabel(m_sheet.home()), (*failed)->error());
    } else if (!m_sheet.marksError().isEmpty()) {
        problem = fill(tr("The marks could not be read, so keys that are meant to differ may show as differences. %1"),
                       m_sheet.marksError());
    } else if (const std::optional<Error> &error = m_sheet.comparison().matches().error()) {
        problem = error->message;
    }
    if (problem.isEmpty())
        return m_problem->dismiss();
    if (problem == m_problem->text())
        return;
    m_problem->showError(problem);
    m_problem->addButton(tr("Try again"), [this] {
        m_workspace.refresh();
        m_sheet.matchSecrets();
        for (const ColumnPtr &column : m_sheet.allColumns()) {
            if (!column->error().isEmpty())
                column->reload();
        }
    });
    if (failed == columns.end())
        return;
    const ColumnSpec spec = (*failed)->spec();
    m_problem->addButton(tr("Change…"),
                         [this, column = std::weak_ptr(*failed), spec] { m_columns.ask(spec.kind, column.lock()); });
    m_problem->addButton(tr("Remove"), [this, spec] { m_columns.remove(spec); });
}

void ComparePage::showHint()
{
    const bool isEmpty = m_sheet.isReady() && m_table->model()->rowCount() == 0;
    m_hint->setVisible(isEmpty);
    if (!isEmpty)
        return;
    if (m_sheet.columnCount() < 2)
        m_hint->setContent(Icon::Compare, tr("Nothing to compare with yet"),
                           tr("Under Columns, add a cluster, a past release, a file or another connection."));
    else if (!m_bar->filter().text().isEmpty())
        m_hint->setContent(Icon::Filter, tr("No row matches the filter"),
                           m_bar->showing() == Showing::All ? tr("Press Esc in the filter to clear it.")
                                                            : tr("Choose All to look through every key."));
    else if (m_bar->showing() == Showing::NotCompared)
        m_hint->setContent(Icon::Check, tr("Every key is compared"), tr("Choose All to see every key."));
    else if (m_bar->showing() == Showing::Differences && !m_sheet.comparison().isFullyCompared())
        m_hint->setContent(Icon::Compare, tr("No differences found, but some secrets are not compared"),
                           whyNotCompared());
    else if (m_bar->showing() == Showing::Differences)
        m_hint->setContent(Icon::Check, tr("No unexplained differences"), tr("Choose All to see every key."));
    else if (m_bar->showing() == Showing::Missing)
        m_hint->setContent(Icon::Check, tr("No key is missing"), tr("Every column has every key."));
    else if (m_bar->showing() == Showing::Marked)
        m_hint->setContent(Icon::Note, tr("No key is marked"),
                           fill(tr("Select a key that is meant to differ, such as a host name, and press %1."),
                                shortcutText(Command::MarkKeys)));
    else
        m_hint->setContent(Icon::Namespace, tr("There are no keys yet"),
                           tr("Open the namespace in one environment to add some."));
}

void ComparePage::openLargeEditor()
{
    const auto cell = m_table->currentCell();
    if (!cell)
        return;
    m_bar->paneButton().setChecked(true);
    if (m_sheet.column(cell->column).isEditable())
        m_pane->beginEdit();
    else
        m_cells.explainReadOnly(cell->column);
}

bool ComparePage::supports(Command command) const
{
    using enum Command;
    switch (command) {
    case Undo:
    case Redo:
    case SelectAll:
    case Filter:
    case ChangedOnly:
    case AddColumn:
    case Export:
    case ExportReport:
    case Promote:
    case Rules:
    case AppOverview:
        return m_sheet.isReady();
    case Discard:
        return isModified();
    case TextView:
        return m_sheet.hasTextsBehindKeys();
    case PushLeft:
    case PushRight:
    case PreviousDifference:
    case NextDifference:
        return m_table->currentCell() || m_bar->textsButton().isChecked();
    default:
        return m_cells.supports(command);
    }
}

void ComparePage::run(Command command)
{
    if (runInTextField(command))
        return;
    commitEdits();
    m_notice->dismiss();
    using enum Command;
    switch (command) {
    case Undo:
        return m_editor.undo(m_table->currentColumn() < 0 ? nullptr : m_sheet.column(m_table->currentColumn()).draft());
    case Redo:
        return m_editor.redo();
    case Discard:
        return discard();
    case SelectAll:
        return m_table->selectColumn(m_table->currentColumn());
    case Filter:
        m_bar->filter().setFocus();
        return m_bar->filter().selectAll();
    case ChangedOnly:
        return m_bar->setShowing(m_bar->showing() == Showing::Differences ? Showing::All : Showing::Differences);
    case AddColumn:
        return m_columns.ask(ColumnKind::Namespace);
    case Export:
        return exportAs("csv");
    case ExportReport:
        return exportAs("html");
    case Promote:
        return promote();
    case Rules:
        return (new RulesDialog(m_workspace, *currentAddress(), currentKey(), this))->open();
    case AppOverview:
        emit overviewRequested();
        return;
    case PreviousDifference:
    case NextDifference:
        return goToDifference(command == NextDifference ? 1 : -1);
    case TextView:
        return m_bar->textsButton().toggle();
    case PushLeft:
    case PushRight:
        if (!m_isPaneLarge || !m_pane->isAncestorOf(focusWidget()))
            return m_cells.run(command);
        if (!m_pane->pushHunk(command == PushLeft ? -1 : 1))
            m_navigator.showStatus(tr("No lines to push that way."));
        return;
    default:
        return m_cells.run(command);
    }
}

void ComparePage::promote()
{
    const int index = m_table->currentColumn();
    const auto held = index < 0 ? m_sheet.allColumns().end()
                                : std::ranges::find(m_sheet.allColumns(), &m_sheet.column(index), &ColumnPtr::get);
    const ColumnPtr source = held == m_sheet.allColumns().end() ? nullptr : *held;
    if (source && source->spec().kind == ColumnKind::File)
        return m_notice->showMessage(Banner::Kind::Notice,
                                     fill(tr("A file cannot be promoted. Push its values across with %1 or %2."),
                                          shortcutText(Command::PushLeft), shortcutText(Command::PushRight)));
    PromotionRequest start{source ? source->spec().address : *currentAddress()};
    start.asOfRelease = source ? source->pastRelease() : std::nullopt;
    for (const std::size_t row : m_sheet.isByText() ? std::vector<std::size_t>() : m_table->selectedRows())
        start.options.keys.push_back(m_sheet.ownKey({row, m_table->currentColumn()}));
    (new PromoteDialog(m_workspace, m_navigator, std::move(start), window(),
                       source && source->otherStore() ? source : nullptr))
        ->open();
}

void ComparePage::discard()
{
    m_editor.discard();
    setFocus();
    m_notice->showMessage(Banner::Kind::Notice, tr("The changes to these namespaces were discarded."));
    m_notice->addButton(tr("Undo"), [this] { m_editor.undo(nullptr); });
}

void ComparePage::savePlan()
{
    if (Result<Change> change = m_workspace.change())
        m_navigator.savePlan(std::move(*change));
    else
        m_notice->showError(change.error().message);
}

void ComparePage::exportAs(const QString &suffix)
{
    const QString suggestion = toQString(m_sheet.home().app + '-' + m_sheet.home().name) + "-comparison." + suffix;
    askWhereToSave(this, tr("Export the comparison"), suggestion, [this](const QString &path) {
        whenDone(exportComparison(m_table->compareModel(), path), this, [this, path](const Result<> &written) {
            if (written)
                m_navigator.showStatus(fill(tr("Saved %1."), QFileInfo(path).fileName()));
            else
                m_notice->showError(written.error().message);
        });
    });
}

void ComparePage::goToDifference(int direction)
{
    const bool isByLine = m_pane->isVisible() && (m_sheet.isByText() || m_pane->isAncestorOf(focusWidget()));
    if (!(isByLine ? m_pane->goToDifference(direction) : m_table->goToDifference(direction)))
        m_navigator.showStatus(tr("No more differences."));
}

} // namespace leto
