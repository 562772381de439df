#pragma once

#include "core/client/foreign/json_link.h"

namespace leto::nacos {

/// Calls to one Nacos. A reply comes without the wrapper that some routes put around their data. A write that its guard
/// has stopped fails with ErrorKind::Conflict.
class Link : public foreign::JsonLink {
public:
    using JsonLink::JsonLink;

    /// Gives an access token. `path` is the route for it.
    Result<std::string> signIn(const std::string &path, const std::string &user, const std::string &password);
    /// Whose token it has; empty if that cannot be told.
    std::string user() const;

private:
    QList<std::pair<QByteArray, QByteArray>> commonHeaders() const override;
    Result<foreign::Json> interpret(const HttpCall &call, const HttpAnswer &answer) const override;
};

} // namespace leto::nacos
