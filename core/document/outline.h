#pragma once

#include "core/document/document.h"
#include "core/document/path.h"
#include "core/document/syntax.h"

#include <boost/unordered/unordered_flat_map.hpp>

namespace leto::document {

/// Nothing for XML and plain text.
std::optional<Parsed> parse(DocumentKind kind, std::string_view text, EnvDialect dialect = EnvDialect::Shell);

/// A leaf's value and type as an item has them.
std::string_view valueOf(const Node &leaf);
ValueType typeOf(const Node &leaf);

/// A text that has been read, with a name for each of its leaves. It knows nothing of secrets, and is immutable.
class Outline {
public:
    struct Key {
        ItemPtr item;
        KeyPlace place{};
        /// The one that counts, of a key that is written more than once.
        const Node *node = nullptr;
        /// Its other places: those that it overrides, and in YAML those that spell the same name and value otherwise.
        std::vector<const Node *> twins{};
        /// The key that has its value in the text. That is itself, unless it comes through an alias.
        std::uint32_t owner = 0;
        Brackets brackets = Brackets::No;
    };

    struct Section {
        /// Its profile, or else its number.
        std::string label;
        bool hasProfile = false;
    };

    /// `text` holds the text as its plain value.
    Outline(DocumentKind kind, ItemPtr text, EnvDialect dialect = EnvDialect::Shell);

    DocumentKind kind() const { return m_kind; }
    const std::string &text() const { return *m_text->value.plain(); }
    const std::optional<SyntaxFault> &fault() const { return m_fault; }
    bool hasKeys() const { return m_parsed != nullptr; }

    // These need hasKeys().
    const ParsedText &parsed() const { return *m_parsed; }
    const std::vector<Section> &sections() const { return m_sections; }
    /// By its label or its number.
    std::optional<std::size_t> findSection(std::string_view label) const;
    const std::vector<Key> &keys() const { return m_keys; }
    const Snapshot &items() const { return m_items; }
    /// Null if there is none.
    const Key *find(std::string_view name) const;
    /// Null unless the node is a leaf.
    const Key *keyOf(const Node &node) const;
    /// Null for a root.
    const Node *parentOf(const Node &node) const { return m_parents[node.id]; }
    std::uint32_t nodeCount() const { return static_cast<std::uint32_t>(m_parents.size()); }
    bool hasAliases() const { return m_hasAliases; }

private:
    class Builder;

    DocumentKind m_kind;
    ItemPtr m_text;
    std::optional<SyntaxFault> m_fault;
    std::unique_ptr<const ParsedText> m_parsed;
    std::vector<Section> m_sections;
    std::vector<Key> m_keys;
    Snapshot m_items;
    boost::unordered_flat_map<std::string_view, std::uint32_t, std::hash<std::string_view>> m_keyOfName;
    /// Both by node id.
    std::vector<const Node *> m_parents;
    std::vector<std::uint32_t> m_keyOfNode;
    bool m_hasAliases = false;
};

/// Whether a key of that name within a section gives the section its Spring profile.
bool namesProfile(std::string_view key);

} // namespace leto::document
