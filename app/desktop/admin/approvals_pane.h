#pragma once

#include "app/desktop/admin/admin_pane.h"

class QComboBox;

namespace leto {

/// The environments in which a release needs approval by other people.
class ApprovalsPane : public AdminPane {
    Q_OBJECT

public:
    explicit ApprovalsPane(Workspace &workspace);

protected:
    void reload() override;

private:
    const ApprovalRule &selected() const;
    void showRules(std::vector<ApprovalRule> rules);
    /// For a new one, or to change the one given.
    void askForRule(const std::optional<ApprovalRule> &existing);
    QComboBox *makeGroupChoice(const std::string &chosen);

    std::vector<ApprovalRule> m_rules;
};

} // namespace leto
