#pragma once

#include "app/desktop/admin/admin_pane.h"

namespace leto {

/// The roles of one user.
class GrantsPane : public AdminPane {
    Q_OBJECT

public:
    explicit GrantsPane(Workspace &workspace);

    void setUser(const User &user);

protected:
    void reload() override;

private:
    Grant selected() const;
    void askForGrant();
    void revoke();

    User m_user;
};

} // namespace leto
