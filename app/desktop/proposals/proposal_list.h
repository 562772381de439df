#pragma once

#include "core/model/records/proposal.h"

#include <QWidget>

class QLabel;
class QListWidget;

namespace leto {

class Navigator;
class Workspace;

/// The sidebar's list of open proposals, in bold where the user can approve. It is hidden while there are none.
class ProposalList : public QWidget {
    Q_OBJECT

public:
    ProposalList(Workspace &workspace, Navigator &navigator, QWidget *parent = nullptr);

signals:
    void allRequested();

protected:
    void keyPressEvent(QKeyEvent *event) override;

private:
    void showProposals();

    Workspace &m_workspace;
    Navigator &m_navigator;
    std::vector<Proposal> m_shown;
    QLabel *m_heading;
    QListWidget *m_list;
};

} // namespace leto
