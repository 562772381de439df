#pragma once

#include "app/desktop/look/form_dialog.h"
#include "core/client/moving.h"

#include "core/client/connect.h"
#include <QThreadPool>

class QComboBox;

namespace leto {

class Connections;
class Navigator;
class Probe;
class Workspace;

/// Asks for a saved connection, and opens the review of the promotion of all that it holds.
class MoveInDialog : public FormDialog {
    Q_OBJECT

public:
    MoveInDialog(Workspace &workspace, Connections &connections, Navigator &navigator, QWidget *parent);
    ~MoveInDialog() override;

private:
    void read(const ConnectOptions &options, const Scope &scope);
    void review(Result<Move> move);

    Workspace &m_workspace;
    Navigator &m_navigator;
    QComboBox *m_source;
    Probe *m_probe;
    QThreadPool m_reading;
};

} // namespace leto
