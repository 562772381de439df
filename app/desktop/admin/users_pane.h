#pragma once

#include "app/desktop/admin/admin_pane.h"

namespace leto {

/// The accounts that the user may see: all of them for an admin or auditor, and else their own.
class UsersPane : public AdminPane {
    Q_OBJECT

public:
    explicit UsersPane(Workspace &workspace);

signals:
    /// Another one is selected, or the selected one may have changed. Its name is empty if none is.
    void userSelected(const leto::User &user);

protected:
    void reload() override;

private:
    User selected() const;
    void showUsers(std::vector<User> users);
    void showMatches();
    void askForUser();
    void askToMakeService();
    void setDisabled(const std::string &user, bool disabled);
    void toggleDisabled();

    QLineEdit *m_filter;
    std::vector<User> m_users;
    /// For each row, its place in m_users.
    std::vector<std::size_t> m_shown;
    /// Who to select once they are listed.
    QString m_added;
};

} // namespace leto
