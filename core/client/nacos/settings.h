#pragma once

#include "core/client/connect.h"

#include <QSslCertificate>
#include <QUrl>

/// A Nacos server as a store. A Nacos namespace is called a space here, since Leto's namespaces are Nacos's configs.
namespace leto::nacos {

struct Settings {
    /// With its context path, and no query.
    QUrl url;
    /// As Backend::location() gives it.
    QString location{};
    std::string token{};
    QList<QSslCertificate> authorities{};
    std::string layout = "spring";
    /// The ids of the spaces to list. If there are none, Nacos is asked for all.
    std::vector<std::string> spaces{};
    std::chrono::milliseconds listingAge{};
};

bool isNacosTarget(const QString &target);

/// Reads nacos+http(s)://HOST[:PORT][/PATH][?layout=LAYOUT&namespaces=A,B]. The path is /nacos unless given.
Result<Settings> settingsFor(const QString &target, const ConnectOptions &options);

} // namespace leto::nacos
