#pragma once

#include "app/cli/writing.h"
#include "core/document/document.h"

/// What the commands share about documents.
namespace leto::cli {

/// Nothing for a table.
std::optional<Document> documentOf(const NamespaceState &state);
/// The same for a namespace that is about to be written to. One that does not exist yet has no text.
std::optional<Document> documentAt(const Address &address, DocumentForm form,
                                   const std::optional<NamespaceState> &target);

/// Fails, with the reason, unless the document has keys.
Result<> requireKeys(const Address &address, const Document &document);

/// The option --section, for a command that takes keys.
struct SectionOption {
    std::string name;

    void define(Syntax &syntax);
    /// The name of the section's key in the namespace. Without the option, the key itself.
    Result<std::string> keyIn(const Address &address, const std::optional<Document> &document,
                              const std::string &key) const;
    /// The same for each of the keys, of which the option needs at least one.
    Result<> resolve(const NamespaceState &state, std::span<std::string> keys) const;
    /// The document's keys, or those of the section by their names within it.
    Result<Snapshot> keysIn(const Address &address, const std::optional<Document> &document) const;
};

/// Gives `set`, which is for a document, the entries that make it exactly this text, with secrets sealed. It includes
/// addGrayKeys().
Result<> setText(Session &session, const Catalog &catalog, const WriteOptions &options,
                 const std::optional<NamespaceState> &target, std::string text, ItemChangeSet &set);

/// Adds the keys that follow through an alias, if the change is for others to read without a store.
Result<> addFollowers(const WriteOptions &options, const Document &current, ItemChangeSet &set);

/// Says what clients get once their text is laid over another by key.
void noticeGains(Session &session, const Address &address, std::span<const Entry> gains);

} // namespace leto::cli
