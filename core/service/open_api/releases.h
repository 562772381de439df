#pragma once

#include "core/service/open_api/script_call.h"

/// Apollo has a stack of releases: each call pushes one, even with nothing edited, and a rollback pops one. Leto's log
/// only grows, and only by changes. So a call that changed nothing is noted as an echo of the current release, and a
/// rollback as standing for the release that it brought back.
namespace leto::service::open_api {

/// What a script says of its release.
struct ReleaseNote {
    std::string title;
    std::string comment{};
};

struct ReleaseView {
    Target target;
    std::int64_t id = 0;
    ReleaseNote note{};
    std::string author{};
    Time time{};
    Snapshot items{};
};

/// Nothing while the namespace has no release, or the branch has not been sent.
using LatestRelease = std::optional<ReleaseView>;

Result<LatestRelease> readLatestRelease(const ScriptCall &script, const Path &path);
/// Releases the token's edits. A branch's release also takes `deletedKeys` away from its clients.
Result<LatestRelease> createRelease(const ScriptCall &script, const Path &path, const ReleaseNote &note,
                                    std::span<const std::string> deletedKeys);
/// `id` must be that of a namespace's latest release.
Result<> rollBack(const ScriptCall &script, std::string_view env, std::int64_t id);
/// Releases the branch to every client. Unless it is deleted, it begins anew, empty and with the same rules.
Result<LatestRelease> mergeBranch(const ScriptCall &script, const Path &path, const ReleaseNote &note,
                                  bool deletesBranch);

} // namespace leto::service::open_api
