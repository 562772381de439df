#pragma once

#include "app/desktop/page/navigator.h"
#include "app/desktop/shell/settings.h"
#include "app/desktop/transfer/transfers.h"
#include "core/client/comparing.h"

namespace leto {

class CommandActions;
class Connections;
class PageTabs;
class Toast;
struct News;

/// Knows which page shows what, and opens it in a tab.
class TabNavigator : public QObject, public Navigator {
    Q_OBJECT

public:
    /// `banner` gets the errors that have no page to stand in.
    TabNavigator(Workspace &workspace, Connections &connections, CommandActions &actions, PageTabs &tabs,
                 Banner &banner, Toast &toast, QWidget *window);

    void openNamespace(const Address &address, const std::optional<std::string> &key) override;
    void openHistory(const Address &address, const std::optional<std::string> &key) override;
    void openProposal(ProposalId id) override;
    void openGray(const Address &address) override { openAt(TabKind::Gray, address); }
    void openInstances(const Address &address) override { openAt(TabKind::Instances, address); }
    void reviewDrafts() override;
    void reviewChange(Change change, Ticks ticks) override;
    void reviewWithNotes(Change change, std::span<const std::string> notes) override;
    void openAcross(const std::vector<Scope> &scopes, const std::vector<std::string> &keys) override;
    void openActivity(const Scope &scope, const std::string &changeId) override;
    void savePlan(Change change) override;
    void importFile(const Address &address, const QString &path) override;
    void showStatus(const QString &message) override;
    void showOffer(const QString &message, const QString &button, const std::function<void()> &then) override;
    void showNotice(const QString &message) override;
    QAction *actionOf(Command command) const override;
    void watchDelivery(const Receipt &receipt) override { emit submitted(receipt); }
    void closePage(Page *page) override;

    /// The namespace may be deleted, and another may have its address. With no id, as openNamespace().
    void openNamespaceById(const Address &address, const std::string &namespaceId);
    /// The namespace in every environment, with the cursor in the column of this one.
    void openComparison(const Address &address);
    void openOverview(const std::string &app);
    /// Asks for the targets, then reviews the promotion.
    void promote(PromotionRequest start);
    void openPlan(const QString &path);
    void openAllProposals() { open({TabKind::Proposals}); }
    void openAdministration() { open({TabKind::Administration}); }
    void openNews(const News &news);
    void openSearch() { open({TabKind::Search}); }
    void saveDraftsAsPlan();
    Transfers &transfers() const { return *m_transfers; }

    std::vector<SavedTab> savedTabs() const;
    /// Leaves out what no longer exists.
    void restoreTabs(const std::vector<SavedTab> &tabs);

signals:
    void submitted(const leto::Receipt &receipt);

private:
    /// Null if the key names nothing, or something that cannot be opened again.
    Page *makePage(const TabKey &key);
    Page *makePlan(const QString &path);
    Page *makeHistory(const Address &address);
    Page *makeComparison(const Address &address);
    Page *makeOverview(const std::string &app);
    Page *open(const TabKey &key);
    Page *openAt(TabKind kind, const Address &address);
    bool exists(const Address &address) const;

    Workspace &m_workspace;
    Connections &m_connections;
    CommandActions &m_actions;
    PageTabs &m_tabs;
    Banner &m_banner;
    Toast &m_toast;
    Transfers *m_transfers;
};

} // namespace leto
