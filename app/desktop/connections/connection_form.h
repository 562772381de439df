#pragma once

#include "app/desktop/connections/connection.h"

class QWidget;

namespace leto {

class Connections;
struct ProposalLink;

enum class ConnectionKind { Server, Apollo, Store, Database, Git, Nacos };

ConnectionKind kindOf(const ConnectionSpec &connection);

/// Asks for the settings of a new connection, or of the one given, saves them and calls `then`.
void askForConnection(Connections &connections, ConnectionKind kind, const std::optional<ConnectionSpec> &existing,
                      QWidget *parent, const std::function<void(const ConnectionSpec &)> &then);

/// The same for the server that a link names. Nothing goes to that server until the user agrees.
void askForLinkedServer(Connections &connections, const ProposalLink &link, QWidget *parent,
                        const std::function<void(const ConnectionSpec &)> &then);

} // namespace leto
