#pragma once

#include "app/desktop/connections/connection.h"

class QWidget;

namespace leto {

class Connections;

enum class ConnectionKind { Server, Apollo, Store, Database };

ConnectionKind kindOf(const ConnectionSpec &connection);

/// Asks for the settings of a new connection, or of the one given, saves them and calls `then`.
void askForConnection(Connections &connections, ConnectionKind kind, const std::optional<ConnectionSpec> &existing,
                      QWidget *parent, const std::function<void(const ConnectionSpec &)> &then);

} // namespace leto
