#pragma once

#include "app/server/listener.h"

namespace CLI {
class App;
}

namespace leto {

struct ServerOptions {
    std::string store;
    std::string secretKeyFile;
    ListenerOptions listener;
    ServingOptions serving;
    std::string adminTokenFile;
    CacheBudget cacheBudget;
    int lockSeconds = 10;
    int shutdownSeconds = 4;
};

/// letod's command line, which fills `options`.
void defineServerOptions(CLI::App &app, ServerOptions &options, const std::string &version = {});

} // namespace leto
