#pragma once

#include "core/client/connect.h"
#include "core/client/remote/remote_backend.h"
#include <QUrlQuery>

namespace leto {

bool isServerTarget(const QString &target);
/// Checks an http(s) URL, refuses to send a credential unencrypted to another host, and loads the authorities.
Result<RemoteBackend::Settings> serverSettings(const QString &target, const ConnectOptions &options);

/// Fails for http:// to another host, unless that is allowed.
Result<> refusePlainHttp(const QUrl &url, const ConnectOptions &options);
QString caFileOf(const ConnectOptions &options);
QString withQuery(const QString &location, const QUrlQuery &query);

} // namespace leto
