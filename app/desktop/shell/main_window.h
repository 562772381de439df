#pragma once

#include "app/desktop/connections/proposal_link.h"

#include <QMainWindow>
#include <QTimer>

class QSplitter;
class QStackedWidget;

namespace leto {

class Account;
class Banner;
class CommandActions;
class ConnectionBanner;
class PageTabs;
class ProposalNews;
class SettingsFile;
class Sidebar;
class StartView;
class TabNavigator;
class Toast;
class Workspace;

/// Puts the sidebar, the tabs and the commands together, on one workspace.
class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    /// Both must outlive it. The tabs of the last run open once the workspace has loaded.
    MainWindow(Account &account, SettingsFile &settings);
    ~MainWindow() override;

    /// These wait for the workspace too.
    void openNamespace(const Address &address);
    void openPlan(const QString &path);
    /// This one also waits for a sign-in.
    void openProposal(ProposalId id);

    /// Hands what is being typed to the drafts and saves the settings, asking nothing: for when the program is told to
    /// stop. Closing the lifecycle then writes both.
    void saveForExit();
    /// Calls `then` once the drafts are saved and the user has agreed to whatever else would be lost.
    void leave(const std::function<void()> &then);
    void showError(const QString &message);
    /// Takes over the undo history of a window on the same workspace, which is about to be deleted.
    void inheritUndo(const MainWindow &previous);

signals:
    /// The language has changed, so another window must take this one's place. Leaving has been agreed to.
    void languageChanged();
    /// The user wants to see that proposal, which may be on another server.
    void linkChosen(const leto::ProposalLink &link);

protected:
    void closeEvent(QCloseEvent *event) override;
    void changeEvent(QEvent *event) override;
    void dragEnterEvent(QDragEnterEvent *event) override;
    void dropEvent(QDropEvent *event) override;

private:
    QWidget *makeSide();
    void passOnNews(Toast &toast);
    void whenRestored(std::function<void()> then);
    void restoreSession();
    void saveSettings();
    void showFront();
    void leaveUnlessLossy(const Result<> &draftsSaved, const std::function<void()> &then);

    Account &m_account;
    Workspace &m_workspace;
    SettingsFile &m_settings;
    CommandActions *m_actions;
    QSplitter *m_splitter;
    ConnectionBanner *m_connectionState;
    Banner *m_banner;
    QStackedWidget *m_stack;
    PageTabs *m_tabs;
    TabNavigator *m_navigator = nullptr;
    Sidebar *m_sidebar = nullptr;
    StartView *m_start = nullptr;
    ProposalNews *m_news = nullptr;
    std::optional<ProposalId> m_awaitedProposal;
    std::optional<Address> m_revealed;
    QTimer m_settingsPause;
    bool m_restored = false;
    bool m_saving = false;
    bool m_mayClose = false;
};

} // namespace leto
