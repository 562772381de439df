#pragma once

#include "core/document/syntaxes/splicer.h"

namespace leto::document::syntaxes {

/// A text in which each key starts a line and has a string for its value: properties, .env and INI.
class LineText : public ParsedText {
protected:
    /// `takesBeside` says whether a comment can follow a value on its line. With a sink, nothing can be edited.
    LineText(std::string_view text, int pathDepth, bool takesBeside, NodeSink *sink);

    std::string_view text() const { return m_text; }
    const Place &placeOf(const Node &node) const { return m_places[node.place]; }
    std::span<const Place> places() const { return m_places; }

    /// A leaf with its comments. Its place is kept.
    tl::expected<Node, SyntaxFault> makeNode(const Place &place, int line, std::string &&name, std::string &&value);
    /// To the last section, or to the sink.
    void addToSection(Node &key);
    /// Brings the sink, if there is one, into the last section. Returns the sink.
    NodeSink *enterSection();
    /// After the last key.
    void endSections();

    /// The splice that gives an old key the node's value.
    virtual Result<Splice> setValue(const Place &place, const Node &node) const = 0;
    /// A new key and its value, in the style of `sibling`, which may be null.
    virtual Result<std::string> writeKey(const Place *sibling, const Node &node) const = 0;

    /// Applies the marks of keys that are siblings, and are or were scalars. If all are new they go to `start`, after
    /// the `lead`.
    Result<> editKeys(Splicer &splicer, std::span<const Node *const> keys, std::size_t start, std::string lead) const;
    /// The same for all children of a map.
    Result<> editKeys(Splicer &splicer, const Node &map, std::size_t start, std::string lead) const;
    Result<std::string> linesOfKey(const Splicer &splicer, const Place *sibling, const Node &node) const;
    Result<> setComments(Splicer &splicer, const Place &place, const Node &node) const;
    /// What to put between a new key of that size and its value, to match the sibling. Values that are lined up stay
    /// so.
    std::string separatorLike(const Place *sibling, std::size_t keySize, std::string_view usual) const;

private:
    std::string_view m_text;
    bool m_takesBeside;
    NodeSink *m_sink;
    /// How many sections it has been told of.
    std::size_t m_begun = 0;
    std::uint32_t m_nodes = 0;
    std::vector<Place> m_places;
};

} // namespace leto::document::syntaxes
