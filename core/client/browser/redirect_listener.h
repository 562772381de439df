#pragma once

#include "core/model/result.h"

#include <QTcpServer>

namespace leto {

/// Waits on a loopback port for the browser to come back from the identity provider.
class RedirectListener : public QObject {
    Q_OBJECT

public:
    explicit RedirectListener(QObject *parent = nullptr);

    /// Gives the port.
    Result<int> listen();
    /// Any program or page on this machine can reach the port, so only a request with this state is heeded.
    void expect(const std::string &state) { m_state = toQString(state); }
    void close();

signals:
    /// The provider's code, or its refusal. The port is closed by then.
    void returned(const leto::Result<std::string> &code);

private:
    void admit();
    void read(QTcpSocket &socket);

    QTcpServer m_server;
    QString m_state;
};

} // namespace leto
