#pragma once

#include "core/protocols/router.h"

namespace leto {

class Core;
namespace service::open_api {
class ScriptService;
}

/// Apollo's Open API, under /openapi/v1. Thread-safe. It must outlive the core's threads.
class OpenApi {
public:
    OpenApi(Core &core, CacheBudget budget);
    ~OpenApi();
    Q_DISABLE_COPY_MOVE(OpenApi)

    std::vector<Endpoint> endpoints();
    /// Looks after scripts' drafts. The store must be open.
    void tick();

private:
    Core &m_core;
    const std::unique_ptr<service::open_api::ScriptService> m_scripts;
};

} // namespace leto
