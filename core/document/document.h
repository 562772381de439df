#pragma once

#include "core/document/node.h"
#include "core/model/records/release.h"
#include "core/text/faults.h"

namespace leto {

namespace document {
class Outline;
}

/// Where a key of a document stands.
struct KeyPlace {
    /// Of its value. For one that comes through an alias, that is where the anchor has it.
    document::Span span{};
    int line = 0;
    /// An index into Document::sections().
    std::size_t section = 0;
    /// For a key that comes through an alias or "<<": the key whose value it shares, if that has a name.
    std::string via{};
    bool isBorrowed = false;
};

/// A text, and the same seen as keys. It is immutable, copies in constant time, and any thread may read it.
///
/// A namespace stores it as the item DocumentKey, with SecretPlaceholder in place of each secret value, and one sealed
/// item for each of those. That is stored(), which is what releases, the API and Apollo's protocols have. Tables,
/// comparisons, rules and searches use keys().
class Document {
public:
    Document() = default;
    /// The last few texts are remembered, so asking again for one does not read it again.
    Document(DocumentKind kind, Snapshot stored);
    static Document ofText(DocumentKind kind, std::string text);

    DocumentKind kind() const { return m_kind; }
    const Snapshot &stored() const { return m_stored; }
    /// With placeholders. Empty if there is none yet, or if it isSecret().
    const std::string &text() const;
    /// As a whole.
    bool isSecret() const;

    /// False for XML and plain text, and for a text that is secret, has a fault, or is one scalar.
    bool hasKeys() const;
    /// If it hasKeys(), an item for each, with secrets sealed. If not, stored().
    const Snapshot &keys() const { return m_keys; }
    /// Why the text cannot be released. XML is checked too.
    const std::optional<SyntaxFault> &fault() const;
    /// Why clients cannot parse a text that Leto can. Releasing it needs consent.
    std::optional<SyntaxFault> strictFault() const;

    /// Null if there is no such key.
    const KeyPlace *placeOf(std::string_view key) const;
    /// The key that is written on the line, or else the next one below it, or else the last. Empty if it has none.
    std::string keyAtLine(int line) const;

    /// Each section's Spring profile, or else its number from 1.
    std::vector<std::string> sections() const;
    /// The name in keys() of a section's key, whether or not that exists. The section is a profile or a number.
    Result<std::string> keyIn(std::string_view section, std::string_view key) const;
    /// The keys of one section, by their names within it.
    Result<Snapshot> keysIn(std::string_view section) const;

    /// Null unless it hasKeys(). For the rest of core/document.
    const document::Outline *outline() const;

private:
    DocumentKind m_kind = DocumentKind::Text;
    Snapshot m_stored;
    std::shared_ptr<const document::Outline> m_outline;
    Snapshot m_keys;
};

/// What tables, comparisons, rules and searches see of a namespace: its items, or for a document its keys().
Snapshot keysOf(std::optional<DocumentKind> kind, const Snapshot &stored);
/// The same, with the release that last changed each key where that is known.
Snapshot keysOf(const NamespaceState &state);

} // namespace leto
