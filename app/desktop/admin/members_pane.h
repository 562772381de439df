#pragma once

#include "app/desktop/admin/admin_pane.h"

namespace leto {

/// The members of one group.
class MembersPane : public AdminPane {
    Q_OBJECT

public:
    explicit MembersPane(Workspace &workspace);

    void setGroup(const Group &group);

protected:
    void reload() override;

private:
    QString obstacle() const;
    void askForMembers();

    Group m_group;
};

} // namespace leto
