#pragma once

#include "core/client/connect.h"

namespace leto {

/// A backend for a dialog's own use, which closes with its parent.
class Probe : public QObject {
public:
    using QObject::QObject;

    Result<Backend *> open(const ConnectOptions &options)
    {
        LETO_TRY(backend, connectBackend(m_lifecycle, options));
        m_backend = std::move(backend);
        return m_backend.get();
    }

    /// Makes the calls in flight, and any later ones, fail.
    void close() { m_lifecycle.close(); }

private:
    Lifecycle m_lifecycle;
    std::unique_ptr<Backend> m_backend;
};

} // namespace leto
