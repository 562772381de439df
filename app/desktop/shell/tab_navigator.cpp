#include "app/desktop/shell/tab_navigator.h"

#include "app/desktop/across/across_page.h"
#include "app/desktop/admin/admin_page.h"
#include "app/desktop/compare/compare_page.h"
#include "app/desktop/compare/overview_page.h"
#include "app/desktop/compare/promote_dialog.h"
#include "app/desktop/delivery/gray_page.h"
#include "app/desktop/delivery/instances_page.h"
#include "app/desktop/document/document_page.h"
#include "app/desktop/editor/editor_page.h"
#include "app/desktop/history/activity_page.h"
#include "app/desktop/history/history_page.h"
#include "app/desktop/look/banner.h"
#include "app/desktop/page/command_actions.h"
#include "app/desktop/proposals/all_proposals_page.h"
#include "app/desktop/proposals/proposal_news.h"
#include "app/desktop/proposals/proposal_page.h"
#include "app/desktop/review/draft_review_page.h"
#include "app/desktop/review/plan_page.h"
#include "app/desktop/search/search_page.h"
#include "app/desktop/shell/page_tabs.h"
#include "app/desktop/shell/toast.h"

#include <QFileInfo>
#include <QPushButton>

namespace leto {

TabNavigator::TabNavigator(Workspace &workspace, Connections &connections, CommandActions &actions, PageTabs &tabs,
                           Banner &banner, Toast &toast, QWidget *window)
    : QObject(window), m_workspace(workspace), m_connections(connections), m_actions(actions), m_tabs(tabs),
      m_banner(banner), m_toast(toast), m_transfers(new Transfers(workspace, *this, banner, window))
{
    connect(m_transfers, &Transfers::planChosen, this, &TabNavigator::openPlan);
}

void TabNavigator::openNamespace(const Address &address, const std::optional<std::string> &key)
{
    if (Page *page = openAt(TabKind::Namespace, address); page && key)
        page->showKey(*key);
}

void TabNavigator::openNamespaceById(const Address &address, const std::string &namespaceId)
{
    const NamespaceInfo *info = m_workspace.catalog().findById(namespaceId);
    if (info && info->deleted)
        open({TabKind::DeletedNamespace, toQString(namespaceId)});
    else
        openNamespace(address, {});
}

void TabNavigator::openHistory(const Address &address, const std::optional<std::string> &key)
{
    if (auto *page = qobject_cast<HistoryPage *>(openAt(TabKind::History, address)))
        page->filterByKey(key);
}

void TabNavigator::openComparison(const Address &address)
{
    const Address everywhere{address.app, "-", address.cluster, address.name};
    if (auto *page = qobject_cast<ComparePage *>(open({TabKind::Compare, toQString(folded(everywhere.toString()))})))
        page->showColumn(address);
}

void TabNavigator::openOverview(const std::string &app)
{
    open({TabKind::Overview, toQString(folded(app))});
}

void TabNavigator::promote(PromotionRequest start)
{
    m_tabs.commitEdits();
    (new PromoteDialog(m_workspace, *this, std::move(start), m_tabs.window()))->open();
}

void TabNavigator::openPlan(const QString &path)
{
    open({TabKind::Plan, QFileInfo(path).absoluteFilePath()});
}

void TabNavigator::openProposal(ProposalId id)
{
    open({TabKind::Proposal, QString::number(id)});
}

void TabNavigator::openNews(const News &news)
{
    if (news.subject == News::Subject::Proposal)
        openProposal(news.proposal);
    else if (news.subject == News::Subject::Proposals)
        openAllProposals();
    else if (auto *page = qobject_cast<AdminPage *>(open({TabKind::Administration})))
        page->showAccessKeys();
}

void TabNavigator::reviewDrafts()
{
    m_tabs.commitEdits();
    const TabKey key{TabKind::Drafts};
    if (auto *page = qobject_cast<DraftReviewPage *>(m_tabs.find(key)))
        page->reload();
    open(key);
}

void TabNavigator::reviewChange(Change change, Ticks ticks)
{
    const TabKey key{TabKind::Change, toQString(change.id)};
    if (!m_tabs.find(key))
        m_tabs.add(key, new ChangeReviewPage(m_workspace, *this, std::move(change), ticks));
    open(key);
}

void TabNavigator::reviewWithNotes(Change change, std::span<const std::string> notes)
{
    reviewChange(std::move(change), {});
    if (auto *page = qobject_cast<ChangeReviewPage *>(m_tabs.currentPage()))
        page->showNotes(notes);
}

void TabNavigator::openAcross(const std::vector<Scope> &scopes, const std::vector<std::string> &keys)
{
    if (auto *page = qobject_cast<AcrossPage *>(open({TabKind::Across})); page && !scopes.empty())
        page->choose(scopes, keys);
}

void TabNavigator::openActivity(const Scope &scope, const std::string &changeId)
{
    if (auto *page = qobject_cast<ActivityPage *>(open({TabKind::Activity})))
        page->choose(scope, changeId);
}

void TabNavigator::savePlan(Change change)
{
    if (change.sets.empty())
        showStatus(tr("No changes to save."));
    else
        m_transfers->savePlan(change);
}

void TabNavigator::saveDraftsAsPlan()
{
    m_tabs.commitEdits();
    if (auto change = m_workspace.change())
        savePlan(std::move(*change));
    else
        m_banner.showError(change.error().message);
}

void TabNavigator::importFile(const Address &address, const QString &path)
{
    m_tabs.commitEdits();
    m_transfers->importFile(address, path);
}

void TabNavigator::showStatus(const QString &message)
{
    m_toast.showMessage(message);
}

void TabNavigator::showOffer(const QString &message, const QString &button, const std::function<void()> &then)
{
    m_toast.showOffer(message, button, then);
}

void TabNavigator::showNotice(const QString &message)
{
    m_banner.showMessage(Banner::Kind::Warning, message);
}

QAction *TabNavigator::actionOf(Command command) const
{
    return m_actions.action(command);
}

void TabNavigator::closePage(Page *page)
{
    m_tabs.closePage(page);
}

std::vector<SavedTab> TabNavigator::savedTabs() const
{
    std::vector<SavedTab> tabs;
    for (Page *page : m_tabs.pages()) {
        TabKey key = m_tabs.keyOf(page);
        if (const auto *plan = qobject_cast<PlanPage *>(page))
            key.subject = plan->path();
        tabs.push_back({key, page->saveState(), page == m_tabs.currentPage()});
    }
    return tabs;
}

void TabNavigator::restoreTabs(const std::vector<SavedTab> &tabs)
{
    for (const SavedTab &tab : tabs) {
        const bool isSpent = tab.key.kind == TabKind::Drafts && m_workspace.openDrafts().empty();
        Page *page = isSpent || m_tabs.find(tab.key) ? nullptr : makePage(tab.key);
        if (!page)
            continue;
        page->restoreState(tab.state);
        m_tabs.add(tab.key, page);
        if (tab.isInFront)
            m_tabs.bringToFront(page);
    }
}

Page *TabNavigator::makePage(const TabKey &key)
{
    const auto editorOf = [this](const DraftPtr &draft) -> Page * {
        if (!draft)
            return nullptr;
        if (draft->isDocument())
            return new DocumentPage(m_workspace, *this, draft);
        return new EditorPage(m_workspace, *this, draft);
    };
    const auto address = Address::parse(toUtf8(key.subject));
    const NamespaceInfo *info = address ? m_workspace.catalog().find(*address) : nullptr;
    switch (key.kind) {
    case TabKind::Namespace:
        return address && exists(*address) ? editorOf(m_workspace.draft(info ? info->address : *address)) : nullptr;
    case TabKind::DeletedNamespace:
        return editorOf(m_workspace.draftById(toUtf8(key.subject)));
    case TabKind::History:
        return info ? makeHistory(info->address) : nullptr;
    case TabKind::Compare:
        return address ? makeComparison(*address) : nullptr;
    case TabKind::Overview:
        return makeOverview(toUtf8(key.subject));
    case TabKind::Drafts:
        return new DraftReviewPage(m_workspace, *this);
    case TabKind::Plan:
        return makePlan(key.subject);
    case TabKind::Proposal:
        return new ProposalPage(m_workspace, *this, key.subject.toLongLong());
    case TabKind::Proposals:
        return new AllProposalsPage(m_workspace, *this);
    case TabKind::Administration:
        return new AdminPage(m_workspace);
    case TabKind::Gray:
        return info ? new GrayPage(m_workspace, *this, info->address) : nullptr;
    case TabKind::Instances:
        return info ? new InstancesPage(m_workspace, info->address) : nullptr;
    case TabKind::Search:
        return new SearchPage(m_workspace, *this);
    case TabKind::Across:
        return new AcrossPage(m_workspace, *this);
    case TabKind::Activity:
        return new ActivityPage(m_workspace, *this);
    case TabKind::Change:
        break;
    }
    return nullptr;
}

/// Another reviewer's copy of a plan that is open joins that one's tab.
Page *TabNavigator::makePlan(const QString &path)
{
    auto *page = new PlanPage(m_workspace.catalogError() ? nullptr : &m_workspace, *this, path);
    connect(page, &PlanPage::loaded, this, [this, page] {
        for (Page *other : m_tabs.pages()) {
            if (auto *plan = qobject_cast<PlanPage *>(other); plan && plan != page && plan->takeReviewsOf(*page)) {
                closePage(page);
                return m_tabs.bringToFront(plan);
            }
        }
    });
    return page;
}

Page *TabNavigator::makeHistory(const Address &address)
{
    auto *page = new HistoryPage(m_workspace, *this, address);
    auto *button = new QPushButton(tr("&Promote this release…"));
    button->setEnabled(false);
    button->setToolTip(tr("Promote only what this release changed"));
    connect(page, &Page::stateChanged, button, [=] { button->setEnabled(page->selectedRelease().has_value()); });
    connect(button, &QPushButton::clicked, this,
            [=, this] { promote({.source = address, .release = page->selectedRelease()->number}); });
    page->addButton(button);
    return page;
}

Page *TabNavigator::makeComparison(const Address &address)
{
    const std::vector<NamespaceInfo> found =
        m_workspace.catalog().within({{address.app, "*", address.cluster, address.name}});
    if (found.empty())
        return nullptr;
    auto *page = new ComparePage(m_workspace, m_connections, *this, found.front().address);
    connect(page, &ComparePage::overviewRequested, this, [this, address] { openOverview(address.app); });
    return page;
}

Page *TabNavigator::makeOverview(const std::string &app)
{
    const std::vector<NamespaceInfo> found = m_workspace.catalog().within({{app}});
    if (found.empty())
        return nullptr;
    auto *page = new OverviewPage(m_workspace, *this, found.front().address.app);
    connect(page, &OverviewPage::chosen, this, &TabNavigator::openComparison);
    return page;
}

Page *TabNavigator::open(const TabKey &key)
{
    Page *page = m_tabs.find(key);
    if (!page) {
        page = makePage(key);
        if (!page)
            return nullptr;
        m_tabs.add(key, page);
    }
    m_tabs.bringToFront(page);
    return page;
}

Page *TabNavigator::openAt(TabKind kind, const Address &address)
{
    Page *page = open({kind, toQString(folded(address.toString()))});
    if (!page && !m_workspace.catalogError())
        m_banner.showError(m_workspace.catalog().require(address).error().message);
    return page;
}

bool TabNavigator::exists(const Address &address) const
{
    return m_workspace.catalog().find(address)
        || std::ranges::any_of(m_workspace.openDrafts(),
                               [&](const DraftPtr &draft) { return draft->isNew() && draft->address() == address; });
}

} // namespace leto
