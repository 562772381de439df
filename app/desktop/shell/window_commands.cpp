#include "app/desktop/shell/window_commands.h"

#include "app/desktop/compare/environments_dialog.h"
#include "app/desktop/connections/account.h"
#include "app/desktop/connections/account_dialogs.h"
#include "app/desktop/connections/connection_manager.h"
#include "app/desktop/connections/layout_dialog.h"
#include "app/desktop/editor/rules_dialog.h"
#include "app/desktop/history/history_page.h"
#include "app/desktop/history/rollback_dialog.h"
#include "app/desktop/look/icons.h"
#include "app/desktop/page/command_actions.h"
#include "app/desktop/review/review_page.h"
#include "app/desktop/shell/dialogs.h"
#include "app/desktop/shell/menus.h"
#include "app/desktop/shell/page_tabs.h"
#include "app/desktop/shell/tab_navigator.h"
#include "app/desktop/transfer/move_in_dialog.h"
#include "app/desktop/tree/sidebar.h"
#include "app/desktop/workspace/workspace.h"

#include <QMainWindow>

namespace leto {

constexpr std::nullptr_t Always = nullptr;

WindowCommands::WindowCommands(Account &account, CommandActions &actions, PageTabs &tabs, TabNavigator &navigator,
                               Sidebar &sidebar, QMainWindow *window)
    : QObject(window), m_account(account), m_workspace(account.workspace()), m_actions(actions), m_tabs(tabs),
      m_navigator(navigator), m_sidebar(sidebar), m_window(window)
{
    bindFileCommands();
    bindCompareCommands();
    bindTeamCommands();
    bindNamespaceCommands();
    bindOtherCommands();
    barCommands();
    connect(&tabs, &PageTabs::frontChanged, this, [this] {
        m_actions.setPage(m_tabs.currentPage());
        barCommands();
    });
    const auto reconsider = [this] {
        barCommands();
        m_actions.refresh();
    };
    connect(&m_workspace, &Workspace::catalogChanged, this, reconsider);
    connect(&account, &Account::userRead, this, reconsider);
    connect(&m_workspace, &Workspace::draftsChanged, &actions, &CommandActions::refresh);
    actions.refresh();
}

void WindowCommands::bind(Command command, std::function<bool()> isPossible, std::function<void()> run)
{
    m_actions.setFallback(command, std::move(run), std::move(isPossible));
}

void WindowCommands::bindFileCommands()
{
    using enum Command;
    Transfers *transfers = &m_navigator.transfers();
    const auto hasStore = [this] { return m_workspace.hasCatalog() && !m_workspace.catalogError(); };
    const auto near = [this] {
        m_tabs.commitEdits();
        return m_tabs.currentAddress();
    };
    bind(NewNamespace, hasStore, [=, this] { m_sidebar.create(TreeRow::Kind::Namespace, near().value_or(Address())); });
    bind(Open, Always, [=] { transfers->open(near()); });
    bind(ImportFile, hasStore, [=] { transfers->open(near()); });
    bind(ImportFolder, hasStore, [=] { transfers->importFolderNear(near()); });
    bind(SavePlan, hasStore, [this] { m_navigator.saveDraftsAsPlan(); });
    bind(Review, hasStore, [this] { m_navigator.reviewDrafts(); });
    bind(SearchEverywhere, hasStore, [this] { m_navigator.openSearch(); });
    bind(Activity, hasStore, [this] { m_navigator.openActivity({}, {}); });
    bind(Across, hasStore, [=, this] {
        std::vector<Scope> scopes = m_sidebar.selectedScopes();
        if (const std::optional<Address> address = near(); scopes.size() < 2)
            scopes = address ? std::vector<Scope>{{{"*", address->env, address->cluster, address->name}}}
                             : std::vector<Scope>();
        m_navigator.openAcross(scopes, {});
    });
    bind(RollBackToTime, hasStore, [=, this] {
        const std::optional<Address> address = near();
        (new RollbackDialog(m_workspace, m_navigator, address ? Scope{{address->app, address->env}} : Scope(), {},
                            m_window))
            ->open();
    });
    bind(RulesForAll, hasStore, [this] { (new RulesDialog(m_workspace, {"*", "*", "*", "*"}, {}, m_window))->open(); });
    bind(ImportApollo, hasStore, [=] { transfers->importFromApollo(); });
    bind(Quit, Always, [this] { m_window->close(); });
}

void WindowCommands::bindCompareCommands()
{
    using enum Command;
    const auto isCompared = [this] {
        const auto address = m_tabs.currentAddress();
        return address && !m_workspace.catalog().within({{address->app, "*", address->cluster, address->name}}).empty();
    };
    bind(Compare, isCompared, [this] { m_navigator.openComparison(*m_tabs.currentAddress()); });
    bind(AppOverview, isCompared, [this] { m_navigator.openOverview(m_tabs.currentAddress()->app); });
    const auto promote = [this] {
        const auto *history = qobject_cast<HistoryPage *>(m_tabs.currentPage());
        const auto release = history ? history->selectedRelease() : std::nullopt;
        m_navigator.promote(
            {.source = *m_tabs.currentAddress(), .release = release ? std::optional(release->number) : std::nullopt});
    };
    bind(Promote, isCompared, promote);
    const auto hasSeveral = [this] { return m_workspace.catalog().environments.size() > 1; };
    bind(OrderEnvironments, hasSeveral, [this] { (new EnvironmentsDialog(m_workspace, m_window))->open(); });
}

void WindowCommands::bindTeamCommands()
{
    using enum Command;
    const auto isSignedIn = [this] {
        return m_account.canSignIn() && m_workspace.hasCatalog() && !m_workspace.needsSignIn();
    };
    const auto hasCatalog = [this] { return m_workspace.hasCatalog(); };
    bind(Connections, Always, [this] {
        (new ConnectionManager(m_account.connections(), m_workspace.backend().location(), m_window))->open();
    });
    const auto keepsFiles = [this] { return m_account.connection().isGit() || m_account.connection().isNacos(); };
    bind(Files, keepsFiles, [this] {
        const auto use = [&connections = m_account.connections(),
                          before = m_account.connection()](const ConnectionSpec &chosen) {
            if (chosen.location != before.location)
                connections.replace(before, chosen);
        };
        (new LayoutDialog(m_workspace.backend(), m_account.connection(), tr("Use this layout"), use, m_window))->open();
    });
    bind(MoveIn, hasCatalog,
         [this] { (new MoveInDialog(m_workspace, m_account.connections(), m_navigator, m_window))->open(); });
    const auto isSignedOut = [=, this] { return m_account.canSignIn() && !isSignedIn(); };
    bind(SignIn, isSignedOut, [this] { askToSignIn(m_account, m_window); });
    bind(SignOut, isSignedIn, [this] { m_account.signOut(); });
    bind(ChangePassword, isSignedIn, [this] { askForNewPassword(m_workspace, m_workspace.catalog().user, m_window); });
    bind(Proposals, hasCatalog, [this] { m_navigator.openAllProposals(); });
    bind(Administration, hasCatalog, [this] { m_navigator.openAdministration(); });
}

void WindowCommands::bindNamespaceCommands()
{
    using enum Command;
    const auto isStored = [this] {
        return m_tabs.currentAddress() && m_workspace.catalog().find(*m_tabs.currentAddress());
    };
    bind(History, isStored, [this] { m_navigator.openHistory(*m_tabs.currentAddress(), {}); });
    bind(Gray, isStored, [this] { m_navigator.openGray(*m_tabs.currentAddress()); });
    bind(Instances, isStored, [this] { m_navigator.openInstances(*m_tabs.currentAddress()); });
    bind(MakePublic, isStored, [this] { m_sidebar.reviewSharing(*m_tabs.currentAddress()); });
    const auto editRules = [this] {
        (new RulesDialog(m_workspace, *m_tabs.currentAddress(), m_tabs.currentPage()->currentKey(), m_window))->open();
    };
    const auto hasAddress = [this] { return m_tabs.currentAddress().has_value(); };
    bind(Rules, hasAddress, editRules);
    const auto hasNamespaces = [this] { return m_tabs.currentAddress() || !m_workspace.catalog().namespaces.empty(); };
    bind(Export, hasNamespaces, [this] {
        m_tabs.commitEdits();
        m_navigator.transfers().exportScope(m_tabs.currentAddress() ? Scope::of(*m_tabs.currentAddress()) : Scope());
    });
    bind(LinkPublic, Always, [this] { m_sidebar.overridePublic(m_tabs.currentAddress().value_or(Address())); });
    const auto sendDrafts = [this] {
        m_navigator.reviewDrafts();
        m_workspace.whenSettled(this, [this] {
            if (Page *review = m_tabs.currentPage(); review && review->supports(SendToGray))
                review->run(SendToGray);
        });
    };
    // A review that cannot send its own change must not send the drafts instead.
    const auto canSend = [this] {
        return !m_workspace.openDrafts().empty() && !qobject_cast<ReviewPage *>(m_tabs.currentPage());
    };
    bind(SendToGray, canSend, sendDrafts);
}

void WindowCommands::barCommands()
{
    static constexpr std::array<std::pair<Command, Feature>, 22> Needs{{
        {Command::Activity, Feature::Activity},       {Command::RollBackToTime, Feature::Activity},
        {Command::RulesForAll, Feature::Rules},       {Command::ImportApollo, Feature::Proposals},
        {Command::ChangePassword, Feature::Accounts}, {Command::MoveUp, Feature::Ordering},
        {Command::MoveDown, Feature::Ordering},       {Command::MarkSecret, Feature::Secrets},
        {Command::Reveal, Feature::Secrets},          {Command::Rules, Feature::Rules},
        {Command::SearchEverywhere, Feature::Search}, {Command::ShowDeleted, Feature::Undeletion},
        {Command::History, Feature::History},         {Command::Rollback, Feature::History},
        {Command::Proposals, Feature::Proposals},     {Command::Gray, Feature::Gray},
        {Command::Instances, Feature::Instances},     {Command::Administration, Feature::Accounts},
        {Command::Propose, Feature::Proposing},       {Command::SendToGray, Feature::Gray},
        {Command::MarkKeys, Feature::Marks},          {Command::OrderEnvironments, Feature::Environments},
    }};
    // They can change with the credential.
    const Capabilities capabilities = m_workspace.backend().capabilities();
    for (const auto &[command, feature] : Needs)
        m_actions.bar(command, capabilities.whyNot(feature));
    if (!m_account.whyNoPassword().isEmpty())
        m_actions.bar(Command::ChangePassword, m_account.whyNoPassword());
    const std::optional<Address> address = m_tabs.currentAddress();
    m_actions.bar(Command::MakePublic,
                  address ? m_sidebar.whyNotShare(*address) : capabilities.whyNot(Feature::Sharing));
    m_actions.bar(Command::LinkPublic, m_sidebar.whyNotOverride());
}

void WindowCommands::showPalette()
{
    auto *palette = new Palette(paletteChoices(m_workspace, m_navigator, m_actions, *m_window->menuBar()), m_window);
    palette->setReader([this](const QString &text) -> std::optional<Palette::Choice> {
        const Result<ProposalLink> link = ProposalLink::parse(text);
        if (!link)
            return {};
        return Palette::Choice{iconOf(Icon::Proposal), fill(tr("Open proposal %1"), link->id), link->server,
                               [this, chosen = *link] { emit linkChosen(chosen); }};
    });
}

void WindowCommands::bindOtherCommands()
{
    using enum Command;
    const auto hasTabs = [this] { return m_tabs.count() > 0; };
    bind(CloseTab, hasTabs, [this] { m_tabs.requestClose(m_tabs.currentPage()); });
    bind(NextTab, hasTabs, [this] { m_tabs.step(1); });
    bind(PreviousTab, hasTabs, [this] { m_tabs.step(-1); });
    bind(Filter, Always, [this] { m_sidebar.setFocus(); });
    bind(GoTo, Always, [this] {
        if (const auto *open = m_window->findChild<Palette *>(); !open || open->isHidden())
            showPalette();
    });
    QAction *showDeleted = m_actions.action(ShowDeleted);
    showDeleted->setCheckable(true);
    bind(ShowDeleted, Always, [this, showDeleted] { m_sidebar.tree().setShowsDeleted(showDeleted->isChecked()); });
    bind(Shortcuts, Always, [this] { showShortcutSheet(m_window); });
    bind(About, Always, [this] { showAbout(m_window, m_workspace.backend().location()); });
}

} // namespace leto
