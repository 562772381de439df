#pragma once

#include "app/desktop/proposals/proposal_actions.h"
#include "app/desktop/review/change_page.h"

class QPushButton;

namespace leto {

class Discussion;
class ElidedLabel;

/// A proposal: its diff and findings, whether it still applies, and its discussion. Someone else's revision is
/// announced, and takes the place of the content on show only when asked for.
class ProposalPage : public ChangePage {
    Q_OBJECT

public:
    ProposalPage(Workspace &workspace, Navigator &navigator, ProposalId id, QWidget *parent = nullptr);

    QString title() const override { return fill(tr("Proposal %1"), m_id); }
    QString lossOnClose() const override;
    bool supports(Command command) const override;
    void run(Command command) override;

protected:
    void showEvent(QShowEvent *event) override;

private:
    enum class Revisions { Announced, Shown };

    void followCatalog();
    void load(Revisions revisions);
    void take(ProposedChange proposed, Revisions revisions);
    void showProposal();
    void showStanding();
    void copyToDrafts();

    ProposalActions &m_actions;
    const ProposalId m_id;
    Discussion *m_discussion;
    ElidedLabel *m_heading;
    QPushButton *m_copyLink;
    std::string m_description;
    bool m_wasCopiedToRevise = false;
    /// Numbers the loads, so that a late reply is dropped.
    int m_load = 0;
};

} // namespace leto
