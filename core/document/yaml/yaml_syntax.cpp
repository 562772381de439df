#include "core/document/syntax.h"
#include "core/document/yaml/layout_reader.h"
#include "core/document/yaml/nodes.h"
#include "core/document/yaml/splicer.h"

namespace leto::document {
namespace {

class ParsedYaml final : public ParsedText {
public:
    ParsedYaml(yaml::Layout layout, NodeSink *sink) : m_layout(std::move(layout))
    {
        strictFault = m_layout.strictFault;
        foreignTag = m_layout.foreignTag;
        complexKey = m_layout.complexKey;
        for (const yaml::Section &section : m_layout.sections) {
            const yaml::Place &root = m_layout.places[section.root];
            roots.push_back(root.isNull() && !sink ? Node{.kind = Node::Kind::Map, .line = root.line, .place = root.id}
                                                   : yaml::nodeAt(m_layout, root, sink));
        }
    }

    Result<std::vector<Splice>> splicesFor(std::span<const Node> marked) const override
    {
        return yaml::spliceMarks(m_layout, marked);
    }

private:
    yaml::Layout m_layout;
};

Parsed readYaml(std::string_view text, NodeSink *sink)
{
    auto layout = yaml::readLayout(text);
    if (!layout)
        return tl::unexpected(std::move(layout.error()));
    return std::make_unique<ParsedYaml>(std::move(*layout), sink);
}

} // namespace

Parsed parseYaml(std::string_view text)
{
    return readYaml(text, nullptr);
}

Parsed streamYaml(std::string_view text, NodeSink &sink)
{
    return readYaml(text, &sink);
}

} // namespace leto::document
