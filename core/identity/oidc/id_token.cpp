#include "core/identity/oidc/id_token.h"

#include "core/identity/oidc/signature.h"

#include <QJsonDocument>
#include <QRegularExpression>

namespace leto {
namespace {

constexpr double ClockSkewSeconds = 60;
constexpr qsizetype LongestSubject = 255;

Failure refuseIdToken(const QString &cause)
{
    return fail(ErrorKind::Unauthenticated, QObject::tr("The identity provider's ID token is refused: %1"), cause);
}

QString shownClaim(const QJsonValue &claim)
{
    return inQuotes(toUtf8(claim.toVariant().toStringList().join(u' ')));
}

} // namespace

Result<IdToken> IdToken::parse(const QString &text)
{
    static const QRegularExpression ofPublicKey(QRegularExpression::anchoredPattern("(RS|PS|ES)(256|384|512)"));
    const QStringList parts = text.split(u'.');
    const auto decode = [&parts](qsizetype index) {
        return QJsonDocument::fromJson(
                   QByteArray::fromBase64(parts.value(index).toLatin1(), QByteArray::Base64UrlEncoding))
            .object();
    };
    IdToken token;
    token.m_text = toUtf8(text);
    token.m_header = decode(0);
    token.m_claims = decode(1);
    if (parts.size() != 3 || token.m_header.isEmpty() || token.m_claims.isEmpty() || token.m_header.contains(u"crit"))
        return refuseIdToken(QObject::tr("it is missing, encrypted or malformed"));
    if (const QJsonValue algorithm = token.m_header.value(u"alg"); !ofPublicKey.match(algorithm.toString()).hasMatch())
        return refuseIdToken(
            fill(QObject::tr("its algorithm is %1, and Leto takes only RS, PS and ES"), shownClaim(algorithm)));
    return token;
}

bool IdToken::isSignedByOneOf(const QJsonArray &keys) const
{
    const QString algorithm = m_header[u"alg"].toString();
    return std::ranges::any_of(keys.toVariantList(), [&](const QVariant &listed) {
        const QJsonObject key = listed.toJsonObject();
        return key[u"kty"] == (algorithm.startsWith(u"ES") ? "EC" : "RSA") && key[u"use"].toString("sig") == u"sig"
            && key[u"alg"].toString(algorithm) == algorithm
            && (!m_header.contains(u"kid") || key[u"kid"] == m_header[u"kid"])
            && isSignedBy(m_text, QJsonDocument(key).toJson(QJsonDocument::Compact).toStdString());
    });
}

Result<QJsonObject> IdToken::verify(const QJsonArray &keys, const Expected &expected, Time now) const
{
    if (!isSignedByOneOf(keys))
        return refuseIdToken(QObject::tr("its signature is not from one of the provider's keys"));
    if (m_claims[u"iss"] != expected.issuer)
        return refuseIdToken(fill(QObject::tr("its issuer is %1"), shownClaim(m_claims[u"iss"])));
    const QJsonValue audience = m_claims[u"aud"];
    const QJsonArray audiences = audience.isArray() ? audience.toArray() : QJsonArray{audience};
    if (!audiences.contains(expected.client)
        || ((audiences.size() > 1 || m_claims.contains(u"azp")) && m_claims[u"azp"] != expected.client))
        return refuseIdToken(
            fill(QObject::tr("its audience is %1, or it was issued to another client"), shownClaim(audience)));
    const double seconds = std::chrono::duration<double>(now.time_since_epoch()).count();
    if (m_claims[u"exp"].toDouble() + ClockSkewSeconds < seconds)
        return refuseIdToken(QObject::tr("it has expired. Check the server's clock"));
    if (std::max(m_claims[u"nbf"].toDouble(), m_claims[u"iat"].toDouble()) - ClockSkewSeconds > seconds)
        return refuseIdToken(QObject::tr("it is not valid yet. Check the server's clock"));
    if (!expected.nonce.isEmpty() && m_claims[u"nonce"] != expected.nonce)
        return refuseIdToken(QObject::tr("its nonce is that of another sign-in"));
    if (const QString subject = m_claims[u"sub"].toString(); subject.isEmpty() || subject.size() > LongestSubject)
        return refuseIdToken(QObject::tr("it names no person"));
    return m_claims;
}

} // namespace leto
