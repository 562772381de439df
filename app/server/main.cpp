#include "app/server/options.h"
#include "core/formats/files.h"
#include "core/lifecycle/standalone.h"
#include "core/platform/process.h"
#include "core/platform/signal_hook.h"
#include "core/service/access/credentials.h"

#include <QCoreApplication>

#include <CLI/CLI.hpp>
#include <openssl/crypto.h>

namespace leto {
namespace {

constexpr int BadUsage = 2;
constexpr int CannotServe = 5;

Result<> openStore(Api &api, const Listener &listener, const ServerOptions &options)
{
    const std::string given = qgetenv("LETO_ADMIN_TOKEN").toStdString();
    if (std::ranges::any_of(given, [](char c) { return c <= ' ' || c > '~'; }))
        return fail(ErrorKind::Invalid, QObject::tr("LETO_ADMIN_TOKEN may hold only printable ASCII, with no space"));
    const std::string token = given.empty() ? newTokenSecret() : given;
    LETO_TRY(createdAdmin, api.open(token, listener.reachableUrl()));
    if (!createdAdmin)
        return {};
    api.log().write("created-admin");
    if (!given.empty())
        return {};
    const Result<> written = options.adminTokenFile.empty()
        ? writeFile("-", toUtf8(fill(QObject::tr("The token of the user admin, shown only this once: %1\n"), token)))
        : writeFile(toQString(options.adminTokenFile), token + '\n', FileAccess::OwnerOnly);
    if (!written)
        return fail(written.error().kind,
                    QObject::tr("%1. Make another token with: letoctl -c STORE token create admin"),
                    written.error().message);
    return {};
}

int serve(const ServerOptions &options)
{
    platform::SignalHook hook([](int) {});
    platform::ReloadHook reloads;
    Lifecycle lifecycle(std::chrono::seconds(options.shutdownSeconds), exitOnOverrun);
    const Log log([](std::string_view line) { std::fwrite(line.data(), 1, line.size(), stderr); });
    const auto giveUp = [&](const Error &error) {
        log.write("cannot-start", [&](JsonWriter &json) { json.member("cause", error.message); });
        return closeAndReport(lifecycle, error.kind == ErrorKind::Invalid ? BadUsage : CannotServe);
    };

    Result<StoreOptions> store = locateStore(toQString(options.store));
    if (!store)
        return giveUp(store.error());
    store->lockTimeout = std::chrono::seconds(options.lockSeconds);
    store->cacheBudget = options.cacheBudget;
    if (!options.secretKeyFile.empty())
        store->keyFile = toQString(options.secretKeyFile);
    Api api(lifecycle, *store, log, options.serving);
    const auto listener = Listener::start(lifecycle, api, options.listener);
    if (!listener)
        return giveUp(listener.error());
    if (const Result<> opened = openStore(api, **listener, options); !opened)
        return giveUp(opened.error());
    log.write("ready", [&](JsonWriter &json) {
        json.member("url", (*listener)->url()).member("store", store->path).member("version", LETO_VERSION);
    });

    reloads.start([&] {
        const Result<> reloaded = (*listener)->reloadCertificate();
        log.write(reloaded ? "reloaded" : "cannot-reload", [&](JsonWriter &json) {
            if (!reloaded)
                json.member("cause", reloaded.error().message);
        });
    });
    hook.wait();
    reloads.stop();
    log.write("stopping");
    const int status = closeAndReport(lifecycle, 0);
    log.write("stopped");
    return status;
}

} // namespace
} // namespace leto

int main(int argc, char **argv)
{
    leto::ServerOptions options;
    CLI::App app;
    leto::defineServerOptions(app, options, LETO_VERSION);
    try {
        app.parse(argc, argv);
    } catch (const CLI::ParseError &error) {
        return app.exit(error) == 0 ? 0 : leto::BadUsage;
    }
    // A log reader that has gone, or a limit on file size, must give an error and not end the service.
    leto::platform::surviveBrokenPipes();
    leto::platform::surviveFileSizeLimit();
    leto::platform::prepareStandardStreams();
    // A thread that Qt has waited for may still be freeing its part of OpenSSL while the process exits.
    OPENSSL_init_crypto(OPENSSL_INIT_NO_ATEXIT, nullptr);
    const QCoreApplication application(argc, argv);
    return leto::serve(options);
}
