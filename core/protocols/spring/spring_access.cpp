#include "core/protocols/spring/spring_access.h"

#include <openssl/crypto.h>

namespace leto::spring {
namespace {

constexpr std::size_t MostProfiles = 64;

std::string passwordIn(const http::Request &request)
{
    std::string_view encoded = request.header("Authorization");
    if (!sameName(takePart(encoded, ' '), "Basic"))
        return {};
    const QByteArray pair = QByteArray::fromBase64(QByteArray::fromRawData(encoded.data(), std::ssize(encoded)));
    return std::string(std::string_view(pair.data(), pair.size()).substr(pair.indexOf(':') + 1));
}

/// Null if there is none.
const AccessKey *findKey(const Gate &gate, std::string_view password)
{
    for (const store::StoredKey &stored : gate.keys) {
        if (stored.secret.size() == password.size()
            && CRYPTO_memcmp(stored.secret.data(), password.data(), password.size()) == 0)
            return &stored.key;
    }
    return nullptr;
}

/// Sets the environment and the key. One secret can be a key of several environments, so the one that was named goes
/// first.
Result<> findCaller(Admitted &admitted, const http::Request &request, const std::string &app, const DeliveryView &view,
                    const NetworkPolicy &policy)
{
    const std::string password = passwordIn(request);
    std::optional<Error> unopened;
    const auto isKeyOf = [&](std::string_view env) {
        const std::shared_ptr<const Gate> gate = view.gateOf(app, env);
        if (gate->unopened)
            unopened = gate->unopened;
        const AccessKey *key = findKey(*gate, password);
        if (key)
            std::tie(admitted.env, admitted.accessKey) = std::tie(key->env, key->id);
        return key != nullptr;
    };
    if (!password.empty() && (isKeyOf(admitted.env) || std::ranges::any_of(*admitted.environments, isKeyOf)))
        return {};
    if (policy.allowsUnsigned(request.source) && !view.gateOf(app, admitted.env)->hasEnforced
        && !view.gateOf(app, DefaultEnvironment)->hasEnforced)
        return {};
    if (unopened)
        return fail(ErrorKind::Unavailable, QStringLiteral("%1"), unopened->message);
    return fail(
        ErrorKind::Unauthenticated,
        QObject::tr("The password is not an access key of %1. Set spring.cloud.config.username to any name, and "
                    "spring.cloud.config.password to the secret that \"letoctl access-key create %1/ENV\" prints"),
        app);
}

} // namespace

Result<Admitted> admit(const http::Request &request, const ClientCall &call, const DeliveryView &view,
                       const NetworkPolicy &policy)
{
    if (static_cast<std::size_t>(std::ranges::count(call.name, ',')) >= MostProfiles)
        return fail(ErrorKind::Invalid, QObject::tr("A request can name at most %1 profiles"), MostProfiles);
    Admitted admitted{.environments = view.environments()};
    appendProfiles(admitted.profiles, call.name);
    QVarLengthArray<std::pair<std::string_view, std::string>, 2> named;
    for (const std::string &profile : admitted.profiles) {
        if (namesEnvironment(profile, *admitted.environments))
            named.emplace_back(profile, view.resolveEnvironment(profile));
    }
    if (!named.isEmpty())
        std::tie(admitted.envProfile, admitted.env) = named.front();
    LETO_CHECK(findCaller(admitted, request, call.reader.app, view, policy));
    for (const auto &[profile, env] : named) {
        if (!sameName(env, admitted.env))
            return refuseProfile(profile, admitted.env);
    }
    return admitted;
}

Failure refuseProfile(std::string_view profile, std::string_view env)
{
    return fail(ErrorKind::Forbidden,
                QObject::tr("This client reads the environment %1, and the profile %2 names another"), env, profile);
}

} // namespace leto::spring
