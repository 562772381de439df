#pragma once

#include "core/identity/identity_provider.h"
#include "core/identity/oidc/provider_http.h"
#include "core/identity/options.h"
#include "core/model/requests/sign_on_requests.h"

#include <mutex>

namespace leto {

/// PKCE's S256.
std::string challengeOf(std::string_view verifier);

/// An OpenID Connect provider, with this server as its client. It keeps nothing about a sign-in that is under way, so
/// any node can finish what another began: the nonce follows from the challenge.
class OidcProvider : public IdentityProvider {
public:
    struct DeviceAnswer {
        /// Unset while the person has not answered.
        std::optional<ProviderPerson> person{};
        bool slowDown = false;
    };

    /// Checks the options, and does not call the provider yet. `stop` breaks off the calls in flight.
    static Result<std::unique_ptr<OidcProvider>> make(const SignOnOptions &options, const std::string &redirectUrl,
                                                      const std::stop_token &stop);
    OidcProvider(OidcOptions options, ProviderHttp http, const std::string &secret, const std::string &redirectUrl);

    Result<std::string> authorizationUrl(const std::string &challenge, const std::string &state);
    Result<ProviderPerson> redeemCode(const std::string &code, const std::string &verifier);
    Result<DeviceSignIn> beginDeviceFlow();
    Result<DeviceAnswer> pollDeviceFlow(const std::string &deviceCode);
    void recheck(std::span<service::Recheck> rechecks, QDeadlineTimer deadline) override;

private:
    struct Fetched {
        QJsonObject json{};
        QDeadlineTimer staleness{};
    };

    /// From `cache`, unless that is stale.
    Result<QJsonObject> fetch(const QUrl &url, Fetched &cache);
    Result<QJsonObject> metadata();
    Result<QUrl> endpoint(QStringView name);
    FormFields openingFields() const;
    /// With the client's credentials.
    Result<ProviderHttp::Reply> post(QStringView endpointName, FormFields form);
    Result<QJsonObject> verifyIdToken(const QString &text, const QString &nonce);
    /// From the token endpoint's reply and the claims of its ID token.
    Result<ProviderPerson> describe(const QJsonObject &tokens, QJsonObject claims);
    Answer refresh(std::string_view subject, ProviderPerson &known);

    const OidcOptions m_options;
    const ProviderHttp m_http;
    const QString m_secret;
    const QString m_redirectUrl;
    std::mutex m_mutex;
    Fetched m_metadata;
    Fetched m_keys;
};

} // namespace leto
