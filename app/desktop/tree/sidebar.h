#pragma once

#include "app/desktop/tree/namespace_tree.h"

class QLabel;
class QLineEdit;
class QMenu;
class QToolButton;

namespace leto {

class Banner;
class CreateDialog;
class DraftList;
class Navigator;

/// The left of the window: the tree with its filter and menu, and the Drafts list.
class Sidebar : public QWidget {
    Q_OBJECT

public:
    Sidebar(Workspace &workspace, Navigator &navigator, QWidget *parent = nullptr);

    NamespaceTree &tree() const { return *m_tree; }
    /// Asks for the name of a new app, environment, cluster or namespace.
    void create(TreeRow::Kind kind, const Address &near);
    /// Asks which public namespace an app is to override.
    void overridePublic(const Address &near);
    /// Opens the review that makes the namespace's name public, or private if it is public.
    void reviewSharing(const Address &address);
    /// Why the last two cannot be done; empty if they can.
    QString whyNotOverride() const;
    QString whyNotShare(const Address &address) const;

    std::vector<Scope> selectedScopes() const;

signals:
    /// Also for a deleted namespace, which an address cannot name.
    void namespaceChosen(const leto::Address &address, const std::string &namespaceId);
    void importFolderRequested(const leto::Scope &scope);
    void exportRequested(const leto::Scope &scope);
    void compareRequested(const leto::Address &address);
    void overviewRequested(const std::string &app);
    void promoteRequested(const leto::Address &source, bool wholeApp);
    void orderRequested();

protected:
    bool eventFilter(QObject *watched, QEvent *event) override;

private:
    void openCreation(CreateDialog *dialog);
    void showMenu(const QPoint &position);
    void addCreateActions(QMenu &menu, const std::optional<TreeRow> &node);
    void addCompareActions(QMenu &menu, const TreeRow &node);
    void addDeliveryActions(QMenu &menu, const TreeRow &node);
    void addNodeActions(QMenu &menu, const TreeRow &node);
    void reviewDeletion(const TreeRow &node);
    void reviewRestoration(const TreeRow &node);
    void review(Result<Change> change);
    void offerToUndoDeletion();
    void setProtected(const std::string &environment, bool isProtected);
    void showDrafts();
    void openDraft(const DraftInfo &draft);

    Workspace &m_workspace;
    Navigator &m_navigator;
    QLineEdit *m_filter;
    NamespaceTree *m_tree;
    QLabel *m_nothing;
    Banner *m_banner;
    QWidget *m_draftsPane;
    QLabel *m_draftsHeading;
    DraftList *m_drafts;
    /// What the user last asked to delete, until it is gone.
    std::optional<TreeRow> m_deleting;
};

} // namespace leto
