#pragma once

#include "app/desktop/workspace/draft_policy.h"
#include "core/document/edit.h"

#include <map>

/// From the entries of a document's draft to its text, and back. All of this may run on any thread.
namespace leto {

/// Why an entry cannot be written into the text, by its key.
using Refusals = std::map<std::string, QString, std::less<>>;

/// A hunk, or the whole text.
bool isTextKey(std::string_view key);
/// Its name depends on what stands before it, so another release may give that name to something else.
bool isPositional(std::string_view key);

struct EditedDocument {
    /// Without the entries that are refused.
    Document document;
    Refusals refusals{};
};
EditedDocument editWhatFits(const Address &address, const Document &released, std::span<const Entry> entries);

/// Entries that are based on a release, ready to become rows.
struct DocumentRows {
    /// Those in conflict are as if the user had kept theirs.
    std::vector<Entry> entries{};
    /// For each of those, the base that the user saw.
    std::map<std::string, ItemPtr, std::less<>> seenBases{};
    /// For each new key, the one before it in the text.
    std::map<std::string, std::string, std::less<>> predecessors{};
    /// Entries that do not fit the release, as they were given.
    std::vector<Entry> refused{};
};
DocumentRows mergeOntoRelease(const Address &address, const Document &released, std::span<const Entry> entries);

/// A draft as it was at one moment.
struct DocumentState {
    Address address;
    Document released;
    /// With conflicts settled for the user's side.
    std::vector<Entry> entries{};
    /// What those give, if that is known.
    std::optional<EditedDocument> known{};
    DraftPolicy policy{};
    Snapshot inherited{};
    /// Tells one moment from the next.
    int version = 0;

    EditedDocument edited() const { return known ? *known : editWhatFits(address, released, entries); }
};

/// What a draft becomes through an edit of its text.
struct TextEdit {
    /// With its secrets sealed.
    Document document{};
    /// All of the draft's entries.
    DocumentRows rows{};
    /// Those of the draft before, which the text did not show.
    Refusals refusals{};
    /// The draft had changed since the user saw it, so `document` differs from what they typed by more than secrets.
    bool isMerged = false;
    /// The typed text holds the clear value of a secret.
    bool hasSealed = false;
    /// What was wrong with each value that was sealed, if anything.
    std::vector<std::pair<ItemPtr, QString>> sealedFaults{};
};
/// The fault's line is 0 if it has none.
using TextReading = tl::expected<TextEdit, SyntaxFault>;
/// With the line and column, if it has them.
QString describeFault(const SyntaxFault &fault);

/// Merges into the draft what the user changed from one text to the other. `sealed` are the secrets that come with the
/// new text.
TextReading readText(const DocumentState &state, const std::string &seen, std::string typed,
                     std::span<const ItemPtr> sealed = {});
/// The same for keys and hunks.
TextReading readEntries(const DocumentState &state, std::vector<Entry> entries);

} // namespace leto
