#pragma once

#include "core/client/connect.h"

namespace leto {

/// A store or a server that the window can work on. It holds no credential.
struct ConnectionSpec {
    /// As Backend::location() writes it. It tells one connection from another.
    QString location;
    /// Empty to go by the location.
    QString name{};
    /// Who signed in last.
    QString user{};
    QString caFile{};
    bool allowPlainHttp = false;

    /// A letod, an Apollo portal, Nacos or a git host.
    bool isServer() const;
    bool isLetod() const;
    bool isApollo() const;
    bool isNacos() const;
    bool isGit() const;
    bool isDatabase() const;
    bool isPlainHttp() const;
    /// One of those after the location's "?"; empty if it has none of that name.
    QString setting(const char *key) const;
    /// The same connection with that setting, or without it if the value is empty.
    ConnectionSpec withSetting(const char *key, const QString &value) const;
    /// Plain text.
    QString title() const;
    /// A saved connection never borrows LETO_TOKEN, which may be meant for another server. The token of a database is
    /// its URL with the password.
    ConnectOptions options(const std::string &token, const QString &cacheFolder = {}) const;

    bool operator==(const ConnectionSpec &) const = default;
};

/// The connection with its location in canonical form, or why it cannot be used.
Result<ConnectionSpec> checked(ConnectionSpec connection);

} // namespace leto
