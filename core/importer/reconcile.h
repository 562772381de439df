#pragma once

#include "core/importer/source.h"

#include <set>

/// Telling what Apollo has changed since the last import from what has been edited in Leto.
namespace leto::importer {

/// A change that brings Apollo's state has an id that starts with this, which is how a later import knows its release.
inline constexpr std::string_view ImportMark = "apollo-import-";
/// The same for the proposal of Apollo's unreleased edits. Releasing that is a decision made in Leto.
inline constexpr std::string_view UnreleasedMark = "apollo-unreleased-";

/// What the imports so far have brought into a namespace.
struct Imported {
    Snapshot items{};
    /// The releases that were made in Leto.
    std::set<ReleaseNumber> ownReleases{};
};

Result<Imported> findImported(Backend &target, const NamespaceState &current);

/// The entries that carry Apollo's changes since `imported` into `state`. A key that has been edited in Leto, or made
/// secret there, is left as it is. A document counts as one key.
std::vector<Entry> reconcile(const Imported &imported, const NamespaceState &state, const Snapshot &apollo);

/// As creationOf(), but a document replaces a public one whole, as it does in Apollo.
ItemChangeSet wholeTextCreationOf(const Address &address, std::vector<Entry> entries = {});

/// Says how the two sides differ, if they do.
std::optional<QString> findDifference(const Snapshot &leto, const Snapshot &apollo);

} // namespace leto::importer
