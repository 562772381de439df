#pragma once

#include "app/desktop/admin/admin_pane.h"

namespace leto {

/// The groups that the user may see: local ones, and those whose members the identity provider names.
class GroupsPane : public AdminPane {
    Q_OBJECT

public:
    explicit GroupsPane(Workspace &workspace);

signals:
    /// Another one is selected, or the selected one may have changed. Its name is empty if none is.
    void groupSelected(const leto::Group &group);

protected:
    void reload() override;

private:
    Group selected() const;
    void showGroups(std::vector<Group> groups);
    void askForGroup();
    /// Completes the field with the groups that the provider has reported for anyone.
    void suggestProviderGroups(QLineEdit *field);

    std::vector<Group> m_groups;
    /// Which to select once it is listed.
    QString m_added;
};

} // namespace leto
