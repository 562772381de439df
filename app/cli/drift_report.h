#pragma once

#include "app/cli/session.h"

namespace leto::cli {

/// How one namespace departs from its file.
struct NamespaceDrift {
    Address address;
    /// Unset if the namespace does not exist.
    std::optional<NamespaceState> actual;
    /// As findDrift() gives them.
    std::vector<Entry> entries;
    /// For each entry, the release that last changed or deleted its key, or null. Filled by attribute().
    std::vector<StampPtr> stamps{};

    /// Secrets that the user may not set against the file. They are in no entry.
    std::vector<std::string> uncompared{};

    bool hasDrifted() const { return !actual || !entries.empty(); }
};

/// Finds out who last changed each key.
Result<> attribute(Session &session, NamespaceDrift &drift);

void printDrift(Output &output, std::span<const NamespaceDrift> drifts);
/// The member "drift": an array with an object for each namespace that has drifted.
void writeDrift(JsonWriter &json, std::span<const NamespaceDrift> drifts);

} // namespace leto::cli
