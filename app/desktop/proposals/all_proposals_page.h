#pragma once

#include "app/desktop/page/page.h"
#include "core/model/records/proposal.h"

class QComboBox;
class QPushButton;

namespace leto {

class Banner;
class Navigator;
class TextTable;
class Workspace;

/// Every proposal that the user may view, closed ones too, newest first.
class AllProposalsPage : public Page {
    Q_OBJECT

public:
    AllProposalsPage(Workspace &workspace, Navigator &navigator, QWidget *parent = nullptr);

    QString title() const override { return tr("Proposals"); }

protected:
    void showEvent(QShowEvent *event) override;

private:
    /// The newest page in place of what is listed, or with `before` an older one after it.
    void load(std::optional<ProposalId> before = {});
    void showProposals();

    Workspace &m_workspace;
    std::vector<Proposal> m_proposals;
    int m_load = 0;
    QComboBox *m_state;
    QPushButton *m_older;
    Banner *m_error;
    TextTable *m_table;
};

} // namespace leto
