#pragma once

#include "core/compare/secret_matches.h"
#include "core/document/document.h"
#include "core/model/change/diff.h"
#include "core/model/change/gray.h"

namespace leto {

/// In the order of EntryKind: a repair creates what is missing, updates what has changed and deletes what is extra.
enum class DriftKind { Missing, Changed, Extra };

template<>
struct EnumNames<DriftKind> {
    static constexpr std::array<std::string_view, 3> values{"missing", "changed", "extra"};
};

/// How a namespace departs from its desired state: for each such key, an entry whose base is the actual item and
/// whose wanted item is the desired one. Neither order nor a field that the source does not express is drift.
std::vector<Entry> findDrift(const Snapshot &actual, std::vector<SourceItem> desired);

/// findDrift() takes a file's clear value for a secret as a change. The service can tell whether it is one.
void addQuestions(SecretQuestions &questions, const Address &address, std::span<const Entry> drift);
/// Takes out the changes of secrets that are not known to be changes. Returns the keys that were not compared.
std::vector<std::string> applyMatches(std::vector<Entry> &drift, const SecretMatches &matches);

DriftKind driftKindOf(const Entry &entry);

/// The entries that repair the drift of these keys. Extra keys stay unless they are pruned, or their list is replaced.
std::vector<Entry> repairOf(const Snapshot &actual, std::vector<Entry> drift, Prune prune);

/// How one namespace departs from its file.
struct NamespaceDrift {
    Address address;
    /// Unset if the namespace does not exist.
    std::optional<NamespaceState> actual;
    /// As findDrift() gives them.
    std::vector<Entry> entries;
    /// For each entry, the release that last changed or deleted its key, or null.
    std::vector<StampPtr> stamps{};
    /// Secrets that the user may not set against the file. No entry changes their values.
    std::vector<std::string> uncompared{};
    /// request::ListSecretKeys. The file's values for these are not printed.
    std::vector<std::string> secretKeys{};
    /// Drift is that of the release, so some clients may differ from the file although there is none.
    std::optional<Gray> gray{};
    /// Set if the file is a document's text.
    std::optional<DocumentKind> kind{};
    /// Then also the file's whole text, if the namespace has none yet, and DocumentDiff::toSeal, sorted.
    std::vector<Entry> firstText{};
    std::vector<std::string> toSeal{};

    bool hasDrifted() const { return !actual || !entries.empty(); }
};

/// Completes a drift that has its `actual` and `secretKeys`, with the keys that differ, and hunks for the rest.
Result<> findDocumentDrift(NamespaceDrift &drift, DocumentKind kind, std::string text);
/// The set that gives the document exactly the file's text, but for the secrets that were not compared.
Result<ItemChangeSet> documentRepairOf(const NamespaceDrift &drift, std::string_view publicKey);

/// An entry as it may be printed: the file's value for a secret key is masked.
Entry shownEntry(const NamespaceDrift &drift, std::size_t index);

} // namespace leto
