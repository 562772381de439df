#include "app/desktop/shell/main_window.h"

#include "app/desktop/connections/account.h"
#include "app/desktop/connections/account_dialogs.h"
#include "app/desktop/connections/connection_banner.h"
#include "app/desktop/connections/connection_switcher.h"
#include "app/desktop/delivery/delivery_strip.h"
#include "app/desktop/page/command_actions.h"
#include "app/desktop/proposals/proposal_list.h"
#include "app/desktop/proposals/proposal_news.h"
#include "app/desktop/shell/dialogs.h"
#include "app/desktop/shell/menus.h"
#include "app/desktop/shell/notifier.h"
#include "app/desktop/shell/page_tabs.h"
#include "app/desktop/shell/start_view.h"
#include "app/desktop/shell/tab_navigator.h"
#include "app/desktop/shell/toast.h"
#include "app/desktop/shell/window_commands.h"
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

void takeFirstSize(QWidget &window)
{
    constexpr QSize Wanted(1280, 780);
    // The frame's size is not known before the window shows.
    constexpr QMargins Frame(10, 50, 10, 10);
    window.resize(Wanted.boundedTo(window.screen()->availableSize().shrunkBy(Frame)));
    if (window.size() != Wanted)
        window.setWindowState(Qt::WindowMaximized);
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

MainWindow::MainWindow(Account &account, SettingsFile &settings)
    : m_account(account), m_workspace(account.workspace()), m_settings(settings), m_actions(new CommandActions(this)),
      m_splitter(new QSplitter), m_connectionState(new ConnectionBanner(account)), m_banner(new Banner),
      m_stack(new QStackedWidget), m_tabs(new PageTabs(m_workspace))
{
    m_banner->setObjectName("windowBanner");
    QWidget *pages = stacked({m_connectionState, m_banner, m_stack});
    auto *delivery = new DeliveryStrip(m_workspace);
    pages->layout()->addWidget(delivery);
    auto *toast = new Toast(this);
    m_navigator = new TabNavigator(m_workspace, account.connections(), *m_actions, *m_tabs, *m_banner, *toast, this);
    connect(m_navigator, &TabNavigator::submitted, delivery, &DeliveryStrip::follow);
    connect(delivery, &DeliveryStrip::instancesRequested, m_navigator, &TabNavigator::openInstances);
    m_start = new StartView(m_workspace, account.connections(), *m_navigator, *m_actions);
    connect(m_start, &StartView::failed, m_banner, &Banner::showError);
    m_stack->addWidget(m_start);
    m_stack->addWidget(m_tabs);
    connect(&account.connections(), &Connections::notice, toast, &Toast::showMessage);
    connect(&account.connections(), &Connections::failed, m_banner, &Banner::showError);
    m_splitter->addWidget(makeSide());
    m_splitter->addWidget(pages);
    m_splitter->setStretchFactor(1, 1);
    m_splitter->setCollapsible(1, false);
    setCentralWidget(m_splitter);
    setAcceptDrops(true);

    fillMenuBar(*menuBar(), *m_actions, [this](Language language) {
        leave([this, language] {
            applyLanguage(language);
            emit languageChanged();
        });
    });
    const auto *commands = new WindowCommands(account, *m_actions, *m_tabs, *m_navigator, *m_sidebar, this);
    connect(commands, &WindowCommands::linkChosen, this, &MainWindow::linkChosen);
    passOnNews(*toast);
    if (!restoreGeometry(settings.settings().geometry))
        takeFirstSize(*this);
    if (!m_splitter->restoreState(settings.settings().splitter))
        m_splitter->setSizes({230, width() - 230});

    m_settingsPause.setSingleShot(true);
    m_settingsPause.setInterval(std::chrono::seconds(2));
    connect(&m_settingsPause, &QTimer::timeout, this, &MainWindow::saveSettings);
    connect(m_tabs, &PageTabs::frontChanged, this, &MainWindow::showFront);
    connect(&m_workspace, &Workspace::catalogChanged, this, [this] {
        m_connectionState->showState(m_tabs->count() > 0);
        if (!m_restored)
            whenRestored([] {});
    });
    showFront();
    whenRestored([this] {
        if (m_workspace.needsSignIn())
            askToSignIn(m_account, this);
    });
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

void MainWindow::openProposal(ProposalId id)
{
    if (m_restored)
        m_navigator->openProposal(id);
    else
        m_awaitedProposal = id;
}

void MainWindow::saveForExit()
{
    m_tabs->commitEdits();
    saveSettings();
}

void MainWindow::leave(const std::function<void()> &then)
{
    if (m_saving)
        return;
    saveForExit();
    m_saving = true;
    whenDone(m_workspace.saveDrafts(), this, [this, then](const Result<> &saved) { leaveUnlessLossy(saved, then); });
}

void MainWindow::showError(const QString &message)
{
    m_banner->showError(message);
}

void MainWindow::inheritUndo(const MainWindow &previous)
{
    std::vector<std::pair<TabKey, std::any>> histories;
    for (Page *page : previous.m_tabs->pages())
        histories.emplace_back(previous.m_tabs->keyOf(page), page->saveUndo());
    // A draft with no edits would be unloaded, and its steps lost, before a page of this window holds it.
    whenRestored([this, histories, held = m_workspace.liveDrafts()] {
        for (const auto &[key, history] : histories) {
            if (Page *page = m_tabs->find(key); page && history.has_value())
                page->restoreUndo(history);
        }
    });
}

void MainWindow::closeEvent(QCloseEvent *event)
{
    event->setAccepted(m_mayClose);
    if (m_mayClose)
        return;
    leave([this] {
        m_mayClose = true;
        close();
    });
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
        m_navigator->transfers().open(
            paths, node && node->kind() != TreeRow::Kind::App ? node->address() : m_tabs->currentAddress());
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
    auto *proposals = new ProposalList(m_workspace, *m_navigator);
    connect(proposals, &ProposalList::allRequested, m_actions->action(Command::Proposals), &QAction::trigger);
    m_sidebar->layout()->addWidget(proposals);
    const auto action = [this](Command command) { return m_actions->action(command); };
    using enum Command;
    return stacked({new ConnectionSwitcher(m_account,
                                           {action(Connections), action(Files), action(Administration), nullptr,
                                            action(ChangePassword), action(SignIn), action(SignOut)}),
                    m_sidebar});
}

void MainWindow::passOnNews(Toast &toast)
{
    m_news = new ProposalNews(m_workspace, m_settings.settings().session.told, this);
    auto *notifier = new Notifier(toast, this);
    connect(m_news, &ProposalNews::arrived, this, [this, notifier](const News &news) {
        notifier->tell(news.text, [this, news] { m_navigator->openNews(news); });
        m_settingsPause.start();
    });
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
    if (m_awaitedProposal)
        m_navigator->openProposal(*m_awaitedProposal);
}

void MainWindow::saveSettings()
{
    // A store that could not be opened keeps the tabs that it had.
    m_settings.save({saveGeometry(), m_splitter->saveState(), currentAppearance(),
                     m_restored ? Session{m_navigator->savedTabs(), m_sidebar->tree().openRows(), m_news->told()}
                                : m_settings.settings().session,
                     currentLanguage()});
}

void MainWindow::showFront()
{
    Page *page = m_tabs->currentPage();
    m_stack->setCurrentWidget(page ? static_cast<QWidget *>(m_tabs) : m_start);
    if (!page)
        m_start->setFocus();
    const QString store = m_account.connection().title();
    setWindowTitle((page ? page->title() + QStringLiteral(" — ") : QString()) + store);
    if (const auto address = m_tabs->currentAddress(); std::exchange(m_revealed, address) != address && address)
        m_sidebar->tree().reveal(*address);
    m_connectionState->showState(m_tabs->count() > 0);
    m_settingsPause.start();
}

void MainWindow::leaveUnlessLossy(const Result<> &draftsSaved, const std::function<void()> &then)
{
    m_saving = false;
    QStringList losses;
    if (!draftsSaved)
        losses += fill(tr("A draft cannot be saved. Release it or save it as a plan to keep it.\n%1"),
                       draftsSaved.error().message);
    for (const Page *page : m_tabs->pages()) {
        if (const QString loss = page->lossOnClose(); !loss.isEmpty())
            losses += page->title() + ": " + loss;
    }
    if (losses.isEmpty())
        then();
    else
        confirmLoss(this, tr("Close this window?"), losses.join("\n\n"), tr("Close anyway"), then);
}

} // namespace leto
