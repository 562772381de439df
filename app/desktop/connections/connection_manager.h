#pragma once

#include "app/desktop/connections/connection.h"

#include <QDialog>

class QPushButton;

namespace leto {

class Connections;
class TextTable;

/// Lists, adds, edits and removes connections. It deletes itself when closed.
class ConnectionManager : public QDialog {
    Q_OBJECT

public:
    /// `current` is the location that the window works on.
    ConnectionManager(Connections &connections, QString current, QWidget *parent);

private:
    void showConnections();
    void updateButtons();
    void connectTo(const ConnectionSpec &connection);

    Connections &m_connections;
    const QString m_current;
    std::vector<ConnectionSpec> m_listed;
    TextTable *m_table;
    QPushButton *m_edit;
    QPushButton *m_remove;
    QPushButton *m_connect;
};

} // namespace leto
