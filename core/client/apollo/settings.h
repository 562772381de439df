#pragma once

#include "core/client/connect.h"

#include <QSslCertificate>
#include <QUrl>

namespace leto::portal {

struct Settings {
    /// With no query.
    QUrl url;
    /// As Backend::location() gives it.
    QString location{};
    std::string token{};
    QList<QSslCertificate> authorities{};
    /// The Apollo user that a token's writes are recorded under. Apollo refuses a name that it does not know.
    std::string operatorName = "apollo";
    /// If any are given, only these are listed.
    std::vector<std::string> apps{};
    /// The department of new apps.
    std::string organisation{};
    /// Apollo's defaults. A portal does not tell whether they have been raised.
    BackendLimits limits{.key = 128, .value = 20'000, .comment = 256, .title = 64, .keysIgnoreCase = true};
};

bool isPortalTarget(const QString &target);

/// Reads [apollo+]http(s)://HOST[:PORT][/PATH][?operator=NAME&apps=A,B&org=ID&value-limit=N].
Result<Settings> settingsFor(const QString &target, const ConnectOptions &options);

} // namespace leto::portal
