#pragma once

#include "app/desktop/admin/admin_pane.h"

namespace leto {

/// The environments in which a release needs approval by another person.
class ApprovalsPane : public AdminPane {
    Q_OBJECT

public:
    explicit ApprovalsPane(Workspace &workspace);

protected:
    void reload() override;

private:
    Scope selected() const;
    void askForRule();

    std::vector<Scope> m_rules;
};

} // namespace leto
