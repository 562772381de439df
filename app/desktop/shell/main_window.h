#pragma once

#include "core/model/address.h"

#include <QMainWindow>
#include <QTimer>

class QSplitter;
class QStackedWidget;

namespace leto {

class Banner;
class CommandActions;
class PageTabs;
class SettingsFile;
class Sidebar;
class StartView;
class TabNavigator;
class Workspace;

/// Puts the sidebar, the tabs and the commands together, on one workspace.
class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    /// Both must outlive it. The tabs of the last run open once the workspace has loaded.
    MainWindow(Workspace &workspace, SettingsFile &settings);
    ~MainWindow() override;

    /// These wait for the workspace too.
    void openNamespace(const Address &address);
    void openPlan(const QString &path);

    /// Hands what is being typed to the drafts and saves the settings, asking nothing: for when the program is told to
    /// stop. Closing the lifecycle then writes both.
    void saveForExit();

protected:
    void closeEvent(QCloseEvent *event) override;
    void changeEvent(QEvent *event) override;
    void dragEnterEvent(QDragEnterEvent *event) override;
    void dropEvent(QDropEvent *event) override;

private:
    enum class Closing { No, Saving, Agreed };

    QWidget *makeSide();
    void bindFileCommands();
    void bindCompareCommands();
    void bindOtherCommands();
    void whenRestored(std::function<void()> then);
    void restoreSession();
    void saveSettings();
    void showFront();
    void showStoreError();
    void closeUnlessLossy(const Result<> &draftsSaved);
    std::optional<Address> currentAddress() const;

    Workspace &m_workspace;
    SettingsFile &m_settings;
    CommandActions *m_actions;
    QSplitter *m_splitter;
    Banner *m_storeError;
    QStackedWidget *m_stack;
    PageTabs *m_tabs;
    TabNavigator *m_navigator = nullptr;
    Sidebar *m_sidebar = nullptr;
    StartView *m_start = nullptr;
    std::optional<Address> m_revealed;
    QTimer m_settingsPause;
    bool m_restored = false;
    Closing m_closing = Closing::No;
};

} // namespace leto
