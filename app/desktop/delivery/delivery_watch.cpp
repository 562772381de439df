#include "app/desktop/delivery/delivery_watch.h"

#include "app/desktop/workspace/workspace.h"
#include "core/model/requests/delivery_requests.h"

namespace leto {
namespace {

constexpr std::chrono::milliseconds FirstDeliveryPause(100);
constexpr std::chrono::milliseconds LongestDeliveryPause(1500);

} // namespace

DeliveryWatch::DeliveryWatch(Workspace &workspace, QObject *parent) : QObject(parent), m_workspace(workspace)
{
    m_pause.setSingleShot(true);
    connect(&m_pause, &QTimer::timeout, this, &DeliveryWatch::ask);
}

void DeliveryWatch::start(std::string namespaceId)
{
    m_namespaceId = std::move(namespaceId);
    m_pause.stop();
    m_pause.setInterval(FirstDeliveryPause);
    ask();
}

void DeliveryWatch::stop()
{
    ++m_question;
    m_pause.stop();
}

void DeliveryWatch::ask()
{
    whenDone(m_workspace.backend().call(request::ListInstances{m_namespaceId}), this,
             [this, question = ++m_question](const Result<Delivery> &delivery) {
                 if (question != m_question)
                     return;
                 m_pause.start(std::min(2 * m_pause.intervalAsDuration(), LongestDeliveryPause));
                 if (delivery)
                     emit read(*delivery);
                 else
                     emit failed(delivery.error().message);
             });
}

} // namespace leto
