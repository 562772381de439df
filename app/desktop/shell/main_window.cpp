#include "app/desktop/shell/main_window.h"

#include "app/desktop/compare/environments_dialog.h"
#include "app/desktop/history/history_page.h"
#include "app/desktop/look/banner.h"
#include "app/desktop/page/command_actions.h"
#include "app/desktop/shell/connection_label.h"
#include "app/desktop/shell/dialogs.h"
#include "app/desktop/shell/menus.h"
#include "app/desktop/shell/page_tabs.h"
#include "app/desktop/shell/start_view.h"
#include "app/desktop/shell/tab_navigator.h"
#include "app/desktop/shell/toast.h"
#include "app/desktop/tree/sidebar.h"
#include "app/desktop/workspace/workspace.h"

#include <QBoxLayout>
#include <QCloseEvent>
#include <QMimeData>
#include <QScreen>
#include <QSplitter>

namespace leto {
namespace {

QStringList localFilesOf(const QMimeData &data)
{
    QStringList paths;
    for (const QUrl &url : data.urls()) {
        if (url.isLocalFile())
            paths += url.toLocalFile();
    }
    return paths;
}

QWidget *stacked(std::initializer_list<QWidget *> widgets)
{
    auto *column = new QWidget;
    auto *layout = new QVBoxLayout(column);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    for (QWidget *widget : widgets)
        layout->addWidget(widget, int(widget == *std::rbegin(widgets)));
    return column;
}

} // namespace

MainWindow::MainWindow(Workspace &workspace, SettingsFile &settings)
    : m_workspace(workspace), m_settings(settings), m_actions(new CommandActions(this)), m_splitter(new QSplitter),
      m_storeError(new Banner), m_stack(new QStackedWidget), m_tabs(new PageTabs(workspace))
{
    auto *banner = new Banner;
    banner->setObjectName("windowBanner");
    m_storeError->setClosable(false);
    QWidget *pages = stacked({m_storeError, banner, m_stack});
    auto *toast = new Toast(this);
    m_navigator = new TabNavigator(workspace, *m_tabs, *banner, *toast, this);
    m_start = new StartView(workspace, *m_navigator, *m_actions);
    connect(m_start, &StartView::failed, banner, &Banner::showError);
    m_stack->addWidget(m_start);
    m_stack->addWidget(m_tabs);
    m_splitter->addWidget(makeSide());
    m_splitter->addWidget(pages);
    m_splitter->setStretchFactor(1, 1);
    m_splitter->setCollapsible(1, false);
    setCentralWidget(m_splitter);
    setAcceptDrops(true);

    fillMenuBar(*menuBar(), *m_actions);
    bindFileCommands();
    bindCompareCommands();
    bindOtherCommands();
    if (!restoreGeometry(settings.settings().geometry))
        resize(QSize(1280, 780).boundedTo(screen()->availableSize()));
    if (!m_splitter->restoreState(settings.settings().splitter))
        m_splitter->setSizes({230, width() - 230});

    m_settingsPause.setSingleShot(true);
    m_settingsPause.setInterval(std::chrono::seconds(2));
    connect(&m_settingsPause, &QTimer::timeout, this, &MainWindow::saveSettings);
    connect(m_tabs, &PageTabs::frontChanged, this, &MainWindow::showFront);
    connect(&workspace, &Workspace::draftsChanged, m_actions, &CommandActions::refresh);
    connect(&workspace, &Workspace::catalogChanged, this, [this] {
        m_actions->refresh();
        showStoreError();
        if (!m_restored)
            whenRestored([] {});
    });
    showFront();
    whenRestored([] {});
}

MainWindow::~MainWindow()
{
    // Pages hold the navigator, and must not report to a window that is half gone.
    m_tabs->disconnect();
    delete centralWidget();
}

void MainWindow::openNamespace(const Address &address)
{
    whenRestored([this, address] { m_navigator->openNamespace(address, {}); });
}

void MainWindow::openPlan(const QString &path)
{
    whenRestored([this, path] { m_navigator->openPlan(path); });
}

void MainWindow::saveForExit()
{
    m_tabs->commitEdits();
    saveSettings();
}

void MainWindow::closeEvent(QCloseEvent *event)
{
    event->setAccepted(m_closing == Closing::Agreed);
    if (m_closing != Closing::No)
        return;
    saveForExit();
    m_closing = Closing::Saving;
    whenDone(m_workspace.saveDrafts(), this, [this](const Result<> &saved) { closeUnlessLossy(saved); });
}

void MainWindow::changeEvent(QEvent *event)
{
    // Drafts of other windows are not announced, so look for them when the user comes back.
    if (event->type() == QEvent::ActivationChange && isActiveWindow() && m_restored)
        m_workspace.refresh();
    QMainWindow::changeEvent(event);
}

void MainWindow::dragEnterEvent(QDragEnterEvent *event)
{
    if (localFilesOf(*event->mimeData()).isEmpty())
        return;
    // A file manager deletes the file after a move.
    event->setDropAction(Qt::CopyAction);
    event->accept();
}

void MainWindow::dropEvent(QDropEvent *event)
{
    event->setDropAction(Qt::CopyAction);
    event->accept();
    m_tabs->commitEdits();
    const NamespaceTree &tree = m_sidebar->tree();
    const auto node = tree.nodeAt(tree.viewport()->mapFrom(this, event->position().toPoint()));
    const QStringList paths = localFilesOf(*event->mimeData());
    if (node && node->kind() == TreeRow::Kind::Namespace && paths.size() == 1)
        m_navigator->importFile(node->address(), paths.front());
    else
        m_navigator->transfers().open(paths,
                                      node && node->kind() != TreeRow::Kind::App ? node->address() : currentAddress());
}

QWidget *MainWindow::makeSide()
{
    m_sidebar = new Sidebar(m_workspace, *m_navigator);
    Transfers *transfers = &m_navigator->transfers();
    connect(m_sidebar, &Sidebar::namespaceChosen, m_navigator, &TabNavigator::openNamespaceById);
    connect(m_sidebar, &Sidebar::importFolderRequested, transfers, &Transfers::importFolder);
    connect(m_sidebar, &Sidebar::exportRequested, transfers, &Transfers::exportScope);
    connect(m_sidebar, &Sidebar::compareRequested, m_navigator, &TabNavigator::openComparison);
    connect(m_sidebar, &Sidebar::overviewRequested, m_navigator, &TabNavigator::openOverview);
    connect(m_sidebar, &Sidebar::promoteRequested, this, [this](const Address &source, bool wholeApp) {
        m_navigator->promote({.source = source, .wholeApp = wholeApp});
    });
    connect(m_sidebar, &Sidebar::orderRequested, m_actions->action(Command::OrderEnvironments), &QAction::trigger);
    return stacked({new ConnectionLabel(m_workspace.backend().location()), m_sidebar});
}

void MainWindow::bindFileCommands()
{
    using enum Command;
    Transfers *transfers = &m_navigator->transfers();
    const auto hasStore = [this] { return m_workspace.hasCatalog() && !m_workspace.catalogError(); };
    const auto near = [this] {
        m_tabs->commitEdits();
        return currentAddress();
    };
    m_actions->setFallback(
        NewNamespace, [=, this] { m_sidebar->create(TreeRow::Kind::Namespace, near().value_or(Address())); }, hasStore);
    m_actions->setFallback(Open, [=] { transfers->open(near()); });
    m_actions->setFallback(
        ImportFile, [=] { transfers->open(near()); }, hasStore);
    m_actions->setFallback(
        ImportFolder, [=] { transfers->importFolderNear(near()); }, hasStore);
    m_actions->setFallback(
        Export, [=] { transfers->exportScope(Scope::of(*near())); }, [this] { return currentAddress().has_value(); });
    m_actions->setFallback(
        SavePlan, [this] { m_navigator->saveDraftsAsPlan(); }, hasStore);
    m_actions->setFallback(
        Review, [this] { m_navigator->reviewDrafts(); }, hasStore);
    m_actions->setFallback(Quit, [this] { close(); });
}

void MainWindow::bindCompareCommands()
{
    using enum Command;
    const auto isCompared = [this] {
        const auto address = currentAddress();
        return address && !m_workspace.catalog().within({{address->app, "*", address->cluster, address->name}}).empty();
    };
    m_actions->setFallback(
        Compare, [this] { m_navigator->openComparison(*currentAddress()); }, isCompared);
    m_actions->setFallback(
        AppOverview, [this] { m_navigator->openOverview(currentAddress()->app); }, isCompared);
    const auto promote = [this] {
        const auto *history = qobject_cast<HistoryPage *>(m_tabs->currentPage());
        const auto release = history ? history->selectedRelease() : std::nullopt;
        m_navigator->promote(
            {.source = *currentAddress(), .release = release ? std::optional(release->number) : std::nullopt});
    };
    m_actions->setFallback(Promote, promote, isCompared);
    m_actions->setFallback(
        OrderEnvironments, [this] { (new EnvironmentsDialog(m_workspace, this))->open(); },
        [this] { return m_workspace.catalog().environments.size() > 1; });
}

void MainWindow::bindOtherCommands()
{
    using enum Command;
    const auto hasTabs = [this] { return m_tabs->count() > 0; };
    m_actions->setFallback(
        CloseTab, [this] { m_tabs->requestClose(m_tabs->currentPage()); }, hasTabs);
    m_actions->setFallback(
        NextTab, [this] { m_tabs->step(1); }, hasTabs);
    m_actions->setFallback(
        PreviousTab, [this] { m_tabs->step(-1); }, hasTabs);
    m_actions->setFallback(Filter, [this] { m_sidebar->setFocus(); });
    m_actions->setFallback(GoTo, [this] {
        if (const auto *open = findChild<Palette *>(); !open || open->isHidden())
            new Palette(paletteChoices(m_workspace, *m_navigator, *m_actions), this);
    });
    m_actions->setFallback(
        History, [this] { m_navigator->openHistory(*currentAddress(), m_tabs->currentPage()->currentKey()); },
        [this] { return currentAddress() && m_workspace.catalog().find(*currentAddress()); });
    QAction *showDeleted = m_actions->action(ShowDeleted);
    showDeleted->setCheckable(true);
    m_actions->setFallback(ShowDeleted,
                           [this, showDeleted] { m_sidebar->tree().setShowsDeleted(showDeleted->isChecked()); });
    m_actions->setFallback(Shortcuts, [this] { showShortcutSheet(this); });
    m_actions->setFallback(About, [this] { showAbout(this, m_workspace.backend().location()); });
}

void MainWindow::whenRestored(std::function<void()> then)
{
    m_workspace.whenSettled(this, [this, then = std::move(then)] {
        restoreSession();
        then();
    });
}

void MainWindow::restoreSession()
{
    if (m_restored || !m_workspace.hasCatalog() || m_workspace.catalogError())
        return;
    m_restored = true;
    const Session &session = m_settings.settings().session;
    m_sidebar->tree().setOpenRows(session.openTreeRows);
    m_navigator->restoreTabs(session.tabs);
}

void MainWindow::saveSettings()
{
    // A store that could not be opened keeps the tabs that it had.
    m_settings.save(
        {saveGeometry(), m_splitter->saveState(), currentAppearance(),
         m_restored ? Session{m_navigator->savedTabs(), m_sidebar->tree().openRows()} : m_settings.settings().session,
         currentLanguage()});
}

void MainWindow::showFront()
{
    Page *page = m_tabs->currentPage();
    m_actions->setPage(page);
    m_stack->setCurrentWidget(page ? static_cast<QWidget *>(m_tabs) : m_start);
    if (!page)
        m_start->setFocus();
    const QString store = ConnectionLabel::nameOf(m_workspace.backend().location());
    setWindowTitle((page ? page->title() + QStringLiteral(" — ") : QString()) + store);
    if (const auto address = currentAddress(); std::exchange(m_revealed, address) != address && address)
        m_sidebar->tree().reveal(*address);
    showStoreError();
    m_settingsPause.start();
}

void MainWindow::showStoreError()
{
    const auto &error = m_workspace.catalogError();
    if (!error || m_tabs->count() == 0) {
        m_storeError->dismiss();
    } else if (m_storeError->text() != error->message) {
        m_storeError->showError(error->message);
        m_storeError->addButton(tr("Try again"), [this] { m_workspace.refresh(); });
    }
}

void MainWindow::closeUnlessLossy(const Result<> &draftsSaved)
{
    m_closing = Closing::No;
    QStringList losses;
    if (!draftsSaved)
        losses += fill(tr("A draft cannot be saved. Release it or save it as a plan to keep it.\n%1"),
                       draftsSaved.error().message);
    for (const Page *page : m_tabs->pages()) {
        if (const QString loss = page->lossOnClose(); !loss.isEmpty())
            losses += page->title() + ": " + loss;
    }
    const auto closeNow = [this] {
        m_closing = Closing::Agreed;
        close();
    };
    if (losses.isEmpty())
        closeNow();
    else
        confirmLoss(this, tr("Quit Leto?"), losses.join("\n\n"), tr("Quit anyway"), closeNow);
}

std::optional<Address> MainWindow::currentAddress() const
{
    return m_tabs->currentPage() ? m_tabs->currentPage()->currentAddress() : std::nullopt;
}

} // namespace leto
