#include "app/desktop/history/history_page.h"

#include "app/desktop/history/history_model.h"
#include "app/desktop/history/history_table.h"
#include "app/desktop/history/reversal_request.h"
#include "app/desktop/look/banner.h"
#include "app/desktop/look/empty_state.h"
#include "app/desktop/look/environment.h"
#include "app/desktop/look/labels.h"
#include "app/desktop/look/layouts.h"
#include "app/desktop/look/progress.h"
#include "app/desktop/review/change_table.h"
#include "app/desktop/review/change_view.h"
#include "app/desktop/workspace/rights.h"
#include "core/compare/document_edits.h"
#include "core/document/document.h"
#include "core/model/change/compose.h"

#include <QApplication>
#include <QClipboard>
#include <QCompleter>
#include <QLineEdit>
#include <QMenu>
#include <QStackedWidget>
#include <QStringListModel>
#include <QToolButton>
#include <QtConcurrentRun>

namespace leto {
namespace {

/// Reads two releases, or the current one for nothing, and combines them off the window's thread.
template<typename Combine, typename Then>
void withReleases(Backend &backend, const std::string &namespaceId, std::optional<ReleaseNumber> first,
                  ReleaseNumber second, QObject *context, Combine combine, Then then)
{
    using Combined = std::invoke_result_t<Combine, NamespaceState, NamespaceState>;
    const auto work = [one = backend.read(namespaceId, first), other = backend.read(namespaceId, second),
                       combine]() -> Combined {
        LETO_TRY(a, one.result());
        LETO_TRY(b, other.result());
        return combine(a, b);
    };
    whenDone(QtConcurrent::run(work), context, std::move(then));
}

ShownChange shownChangeOf(ItemChangeSet set)
{
    Change change;
    change.sets.push_back(std::move(set));
    return ShownChange(std::move(change));
}

} // namespace

HistoryPage::HistoryPage(Workspace &workspace, Navigator &navigator, const Address &address,
                         const std::optional<std::string> &key, QWidget *parent)
    : Page(parent), m_workspace(workspace), m_navigator(navigator), m_address(address),
      m_releases(new HistoryModel(workspace.backend())), m_change(new ChangeModel), m_error(new Banner),
      m_progress(new ProgressIndicator), m_stack(new QStackedWidget), m_empty(new EmptyState),
      m_splitter(new QSplitter(Qt::Vertical)), m_list(new HistoryTable(*m_releases))
{
    stackIn(this, {makeHeader(), separatorLine(), m_error, m_stack, m_progress}, m_stack);
    m_splitter->setChildrenCollapsible(false);
    m_splitter->addWidget(m_list);
    m_splitter->addWidget(makeDiffPane());
    m_splitter->setSizes({2000, 3000});
    m_stack->addWidget(m_splitter);
    m_stack->addWidget(m_empty);
    // As the last children, the models outlive their views.
    m_releases->setParent(this);
    m_change->setParent(this);
    setFocusProxy(m_list);

    connect(m_releases, &HistoryModel::loaded, this, &HistoryPage::showListState);
    connect(m_releases, &HistoryModel::failed, this, [this](const QString &message) {
        m_progress->stop();
        m_error->showError(message);
        m_error->addButton(tr("Try again"), [this] { applyFilter(m_key); });
    });
    connect(m_list->selectionModel(), &QItemSelectionModel::selectionChanged, this, &HistoryPage::showSelection);
    connect(&workspace, &Workspace::catalogChanged, this, &HistoryPage::followCatalog);
    filterByKey(key);
    followCatalog();
}

QWidget *HistoryPage::makeHeader()
{
    m_badge = new EnvironmentBadge;
    auto *address = new ElidedLabel(toQString(m_address.toString()));
    address->setForegroundRole(QPalette::PlaceholderText);
    m_filter = new QLineEdit;
    m_filter->setObjectName("keyFilter");
    m_filter->setPlaceholderText(tr("Filter by key…"));
    m_filter->setAccessibleName(tr("Filter by key"));
    m_filter->setClearButtonEnabled(true);
    m_filter->addAction(iconOf(Icon::Filter), QLineEdit::LeadingPosition);
    m_filter->setFixedWidth(280);
    connect(m_filter, &QLineEdit::textEdited, this, &HistoryPage::offerKeys);
    connect(m_filter, &QLineEdit::textChanged, this,
            [this](const QString &text) { applyFilter(text.isEmpty() ? std::nullopt : std::optional(toUtf8(text))); });
    connect(m_filter, &QLineEdit::returnPressed, this, [this] {
        if (m_list->isVisible())
            m_list->setFocus();
    });

    auto *header = new QWidget;
    rowIn(header, {m_badge, headingLabel(tr("History")), address, m_filter}, address);
    return header;
}

QWidget *HistoryPage::makeDiffPane()
{
    m_caption = new ElidedLabel;
    m_caption->setObjectName("caption");
    auto *header = new QWidget;
    m_buttons = rowIn(header, {m_caption}, m_caption);
    m_rollBackTo = addButtonTo(*m_buttons, "rollBackTo", tr("Roll back &to this"), [this] { rollBackTo(m_shown->to); });
    m_rollBackBefore = addButtonTo(*m_buttons, "rollBackBefore", {}, [this] { run(Command::Rollback); });
    m_rollBackBefore->setIcon(iconOf(Icon::Rollback));
    m_buttons->insertWidget(1, makeChangeButton());
    m_diff = new ChangeView(*m_change);
    m_diff->follow(m_workspace);
    m_buttons->insertWidget(1, m_diff->makeTextButton());
    connect(m_diff, &ChangeView::currentEntryChanged, this, &Page::stateChanged);
    connect(m_diff, &ChangeView::secretsRead, this, &HistoryPage::dropPlainValues);
    auto *pane = new QWidget;
    stackIn(pane, {header, separatorLine(), m_diff}, m_diff);
    return pane;
}

/// For the change that the selected release was part of.
QWidget *HistoryPage::makeChangeButton()
{
    m_changeButton = new QPushButton;
    m_changeButton->setObjectName("change");
    auto *menu = new QMenu(m_changeButton);
    const auto add = [&](const char *name, const QString &text, const std::function<void(const std::string &id)> &act) {
        menu->addAction(text, this, [this, act] { act(selectedRelease().value_or(Release()).changeId); })
            ->setObjectName(name);
    };
    const auto revert = [this](const std::string &id, std::optional<Scope> scope) {
        reviewWhenComposed(m_workspace.backend().call(request::ComposeRevert{id, std::move(scope)}), m_navigator,
                           *m_progress, *m_error);
    };
    add("showChange", tr("Show the whole change"), [this](const std::string &id) { m_navigator.openActivity({}, id); });
    add("revertRelease", tr("Revert this release, and keep later ones…"),
        [=, this](const std::string &id) { revert(id, Scope::of(m_address)); });
    add("revertChange", tr("Revert the whole change…"), [=](const std::string &id) { revert(id, {}); });
    m_changeButton->setMenu(menu);
    return m_changeButton;
}

/// Marking a key seals its earlier values in the store, so they are read again.
void HistoryPage::dropPlainValues(const std::vector<std::string> &secretKeys)
{
    if (m_key && m_releases->hasPlainValues() && std::ranges::count(secretKeys, *m_key) > 0)
        applyFilter(m_key);
    else if (m_change->hasHidden(m_address))
        showSelection();
}

void HistoryPage::addButton(QPushButton *button)
{
    m_buttons->insertWidget(2, button);
}

void HistoryPage::followCatalog()
{
    const Catalog &catalog = m_workspace.catalog();
    m_badge->setEnvironment(m_address.env, catalog.isProtected(m_address.env));
    const NamespaceInfo *info = catalog.find(m_address);
    if (!info)
        info = catalog.findById(m_info.id);
    const NamespaceInfo before = std::exchange(m_info, info ? *info : NamespaceInfo());
    // With no diff on show, nothing would tell that the key has become secret.
    if (m_info.id != before.id || (m_key && !m_shown && m_info.revision != before.revision))
        applyFilter(m_key);
    else if (m_info.release != before.release)
        m_releases->catchUp();
    else if (m_info.id.empty())
        showListState();
    updateButtons();
}

void HistoryPage::filterByKey(const std::optional<std::string> &key)
{
    const QSignalBlocker blocker(m_filter);
    m_filter->setText(toQString(key.value_or("")));
    applyFilter(key);
}

void HistoryPage::applyFilter(const std::optional<std::string> &key)
{
    m_key = key;
    m_error->dismiss();
    m_list->setColumnHidden(HistoryModel::ValueColumn, !key);
    m_releases->setQuery(m_info.id, key);
    showSelection();
    if (!m_info.id.empty())
        m_progress->start(tr("Reading the history…"));
}

void HistoryPage::offerKeys()
{
    if (m_filter->completer() || m_info.id.empty())
        return;
    auto *completer = new QCompleter(m_filter);
    completer->setFilterMode(Qt::MatchContains);
    completer->setCaseSensitivity(Qt::CaseInsensitive);
    m_filter->setCompleter(completer);
    const auto list = [reply = m_workspace.backend().read(m_info.id)] {
        QStringList keys;
        const Result<NamespaceState> state = reply.result();
        for (const Row &row : state ? keysOf(*state) : Snapshot())
            keys.append(toQString(row.item->key));
        return keys;
    };
    whenDone(QtConcurrent::run(list), completer,
             [completer](const QStringList &keys) { completer->setModel(new QStringListModel(keys, completer)); });
}

void HistoryPage::showListState()
{
    m_progress->stop();
    const bool isEmpty = m_releases->rowCount() == 0;
    if (!m_workspace.hasCatalog())
        return;
    if (m_info.id.empty())
        m_empty->setContent(Icon::History, tr("No such namespace"), tr("Its history starts with its first release."));
    else if (m_key)
        m_empty->setContent(Icon::Filter, fill(tr("No release changed %1"), inQuotes(*m_key)),
                            tr("The filter takes a whole key, in its exact case. Clear it to see every release."));
    else
        m_empty->setContent(
            Icon::History, tr("No releases yet"),
            fill(tr("Edit the namespace, then press %1 to review and release."), shortcutText(Command::Review)));
    m_stack->setCurrentWidget(isEmpty ? static_cast<QWidget *>(m_empty) : m_splitter);
    // selectRow() heeds the Shift key, which is still down after the shortcut that opened the page.
    if (!isEmpty && !m_list->selectionModel()->hasSelection())
        m_list->selectionModel()->setCurrentIndex(m_releases->index(0, 0),
                                                  QItemSelectionModel::ClearAndSelect | QItemSelectionModel::Rows);
}

std::optional<HistoryPage::Span> HistoryPage::selectedSpan() const
{
    const QItemSelection selection = m_list->selectionModel()->selection();
    if (selection.isEmpty())
        return std::nullopt;
    const int newest = std::ranges::min(selection, {}, &QItemSelectionRange::top).top();
    const int oldest = std::ranges::max(selection, {}, &QItemSelectionRange::bottom).bottom();
    const ReleaseNumber to = m_releases->recordAt(newest).release.number;
    return newest == oldest ? Span{to - 1, to, true} : Span{m_releases->recordAt(oldest).release.number, to, false};
}

std::optional<Release> HistoryPage::selectedRelease() const
{
    if (!m_shown || !m_shown->isOneRelease)
        return std::nullopt;
    return m_releases->recordAt(m_list->selectionModel()->selection().front().top()).release;
}

void HistoryPage::showSelection()
{
    m_shown = selectedSpan();
    const int request = ++m_diffRequest;
    updateButtons();
    if (!m_shown) {
        m_caption->clear();
        return showDiff({});
    }
    const auto show = [this, request](Result<ShownChange> change) {
        if (request != m_diffRequest)
            return;
        if (!change)
            m_error->showError(change.error().message);
        else if (m_shown && m_shown->isOneRelease)
            m_shown->from = change->change().sets.front().baseRelease; // A portal's numbers have gaps.
        showDiff(change ? std::move(*change) : ShownChange());
    };
    m_progress->start(tr("Reading the diff…"), [this] { m_list->clearSelection(); });
    if (const std::optional<Release> release = selectedRelease()) {
        m_caption->setText(
            fill(release->emergency.empty() ? tr("Release %1, by %2 on %3") : tr("Emergency release %1, by %2 on %3"),
                 release->number, HistoryModel::authorsOf(*release), absoluteTime(release->time)));
        const auto split = [reply =
                                m_workspace.backend().changesOf(m_info.id, release->number)]() -> Result<ShownChange> {
            LETO_TRY(set, reply.result());
            return shownChangeOf(std::move(set));
        };
        return whenDone(QtConcurrent::run(split), this, show);
    }
    m_caption->setText(fill(tr("From release %1 to release %2"), m_shown->from, m_shown->to));
    const auto between = [](const NamespaceState &from, const NamespaceState &to) -> Result<ShownChange> {
        ItemChangeSet set = editOf(from.info, diff(from.items, to.items));
        set.baseRelease = from.release.number;
        return shownChangeOf(std::move(set));
    };
    withReleases(m_workspace.backend(), m_info.id, m_shown->from, m_shown->to, this, between, show);
}

void HistoryPage::showDiff(ShownChange change)
{
    m_progress->stop();
    m_change->setChange(std::move(change), {});
    if (const auto entry = m_key ? m_change->find(m_address, *m_key) : std::nullopt)
        m_diff->showEntry(*entry);
    emit stateChanged();
}

void HistoryPage::updateButtons()
{
    if (!m_shown || m_shown->isOneRelease)
        m_rollBackBefore->setText(m_key ? tr("Roll the key back to &before this") : tr("Roll back to &before this"));
    else
        m_rollBackBefore->setText(
            fill(m_key ? tr("Roll the key &back to release %1") : tr("Roll &back to release %1"), m_shown->from));
    m_rollBackTo->setText(m_key ? tr("Roll the key back &to this") : tr("Roll back &to this"));
    const std::optional<Release> release = selectedRelease();
    m_changeButton->setVisible(release && whyNot(m_workspace, Feature::Activity).isEmpty());
    m_changeButton->setText(fill(tr("Change %1"), shortChangeId(release ? release->changeId : "")));
    m_rollBackBefore->setEnabled(supports(Command::Rollback));
    m_rollBackTo->setVisible(!m_shown || m_shown->isOneRelease);
    m_rollBackTo->setEnabled(supports(Command::Rollback) && m_shown->to < m_info.release);
    emit stateChanged();
}

void HistoryPage::rollBackTo(ReleaseNumber release)
{
    const int request = ++m_rollbackRequest;
    m_error->dismiss();
    m_progress->start(tr("Preparing the rollback…"), [this] { ++m_rollbackRequest; });
    // The releases that a key's history hides must stay.
    const auto compute = [catalog =
                              Catalog{.storeId = m_workspace.catalog().storeId, .user = m_workspace.catalog().user},
                          key = m_key](const NamespaceState &current, const NamespaceState &earlier) -> Result<Change> {
        return key ? rollbackByKey(catalog, current, earlier, {&*key, 1}) : rollbackOf(catalog, current, earlier);
    };
    withReleases(m_workspace.backend(), m_info.id, {}, release, this, compute,
                 [this, request, release](Result<Change> change) {
                     if (request != m_rollbackRequest)
                         return;
                     m_progress->stop();
                     if (!change)
                         m_error->showError(change.error().message);
                     else if (change->sets.front().entries.empty())
                         m_error->showMessage(Banner::Kind::Notice,
                                              fill(m_key ? tr("The key is already as it was in release %1.")
                                                         : tr("The namespace already matches release %1."),
                                                   release));
                     else
                         m_navigator.reviewChange(std::move(*change), {});
                 });
}

QString HistoryPage::title() const
{
    return fill(tr("History: %1"), m_address.toShortString());
}

std::optional<std::string> HistoryPage::currentKey() const
{
    return m_diff->table().hasFocus() && m_diff->currentKey() ? m_diff->currentKey() : m_key;
}

QVariantMap HistoryPage::saveState() const
{
    QVariantList widths;
    for (int column = 0; column < HistoryModel::ColumnCount; ++column)
        widths.append(m_list->columnWidth(column));
    const QList<int> sizes = m_splitter->sizes();
    return {{"widths", widths}, {"heights", QVariantList(sizes.begin(), sizes.end())}};
}

void HistoryPage::restoreState(const QVariantMap &state)
{
    for (int column = 0; const QVariant &width : state.value("widths").toList()) {
        if (width.toInt() > 0)
            m_list->setColumnWidth(column, width.toInt());
        ++column;
    }
    const QVariantList heights = state.value("heights").toList();
    if (heights.value(0).toInt() > 0 && heights.value(1).toInt() > 0)
        m_splitter->setSizes({heights[0].toInt(), heights[1].toInt()});
}

bool HistoryPage::supports(Command command) const
{
    if (command == Command::Rollback)
        return m_shown && !m_info.deleted;
    return command == Command::Filter || m_diff->supports(command);
}

void HistoryPage::run(Command command)
{
    if (command == Command::Rollback) {
        rollBackTo(m_shown->from);
    } else if (command == Command::Filter) {
        m_filter->setFocus();
        m_filter->selectAll();
    } else if (command == Command::Copy && m_list->hasFocus()) {
        QApplication::clipboard()->setText(m_list->currentIndex().data().toString());
    } else {
        m_diff->run(command);
    }
}

} // namespace leto
