#pragma once

#include "core/background/background.h"
#include "core/client/backend.h"
#include "core/service/core.h"

namespace leto {

/// A service core inside this process, called as the system's user. Schedules and webhooks run by themselves only
/// while the backend's thread runs an event loop, so a command that just reads never writes.
class EmbeddedBackend : public Backend {
public:
    EmbeddedBackend(Lifecycle &lifecycle, const StoreOptions &options);

    QString location() const override { return m_path; }
    Capabilities capabilities() const override { return {}; }
    void send(const Envelope &envelope) override;

private:
    const QString m_path;
    Core m_core;
    Background m_background;
};

} // namespace leto
