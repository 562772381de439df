#pragma once

#include <QAbstractButton>

namespace leto {

class Account;

/// The top of the sidebar: names the connection and the user, and opens a menu of the saved connections.
class ConnectionSwitcher : public QAbstractButton {
    Q_OBJECT

public:
    /// The actions follow the connections in the menu; a null one is a separator.
    ConnectionSwitcher(Account &account, QList<QAction *> actions, QWidget *parent = nullptr);

    QSize sizeHint() const override;

protected:
    void paintEvent(QPaintEvent *event) override;

private:
    void showState();
    void showMenu();

    Account &m_account;
    const QList<QAction *> m_actions;
};

} // namespace leto
