#pragma once

#include "core/model/clock.h"
#include "core/model/result.h"

#include <QJsonArray>
#include <QJsonObject>

namespace leto {

/// An ID token of OpenID Connect. Its claims can be had only through the checks.
class IdToken {
public:
    struct Expected {
        QString issuer;
        QString client;
        /// Empty if none was sent.
        QString nonce{};
    };

    /// Refuses all but the algorithms of a public key.
    static Result<IdToken> parse(const QString &text);

    /// `keys` are the provider's, as its JWK Set lists them.
    bool isSignedByOneOf(const QJsonArray &keys) const;
    Result<QJsonObject> verify(const QJsonArray &keys, const Expected &expected, Time now) const;

private:
    IdToken() = default;

    std::string m_text;
    QJsonObject m_header;
    QJsonObject m_claims;
};

} // namespace leto
