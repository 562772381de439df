#pragma once

#include "app/desktop/look/form_dialog.h"

class QListWidget;

namespace leto {

class Workspace;

/// Sets the order in which changes travel through the environments.
class EnvironmentsDialog : public FormDialog {
    Q_OBJECT

public:
    EnvironmentsDialog(Workspace &workspace, QWidget *parent);

private:
    void proceed();
    void moveCurrent(int step);

    Workspace &m_workspace;
    QListWidget *m_list;
};

} // namespace leto
