#include "core/client/embedded_backend.h"

#include "core/model/all_requests.h"
#include "core/service/dispatch.h"

namespace leto {

EmbeddedBackend::EmbeddedBackend(Lifecycle &lifecycle, const StoreOptions &options)
    : m_path(options.path), m_core(lifecycle, options, [this](Revision) { emit changed(); })
{
}

void EmbeddedBackend::send(const Envelope &envelope)
{
    envelope.open(request::All{}, [this](auto pending) {
        m_core.handle(Caller::local(), std::move(pending->request),
                      [pending](auto result) { pending->finish(std::move(result)); });
    });
}

} // namespace leto
