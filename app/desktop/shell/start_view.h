#pragma once

#include <QStackedWidget>

namespace leto {

class Banner;
class CommandActions;
class Connections;
class EmptyState;
class Navigator;
class Workspace;

/// What the window shows while no tab is open: a welcome on an empty store, why a store cannot be opened, or how to
/// open a namespace.
class StartView : public QStackedWidget {
    Q_OBJECT

public:
    StartView(Workspace &workspace, Connections &connections, Navigator &navigator, CommandActions &actions,
              QWidget *parent = nullptr);

signals:
    void failed(const QString &message);

private:
    void showState();
    void loadSample();

    Workspace &m_workspace;
    Navigator &m_navigator;
    EmptyState *m_blank;
    EmptyState *m_welcome;
    EmptyState *m_failure;
    EmptyState *m_idle;
    EmptyState *m_signedOut;
    EmptyState *m_noRole;
};

} // namespace leto
