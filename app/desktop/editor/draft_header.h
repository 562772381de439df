#pragma once

#include "app/desktop/workspace/workspace.h"

#include <QWidget>

class QLabel;
class QToolButton;

namespace leto {

class EnvironmentBadge;
class Navigator;

/// The strip above an editor: the environment in its colour, the app and the namespace, who made the current release
/// and when, the proposals that wait, and the ways to compare, promote and look back.
class DraftHeader : public QWidget {
    Q_OBJECT

public:
    DraftHeader(Workspace &workspace, Navigator &navigator, Draft &draft, QWidget *parent = nullptr);

protected:
    void paintEvent(QPaintEvent *event) override;

private:
    void refresh();
    void showSharing();
    void chooseProposal(Navigator &navigator);

    Workspace &m_workspace;
    Draft &m_draft;
    EnvironmentBadge *m_badge;
    QLabel *m_release;
    QLabel *m_sharing;
    QToolButton *m_gray;
    QToolButton *m_proposals;
};

} // namespace leto
