#include "app/server/options.h"

#include <CLI/CLI.hpp>

namespace leto {

void defineServerOptions(CLI::App &app, ServerOptions &options, const std::string &version)
{
    app.name("letod");
    app.description("Serves a Leto store to a team, over HTTP.");
    app.footer(
        "On a store with no account, letod creates the user admin, with the token in LETO_ADMIN_TOKEN if that is\n"
        "set, or else with a random one that it prints once.");
    app.add_option("--store", options.store, "The store's file, created if need be (default: the user's own store)")
        ->type_name("PATH");
    app.add_option("--listen", options.listener.address, "Where to listen")
        ->type_name("HOST:PORT")
        ->capture_default_str();
    auto *certificate =
        app.add_option("--tls-cert", options.listener.certificateFile, "Serve HTTPS with this certificate chain (PEM)")
            ->type_name("FILE")
            ->check(CLI::ExistingFile.description(""));
    auto *key = app.add_option("--tls-key", options.listener.keyFile, "The certificate's private key (PEM)")
                    ->type_name("FILE")
                    ->check(CLI::ExistingFile.description(""));
    certificate->needs(key);
    key->needs(certificate);
    app.add_option("--admin-token-file", options.adminTokenFile,
                   "Write the first admin's token to this file instead of printing it")
        ->type_name("FILE");
    const auto addLimit = [&app](const char *name, auto &value, const char *type, const char *help) {
        app.add_option(name, value, help)
            ->type_name(type)
            ->capture_default_str()
            ->check(CLI::Range(1, 1'000'000).description(""));
    };
    addLimit("--max-connections", options.listener.maxConnections, "N", "Refuse connections beyond this many");
    addLimit("--lock-timeout", options.lockSeconds, "SECONDS", "How long a write waits for the store's lock");
    addLimit("--shutdown-timeout", options.shutdownSeconds, "SECONDS", "How long a shutdown may take");
    app.set_version_flag("--version", "letod " + version);
}

} // namespace leto
