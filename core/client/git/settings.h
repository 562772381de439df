#pragma once

#include "core/client/connect.h"

/// A git repository as a store. Leto works in a bare copy of its own, through the git program.
namespace leto::git {

struct Settings {
    /// As git takes it. It has no password.
    QString url;
    /// As Backend::location() gives it.
    QString location{};
    /// Or a tag. Empty for the repository's default branch.
    std::string branch{};
    /// Unset, they come from the repository's settings file, or are recognised.
    std::optional<std::string> layout{};
    std::optional<std::string> folder{};
    QString caFile{};
    /// The folder of Leto's copy.
    QString copy{};
    std::chrono::milliseconds listingAge{};
    /// While the host cannot be reached, reads are answered from the copy.
    bool readsOffline = false;

    bool isLocal() const { return url.startsWith(u"file://"); }
};

bool isGitTarget(const QString &target);

/// Reads git+URL[?branch=NAME&layout=LAYOUT&folder=PATH]. The URL can also be USER@HOST:PATH, or a path.
Result<Settings> settingsFor(const QString &target, const ConnectOptions &options);

} // namespace leto::git
