#include "app/server/options.h"

#include <CLI/CLI.hpp>

namespace leto {
namespace {

template<typename T>
T valueOfOption(const std::string &option, Result<T> parsed)
{
    if (!parsed)
        throw CLI::ValidationError(option, toUtf8(parsed.error().message));
    if constexpr (!std::is_void_v<T>)
        return std::move(*parsed);
}

void defineServingOptions(CLI::App &app, ServingOptions &options)
{
    const auto setEnvironment = [&options](const std::string &name) {
        valueOfOption("--env", validateName(name));
        options.environment = name;
    };
    app.add_option_function<std::string>(
           "--env", setEnvironment, "Also serve this environment to applications at the root, creating it if need be")
        ->type_name("ENV");
    const auto setUrl = [&options](const std::string &url) {
        options.network.advertisedUrl = valueOfOption("--advertise", parseAdvertisedUrl(url));
    };
    app.add_option_function<std::string>(
           "--advertise", setUrl, "The URL at which applications reach this server (default: as each request says)")
        ->type_name("URL");
    const auto setPublicUrl = [&options](const std::string &url) {
        options.publicUrl = valueOfOption("--public-url", parseAdvertisedUrl(url));
    };
    app.add_option_function<std::string>("--public-url", setPublicUrl,
                                         "The URL at which people reach this server, for links and single sign-on "
                                         "(default: --advertise, else --listen)")
        ->type_name("URL");
    const auto addNetworks = [&app](const char *name, std::vector<IpNetwork> &networks, const char *help) {
        const auto add = [name, &networks](const std::vector<std::string> &texts) {
            for (const std::string &text : texts)
                networks.push_back(valueOfOption(name, IpNetwork::parse(text)));
        };
        app.add_option_function<std::vector<std::string>>(name, add, help)->type_name("CIDR")->delimiter(',');
    };
    addNetworks("--allow-unsigned", options.network.unsignedNetworks,
                "Let applications in this network read without an access key, unless their app has enforced one");
    addNetworks("--trusted-proxy", options.network.trustedProxies,
                "Trust the X-Forwarded headers of peers in this network");
}

void defineSignOnOptions(CLI::App &app, SignOnOptions &options)
{
    const auto add = [&app](const char *name, auto &value, const char *type, const char *help) {
        return app.add_option(name, value, help)->type_name(type)->group("Sign-in");
    };
    const auto isFile = CLI::ExistingFile.description("");
    OidcOptions &oidc = options.oidc;
    auto *issuer = add("--oidc-issuer", oidc.issuer, "URL", "Sign people in through this OpenID Connect provider");
    issuer->needs(
        add("--oidc-client", oidc.client, "ID", "The client that is registered there for this server")->needs(issuer));
    add("--oidc-secret-file", oidc.secretFile, "FILE", "Holds the client's secret, if it has one")
        ->needs(issuer)
        ->check(isFile);
    add("--oidc-scopes", oidc.scopes, "TEXT", "The scopes to ask for")->needs(issuer)->capture_default_str();
    add("--oidc-groups-claim", oidc.groupsClaim, "NAME", "The claim that lists a person's groups")
        ->needs(issuer)
        ->capture_default_str();
    add("--oidc-parameter", oidc.parameters, "NAME=VALUE", "Also send this when a sign-in begins")->needs(issuer);

    LdapOptions &ldap = options.ldap;
    auto *url = add("--ldap-url", ldap.url, "URL",
                    "Check passwords in this directory: ldaps://HOST, or ldap://HOST with StartTLS")
                    ->excludes(issuer);
    url->needs(add("--ldap-base", ldap.base, "DN", "Where the people are")->needs(url));
    add("--ldap-group-base", ldap.groupBase, "DN", "Where the groups are (default: --ldap-base)")->needs(url);
    auto *account =
        add("--ldap-bind-dn", ldap.bindDn, "DN", "The account that searches (default: anonymous)")->needs(url);
    account->needs(add("--ldap-password-file", ldap.passwordFile, "FILE", "Holds that account's password")
                       ->needs(account)
                       ->check(isFile));
    add("--ldap-filter", ldap.filter, "FILTER", "Only people who also match this may sign in")->needs(url);

    add("--provider-ca-file", options.caFile, "FILE",
        "Trust only these authorities (PEM) for the provider or directory")
        ->check(isFile);
    add("--provider-interval", options.recheckSeconds, "SECONDS",
        "How often to ask again about those who are signed in")
        ->capture_default_str()
        ->check(CLI::Range(1, 3600).description(""));
    add("--provider-timeout", options.timeoutSeconds, "SECONDS", "How long to wait for each answer")
        ->capture_default_str()
        ->check(CLI::Range(1, 15).description(""));
}

} // namespace

void defineServerOptions(CLI::App &app, ServerOptions &options, const std::string &version)
{
    app.name("letod");
    app.description("Serves a Leto store to a team, over HTTP.");
    app.footer(
        "On a store with no account, letod creates the user admin, with the token in LETO_ADMIN_TOKEN if that is\n"
        "set, or else with a random one that it prints once.");
    app.add_option("--store", options.store,
                   "A file or a postgresql:// URL, created if need be (default: the user's own store)")
        ->type_name("TARGET");
    app.add_option("--secret-key", options.secretKeyFile, "The file with the private key of the store's secrets")
        ->type_name("FILE")
        ->envname("LETO_SECRET_KEY_FILE");
    app.add_option("--listen", options.listener.address, "Where to listen")
        ->type_name("HOST:PORT")
        ->capture_default_str();
    defineServingOptions(app, options.serving);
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
        return app.add_option(name, value, help)
            ->type_name(type)
            ->capture_default_str()
            ->check(CLI::Range(1, 1'000'000).description(""));
    };
    addLimit("--max-connections", options.listener.maxConnections, "N", "Refuse connections beyond this many");
    app.add_option("--threads", options.listener.threads,
                   "Threads for the network (default: one for each core, up to 8)")
        ->type_name("N")
        ->check(CLI::Range(1, 64).description(""));
    addLimit("--cache-size", options.cacheBudget.mebibytes, "MIB", "The memory for all caches together")
        ->envname("LETO_CACHE_SIZE");
    addLimit("--lock-timeout", options.lockSeconds, "SECONDS", "How long a write waits for the store's lock");
    addLimit("--shutdown-timeout", options.shutdownSeconds, "SECONDS", "How long a shutdown may take");
    defineSignOnOptions(app, options.serving.signOn);
    app.set_version_flag("--version", "letod " + version);
}

} // namespace leto
