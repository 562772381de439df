#pragma once

#include "core/document/syntax.h"
#include "core/formats/source_builder.h"

namespace leto {

/// Whether the syntax has only whole names with strings for values.
bool isFlatSyntax(DocumentKind kind);

/// Gives each leaf of a text its name, and moves it to its section as an item. After a fault it takes no more.
class Flattener final : public document::NodeSink {
public:
    struct Section {
        /// Of its first key.
        int line = 0;
        Source source{};
    };

    Flattener(DocumentKind kind, KeyStyle style, std::string_view text) : m_kind(kind), m_style(style), m_text(text) {}

    void begin(const document::Node &node) override;
    void end(document::Node &node) override;

    /// At least one, or else the first fault.
    tl::expected<std::vector<Section>, Notice> take();

private:
    /// The names of one map. They are kept in one string, since there may be a million.
    class Names {
    public:
        /// Returns whether it is new.
        bool add(const std::string &name);

    private:
        boost::unordered_flat_set<std::size_t> m_hashes;
        /// With a NUL before and after each.
        std::string m_all = std::string(1, '\0');
    };

    /// A root, list or map whose members are being read.
    struct Open {
        document::Node::Kind kind;
        int line;
        std::size_t nameSize;
        int members = 0;
        /// Only of JSON, whose parser lets a name come twice.
        Names names{};
    };

    std::optional<Notice> beginSection(const document::Node &root);
    std::optional<Notice> beginMember(Open &parent, const document::Node &node);
    std::optional<Notice> endSection(const document::Node &root);
    std::optional<Notice> addLeaf(document::Node &leaf);

    DocumentKind m_kind;
    KeyStyle m_style;
    std::string_view m_text;
    std::vector<Section> m_sections;
    std::optional<SourceBuilder> m_source;
    std::vector<Open> m_open;
    /// Of the node that began last.
    std::string m_name;
    std::optional<Notice> m_fault;
};

} // namespace leto
