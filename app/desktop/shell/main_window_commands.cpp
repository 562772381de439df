#include "app/desktop/shell/main_window.h"

#include "app/desktop/compare/environments_dialog.h"
#include "app/desktop/connections/account.h"
#include "app/desktop/connections/account_dialogs.h"
#include "app/desktop/connections/connection_manager.h"
#include "app/desktop/editor/rules_dialog.h"
#include "app/desktop/history/history_page.h"
#include "app/desktop/page/command_actions.h"
#include "app/desktop/review/review_page.h"
#include "app/desktop/shell/dialogs.h"
#include "app/desktop/shell/menus.h"
#include "app/desktop/shell/page_tabs.h"
#include "app/desktop/shell/tab_navigator.h"
#include "app/desktop/tree/sharing_dialog.h"
#include "app/desktop/tree/sidebar.h"
#include "app/desktop/workspace/workspace.h"

// The part of MainWindow that runs the commands which no page takes.
namespace leto {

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
    m_actions->setFallback(
        SearchEverywhere, [this] { m_navigator->openSearch(); }, hasStore);
    m_actions->setFallback(
        ImportApollo, [=] { transfers->importFromApollo(); }, hasStore);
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

void MainWindow::bindTeamCommands()
{
    using enum Command;
    const auto isSignedIn = [this] {
        return m_account.canSignIn() && m_workspace.hasCatalog() && !m_workspace.needsSignIn();
    };
    const auto hasCatalog = [this] { return m_workspace.hasCatalog(); };
    m_actions->setFallback(Connections, [this] {
        (new ConnectionManager(m_account.connections(), m_workspace.backend().location(), this))->open();
    });
    m_actions->setFallback(
        SignIn, [this] { askToSignIn(m_account, this); },
        [this, isSignedIn] { return m_account.canSignIn() && !isSignedIn(); });
    m_actions->setFallback(
        SignOut, [this] { m_account.signOut(); }, isSignedIn);
    m_actions->setFallback(
        ChangePassword, [this] { askForNewPassword(m_workspace, m_workspace.catalog().user, this); }, isSignedIn);
    m_actions->setFallback(
        Proposals, [this] { m_navigator->openAllProposals(); }, hasCatalog);
    m_actions->setFallback(
        Administration, [this] { m_navigator->openAdministration(); }, hasCatalog);
}

void MainWindow::bindNamespaceCommands()
{
    using enum Command;
    const auto isStored = [this] { return currentAddress() && m_workspace.catalog().find(*currentAddress()); };
    m_actions->setFallback(
        Gray, [this] { m_navigator->openGray(*currentAddress()); }, isStored);
    m_actions->setFallback(
        Instances, [this] { m_navigator->openInstances(*currentAddress()); }, isStored);
    m_actions->setFallback(
        MakePublic, [this] { askToShare(m_workspace, *currentAddress(), this); }, isStored);
    const auto editRules = [this] {
        (new RulesDialog(m_workspace, *currentAddress(), m_tabs->currentPage()->currentKey(), this))->open();
    };
    m_actions->setFallback(Rules, editRules, [this] { return currentAddress().has_value(); });
    m_actions->setFallback(LinkPublic, [this] { m_sidebar->overridePublic(currentAddress().value_or(Address())); });
    const auto sendDrafts = [this] {
        m_navigator->reviewDrafts();
        m_workspace.whenSettled(this, [this] {
            if (Page *review = m_tabs->currentPage(); review && review->supports(SendToGray))
                review->run(SendToGray);
        });
    };
    // A review that cannot send its own change must not send the drafts instead.
    m_actions->setFallback(SendToGray, sendDrafts, [this] {
        return !m_workspace.openDrafts().empty() && !qobject_cast<ReviewPage *>(m_tabs->currentPage());
    });
}

void MainWindow::barCommands()
{
    static constexpr std::array<std::pair<Command, Feature>, 18> Needs{{
        {Command::ImportApollo, Feature::Proposals},
        {Command::ChangePassword, Feature::Accounts},
        {Command::MoveUp, Feature::Ordering},
        {Command::MoveDown, Feature::Ordering},
        {Command::MarkSecret, Feature::Secrets},
        {Command::Reveal, Feature::Secrets},
        {Command::Rules, Feature::Rules},
        {Command::SearchEverywhere, Feature::Search},
        {Command::ShowDeleted, Feature::Deletion},
        {Command::History, Feature::History},
        {Command::Proposals, Feature::Proposals},
        {Command::Gray, Feature::Gray},
        {Command::Instances, Feature::Instances},
        {Command::Administration, Feature::Accounts},
        {Command::Propose, Feature::Proposals},
        {Command::SendToGray, Feature::Gray},
        {Command::MarkKeys, Feature::Marks},
        {Command::OrderEnvironments, Feature::Environments},
    }};
    // They can change with the credential.
    const Capabilities capabilities = m_workspace.backend().capabilities();
    for (const auto &[command, feature] : Needs)
        m_actions->bar(command, capabilities.whyNot(feature));
    const std::optional<Address> address = currentAddress();
    m_actions->bar(Command::Rollback, capabilities.whyNot(Feature::History));
    m_actions->bar(Command::MakePublic,
                   address ? whyNotShare(m_workspace, *address) : capabilities.whyNot(Feature::Sharing));
    m_actions->bar(Command::LinkPublic, whyNotOverride(m_workspace));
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

} // namespace leto
