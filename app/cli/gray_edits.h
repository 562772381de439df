#pragma once

#include "app/cli/reach.h"

/// What the --gray options do to a command's edits. A namespace has one gray change, so edits may have to join one.
namespace leto::cli {

/// A command compares with the release, so it has no entry for a key that it wants as released. If the gray change has
/// such a key, this adds the entry by which sendToGray() takes it out.
Result<> takeBackFromGray(Session &session, const AudienceOptions &options, const std::optional<NamespaceState> &target,
                          const std::function<bool(const std::string &key)> &isNamed, std::vector<Entry> &entries);

/// Refuses to serve the edits to any client that the options do not choose.
Result<> sendToGray(Session &session, Change &change, const AudienceOptions &options);

/// Refuses options that would take clients out, unless they replace the audience.
Result<Audience> widenedAudience(const Catalog &catalog, const Gray &gray, const AudienceOptions &options,
                                 bool replaces);

} // namespace leto::cli
