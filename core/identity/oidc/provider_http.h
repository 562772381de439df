#pragma once

#include "core/model/result.h"

#include <QJsonObject>
#include <QSslCertificate>
#include <QUrl>

#include <stop_token>

namespace leto {

using FormFields = std::vector<std::pair<QString, QString>>;

/// As a query or the body of a form.
QByteArray encodeForm(const FormFields &fields);

/// Asks an OpenID Connect provider for JSON, and waits. It follows no redirect, and reads a bounded reply.
struct ProviderHttp {
    struct Reply {
        int status = 0;
        QJsonObject json{};

        /// OAuth's code, such as invalid_grant; empty if there is none.
        QString error() const { return json[u"error"].toString(); }
    };

    /// Fails unless the URL is https, or http on this machine.
    static Result<QUrl> checkUrl(const QString &text);

    /// A POST if there is a form. It fails if no whole reply comes, or one that says that the provider is in trouble.
    Result<Reply> send(const QUrl &url, const QByteArray &authorization = {}, const FormFields &form = {}) const;

    /// If empty, the system's.
    QList<QSslCertificate> authorities{};
    std::chrono::seconds timeout{};
    std::stop_token stop{};
};

} // namespace leto
