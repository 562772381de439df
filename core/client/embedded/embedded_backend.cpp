#include "core/client/embedded/embedded_backend.h"

#include "core/model/requests/all_requests.h"
#include "core/service/dispatch.h"

namespace leto {

EmbeddedBackend::EmbeddedBackend(Lifecycle &lifecycle, const StoreOptions &options)
    : m_path(options.path), m_core(lifecycle, options, [this](Revision) { emit changed(); }),
      m_background(lifecycle, m_core)
{
    QMetaObject::invokeMethod(
        this, [this] { m_background.start(); }, Qt::QueuedConnection);
}

void EmbeddedBackend::send(const Envelope &envelope)
{
    if (const auto pending = envelope.as<request::RunDue>())
        return m_background.runDue([pending](Result<DueWork> done) { pending->finish(std::move(done)); });
    envelope.open(request::AllEmbedded{}, [this](auto pending) {
        m_core.handle(Caller::local(), std::move(pending->request),
                      [pending](auto result) { pending->finish(std::move(result)); });
    });
}

} // namespace leto
