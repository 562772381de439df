#pragma once

#include "app/desktop/admin/admin_pane.h"

namespace leto {

/// The roles of one user or group.
class GrantsPane : public AdminPane {
    Q_OBJECT

public:
    explicit GrantsPane(Workspace &workspace);

    void setUser(const User &user);
    void setGroup(const Group &group);

protected:
    void reload() override;

private:
    Grant selected() const;
    void askForGrant();
    void revoke();

    /// A group stands here as a user whose name has the GroupSign.
    User m_holder;
};

/// Such as "release: read, propose, approve and release".
QString describeRoleChoice(Role role);

} // namespace leto
