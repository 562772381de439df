#pragma once

#include "app/desktop/admin/admin_pane.h"

namespace leto {

/// The accounts that the user may see: all of them for an admin, and else their own.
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
    void askForUser();
    void toggleDisabled();

    std::vector<User> m_users;
    /// Who to select once they are listed.
    QString m_added;
};

} // namespace leto
