#pragma once

#include "app/desktop/workspace/workspace.h"

#include <QWidget>

class QHBoxLayout;
class QLabel;

namespace leto {

class EnvironmentBadge;

/// The strip above an editor: the environment in its colour, and who made the current release and when.
class DraftHeader : public QWidget {
    Q_OBJECT

public:
    DraftHeader(Workspace &workspace, Draft &draft, QWidget *parent = nullptr);

    /// Adds a control at the right.
    void addControl(QWidget *control);

protected:
    void paintEvent(QPaintEvent *event) override;

private:
    void refresh();

    Workspace &m_workspace;
    Draft &m_draft;
    QHBoxLayout *m_layout;
    EnvironmentBadge *m_badge;
    QLabel *m_release;
};

} // namespace leto
