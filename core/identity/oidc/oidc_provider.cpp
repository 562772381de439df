#include "core/identity/oidc/oidc_provider.h"

#include "core/formats/files.h"
#include "core/identity/oidc/id_token.h"

#include <QCryptographicHash>

namespace leto {
namespace {

/// For this long, a key that the provider has withdrawn may still be taken.
constexpr std::chrono::minutes MetadataLifetime(5);

QString nonceOf(const std::string &challenge)
{
    return toQString(challengeOf("nonce " + challenge));
}

Failure refusalIn(const ProviderHttp::Reply &reply)
{
    constexpr qsizetype Longest = 300;
    const QString description = reply.json[u"error_description"].toString();
    const QString cause = reply.error().isEmpty() ? fill(QStringLiteral("HTTP %1"), reply.status)
        : description.isEmpty()                   ? reply.error()
                                                  : reply.error() + ", " + description;
    return fail(ErrorKind::Unauthenticated, QObject::tr("The identity provider refused: %1"),
                toUtf8(cause.left(Longest)));
}

} // namespace

std::string challengeOf(std::string_view verifier)
{
    return QCryptographicHash::hash(verifier, QCryptographicHash::Sha256)
        .toBase64(QByteArray::Base64UrlEncoding | QByteArray::OmitTrailingEquals)
        .toStdString();
}

Result<std::unique_ptr<OidcProvider>> OidcProvider::make(const SignOnOptions &options, const std::string &redirectUrl,
                                                         const std::stop_token &stop)
{
    LETO_CHECK(ProviderHttp::checkUrl(toQString(options.oidc.issuer)));
    for (const std::string &parameter : options.oidc.parameters) {
        if (parameter.find('=') == std::string::npos)
            return fail(ErrorKind::Invalid, QObject::tr("Write the parameter %1 as NAME=VALUE"), inQuotes(parameter));
    }
    LETO_TRY(secret, readSecretFile(options.oidc.secretFile));
    ProviderHttp http{{}, std::chrono::seconds(options.timeoutSeconds), stop};
    if (!options.caFile.empty()) {
        LETO_TRY(pem, readFile(toQString(options.caFile)));
        http.authorities = QSslCertificate::fromData(QByteArray::fromStdString(pem));
        if (http.authorities.isEmpty())
            return fail(ErrorKind::Invalid, QObject::tr("%1 holds no PEM certificate"), options.caFile);
    }
    return std::make_unique<OidcProvider>(options.oidc, std::move(http), secret, redirectUrl);
}

OidcProvider::OidcProvider(OidcOptions options, ProviderHttp http, const std::string &secret,
                           const std::string &redirectUrl)
    : m_options(std::move(options)), m_http(std::move(http)), m_secret(toQString(secret)),
      m_redirectUrl(toQString(redirectUrl))
{
}

Result<QJsonObject> OidcProvider::fetch(const QUrl &url, Fetched &cache)
{
    if (const std::scoped_lock lock(m_mutex); !cache.staleness.hasExpired())
        return cache.json;
    LETO_TRY(reply, m_http.send(url));
    if (reply.status != 200 || reply.json.isEmpty())
        return fail(ErrorKind::Unavailable,
                    QObject::tr("%1 does not give the identity provider's JSON: HTTP status %2"), url.toString(),
                    reply.status);
    const std::scoped_lock lock(m_mutex);
    cache = {reply.json, QDeadlineTimer(MetadataLifetime)};
    return std::move(reply.json);
}

Result<QJsonObject> OidcProvider::metadata()
{
    const QString issuer = toQString(m_options.issuer);
    LETO_TRY(
        json,
        fetch(QUrl(issuer.chopped(issuer.endsWith(u'/') ? 1 : 0) + "/.well-known/openid-configuration"), m_metadata));
    if (const QString named = json.value(u"issuer").toString(); named != issuer)
        return fail(ErrorKind::Unavailable,
                    QObject::tr("The identity provider calls its issuer %1, and letod was started with %2"),
                    inQuotes(toUtf8(named)), inQuotes(m_options.issuer));
    return std::move(json);
}

Result<QUrl> OidcProvider::endpoint(QStringView name)
{
    LETO_TRY(json, metadata());
    if (!json.contains(name))
        return fail(ErrorKind::NotFound, QObject::tr("The identity provider has no %1"), name.toString());
    return ProviderHttp::checkUrl(json.value(name).toString());
}

FormFields OidcProvider::openingFields() const
{
    FormFields fields{{"scope", toQString(m_options.scopes)}};
    for (std::string_view parameter : m_options.parameters) {
        const QString name = toQString(takePart(parameter, '='));
        fields.emplace_back(name, toQString(parameter));
    }
    return fields;
}

Result<ProviderHttp::Reply> OidcProvider::post(QStringView endpointName, FormFields form)
{
    LETO_TRY(url, endpoint(endpointName));
    LETO_TRY(json, metadata());
    const QString client = toQString(m_options.client);
    form.emplace_back("client_id", client);
    if (m_secret.isEmpty())
        return m_http.send(url, {}, form);
    const QJsonArray methods = json.value(u"token_endpoint_auth_methods_supported").toArray();
    if (methods.isEmpty() || methods.contains("client_secret_basic"))
        return m_http.send(
            url,
            "Basic " + QByteArray(QUrl::toPercentEncoding(client) + ':' + QUrl::toPercentEncoding(m_secret)).toBase64(),
            form);
    form.emplace_back("client_secret", m_secret);
    return m_http.send(url, {}, form);
}

Result<QJsonObject> OidcProvider::verifyIdToken(const QString &text, const QString &nonce)
{
    LETO_TRY(token, IdToken::parse(text));
    LETO_TRY(url, endpoint(u"jwks_uri"));
    LETO_TRY(known, fetch(url, m_keys));
    // The provider may have rotated its keys. The token came from the provider itself, so no stranger can cause this.
    if (!token.isSignedByOneOf(known.value(u"keys").toArray())) {
        const std::scoped_lock lock(m_mutex);
        m_keys = {};
    }
    LETO_TRY(current, fetch(url, m_keys));
    return token.verify(current.value(u"keys").toArray(),
                        {toQString(m_options.issuer), toQString(m_options.client), nonce}, currentTime());
}

Result<ProviderPerson> OidcProvider::describe(const QJsonObject &tokens, QJsonObject claims)
{
    const QString groupsClaim = toQString(m_options.groupsClaim);
    const QString subject = claims.value(u"sub").toString();
    const bool isComplete =
        claims.contains(groupsClaim) && (claims.contains(u"preferred_username") || claims.contains(u"email"));
    if (const Result<QUrl> url = endpoint(u"userinfo_endpoint");
        !isComplete && (url || url.error().kind != ErrorKind::NotFound)) {
        LETO_CHECK(url);
        LETO_TRY(reply, m_http.send(*url, "Bearer " + tokens[u"access_token"].toString().toLatin1().simplified()));
        if (reply.status != 200)
            return refusalIn(reply);
        if (reply.json.value(u"sub") != subject)
            return fail(ErrorKind::Unauthenticated,
                        QObject::tr("The identity provider's user info is about another person"));
        for (const QString &name : reply.json.keys()) {
            if (!claims.contains(name))
                claims.insert(name, reply.json.value(name));
        }
    }
    // Anyone can enter another's address.
    if (claims.value(u"email_verified") == false)
        claims.remove(u"email");
    ProviderPerson person{.id = m_options.issuer + ' ' + toUtf8(subject),
                          .secret = toUtf8(tokens[u"refresh_token"].toString())};
    for (const QStringView name : {QStringView(u"preferred_username"), QStringView(u"email"), QStringView(u"name")}) {
        if (const QString value = claims.value(name).toString(); !value.isEmpty())
            person.names.push_back(toUtf8(value));
    }
    for (const QString &group : claims.value(groupsClaim).toVariant().toStringList())
        person.groups.push_back(toUtf8(group));
    return person;
}

Result<std::string> OidcProvider::authorizationUrl(const std::string &challenge, const std::string &state)
{
    LETO_TRY(url, endpoint(u"authorization_endpoint"));
    FormFields fields = openingFields();
    fields.insert(fields.end(),
                  {{"response_type", "code"},
                   {"client_id", toQString(m_options.client)},
                   {"redirect_uri", m_redirectUrl},
                   {"state", toQString(state)},
                   {"nonce", nonceOf(challenge)},
                   {"code_challenge", toQString(challenge)},
                   {"code_challenge_method", "S256"}});
    return url.toEncoded().append(url.hasQuery() ? '&' : '?').append(encodeForm(fields)).toStdString();
}

Result<ProviderPerson> OidcProvider::redeemCode(const std::string &code, const std::string &verifier)
{
    LETO_TRY(reply,
             post(u"token_endpoint",
                  {{"grant_type", "authorization_code"},
                   {"code", toQString(code)},
                   {"redirect_uri", m_redirectUrl},
                   {"code_verifier", toQString(verifier)}}));
    if (reply.status != 200)
        return refusalIn(reply);
    LETO_TRY(claims, verifyIdToken(reply.json.value(u"id_token").toString(), nonceOf(challengeOf(verifier))));
    return describe(reply.json, claims);
}

Result<DeviceSignIn> OidcProvider::beginDeviceFlow()
{
    constexpr int UsualInterval = 5;
    constexpr int UsualLifetime = 600;
    LETO_TRY(reply, post(u"device_authorization_endpoint", openingFields()));
    if (reply.status != 200)
        return refusalIn(reply);
    const QJsonObject &json = reply.json;
    // Google says "url".
    LETO_TRY(url,
             ProviderHttp::checkUrl(json[u"verification_uri_complete"].toString(
                 json[u"verification_uri"].toString(json[u"verification_url"].toString()))));
    return DeviceSignIn{toUtf8(json[u"device_code"].toString()), toUtf8(json[u"user_code"].toString()),
                        url.toEncoded().toStdString(), std::max(1, json[u"interval"].toInt(UsualInterval)),
                        json[u"expires_in"].toInt(UsualLifetime)};
}

Result<OidcProvider::DeviceAnswer> OidcProvider::pollDeviceFlow(const std::string &deviceCode)
{
    LETO_TRY(
        reply,
        post(u"token_endpoint",
             {{"grant_type", "urn:ietf:params:oauth:grant-type:device_code"}, {"device_code", toQString(deviceCode)}}));
    if (reply.error() == u"authorization_pending" || reply.error() == u"slow_down")
        return DeviceAnswer{{}, reply.error() == u"slow_down"};
    if (reply.status != 200)
        return refusalIn(reply);
    LETO_TRY(claims, verifyIdToken(reply.json.value(u"id_token").toString(), {}));
    LETO_TRY(person, describe(reply.json, claims));
    return DeviceAnswer{std::move(person)};
}

IdentityProvider::Answer OidcProvider::refresh(std::string_view subject, ProviderPerson &known)
{
    if (known.secret.empty())
        return fail(ErrorKind::Invalid,
                    QObject::tr("The identity provider gave no refresh token, so people must sign in again and again. "
                                "Allow the client offline_access"));
    LETO_TRY(reply,
             post(u"token_endpoint", {{"grant_type", "refresh_token"}, {"refresh_token", toQString(known.secret)}}));
    if (reply.error() == u"invalid_grant")
        return std::nullopt;
    if (reply.status != 200)
        return refusalIn(reply);
    known.secret = toUtf8(reply.json.value(u"refresh_token").toString(toQString(known.secret)));
    // A refresh need not bring an ID token.
    LETO_TRY(claims,
             reply.json.contains(u"id_token") ? verifyIdToken(reply.json.value(u"id_token").toString(), {})
                                              : QJsonObject{{"sub", toQString(subject)}});
    LETO_TRY(person, describe(reply.json, claims));
    if (person.id != known.id)
        return fail(ErrorKind::Unauthenticated,
                    QObject::tr("The identity provider's user info is about another person"));
    person.secret = known.secret;
    return std::move(person);
}

void OidcProvider::recheck(std::span<service::Recheck> rechecks, QDeadlineTimer deadline)
{
    askInTurn(rechecks, deadline, m_options.issuer + ' ', std::bind_front(&OidcProvider::refresh, this));
}

} // namespace leto
