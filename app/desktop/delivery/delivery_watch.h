#pragma once

#include "core/model/records/delivery.h"

#include <QTimer>

namespace leto {

class Workspace;

/// Asks again and again which instances hold what of a namespace, since no feed tells of that. It asks often at first,
/// when clients are fetching, and never twice at once.
class DeliveryWatch : public QObject {
    Q_OBJECT

public:
    DeliveryWatch(Workspace &workspace, QObject *parent);

    void start(std::string namespaceId);
    void stop();

signals:
    void read(const leto::Delivery &delivery);
    /// It goes on asking.
    void failed(const QString &message);

private:
    void ask();

    Workspace &m_workspace;
    std::string m_namespaceId;
    QTimer m_pause;
    /// Numbers the questions, so that a late answer is dropped.
    int m_question = 0;
};

} // namespace leto
