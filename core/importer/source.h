#pragma once

#include "core/importer/apollo_import.h"

namespace leto::importer {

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

    bool isOverride() const { return !owner.empty() && !sameName(owner, address.app); }
};

struct Extract {
    std::vector<Incoming> namespaces{};
    std::vector<ImportRemark> remarks{};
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
