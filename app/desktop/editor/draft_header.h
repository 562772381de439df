#pragma once

#include "app/desktop/workspace/workspace.h"

#include <QWidget>

class QHBoxLayout;
class QLabel;
class QToolButton;

namespace leto {

class EnvironmentBadge;
class Navigator;

/// The strip above an editor: the environment in its colour, who made the current release and when, and the
/// proposals that wait.
class DraftHeader : public QWidget {
    Q_OBJECT

public:
    DraftHeader(Workspace &workspace, Navigator &navigator, Draft &draft, QWidget *parent = nullptr);

    /// Adds a control at the right.
    void addControl(QWidget *control);

protected:
    void paintEvent(QPaintEvent *event) override;

private:
    void refresh();
    void showSharing();
    void chooseProposal(Navigator &navigator);

    Workspace &m_workspace;
    Draft &m_draft;
    QHBoxLayout *m_layout;
    EnvironmentBadge *m_badge;
    QLabel *m_release;
    QLabel *m_sharing;
    QToolButton *m_gray;
    QToolButton *m_proposals;
};

} // namespace leto
