#pragma once

#include "core/importer/apollo_import.h"
#include "core/model/change/audience.h"
#include "core/model/records/delivery.h"

namespace leto::importer {

/// A gray branch that some clients are served.
struct Branch {
    Audience audience{};
    /// All that they get, without comments or types.
    Snapshot values{};
};

/// A namespace as Apollo has it.
struct Incoming {
    Address address;
    /// What a portal has released, or the working copy that an export holds.
    Snapshot items{};
    /// The portal's release, which may be empty; 0 if it has none, and for an export.
    ReleaseNumber release = 0;
    /// The portal's working copy, if it differs from `items`.
    std::optional<Snapshot> unreleased{};
    /// If the name is public, the app that it belongs to.
    std::string owner{};
    std::optional<Branch> branch{};
    /// Whether an unset `branch` means that there is none.
    bool isBranchKnown = false;

    bool isOverride() const { return !owner.empty() && !sameName(owner, address.app); }
};

struct IncomingKey {
    /// Apollo's.
    std::int64_t id = 0;
    std::string secret{};
    KeyMode mode = KeyMode::Disabled;
};

/// All the access keys of an app in an environment.
struct IncomingKeys {
    std::string app;
    std::string env;
    std::vector<IncomingKey> keys{};
};

struct Extract {
    std::vector<Incoming> namespaces{};
    std::vector<ImportRemark> remarks{};
    std::vector<IncomingKeys> accessKeys{};
};

/// How a long step tells its progress, and learns that it is to stop.
struct Watch {
    ApolloImport::ProgressHandler onProgress{};
    const std::atomic<bool> *cancelled = nullptr;

    bool isCancelled() const { return cancelled && *cancelled; }
    /// Returns whether to go on.
    bool step(ImportStage stage, std::size_t done, std::size_t total) const
    {
        if (onProgress)
            onProgress({stage, done, total});
        return !isCancelled();
    }
};

} // namespace leto::importer
