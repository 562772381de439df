#pragma once

#include "app/desktop/connections/proposal_link.h"
#include "app/desktop/page/command.h"

#include <QObject>

class QMainWindow;

namespace leto {

class Account;
class CommandActions;
class PageTabs;
class Sidebar;
class TabNavigator;
class Workspace;

/// Runs the commands that no page takes, and disables those that the backend lacks, with the reason.
class WindowCommands : public QObject {
    Q_OBJECT

public:
    WindowCommands(Account &account, CommandActions &actions, PageTabs &tabs, TabNavigator &navigator, Sidebar &sidebar,
                   QMainWindow *window);

signals:
    void linkChosen(const leto::ProposalLink &link);

private:
    void showPalette();
    void bind(Command command, std::function<bool()> isPossible, std::function<void()> run);
    void bindFileCommands();
    void bindCompareCommands();
    void bindTeamCommands();
    void bindNamespaceCommands();
    void bindOtherCommands();
    void barCommands();

    Account &m_account;
    Workspace &m_workspace;
    CommandActions &m_actions;
    PageTabs &m_tabs;
    TabNavigator &m_navigator;
    Sidebar &m_sidebar;
    QMainWindow *m_window;
};

} // namespace leto
