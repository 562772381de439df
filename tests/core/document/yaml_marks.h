#pragma once

#include "core/document/syntax.h"

#include <QString>

/// Trees and edits of a YAML text, below the level of keys.
namespace leto::test {

/// What a tree holds once its marks are carried out, as in `{a:"x",b:[1,raw:no]}`. Comments follow a leaf as
/// `<above|beside>`. A map's members are sorted.
inline std::string dataOf(const document::Node &node)
{
    using document::Node;
    std::vector<std::string> members;
    for (const Node &child : node.children) {
        if (child.mark == document::Mark::Removed)
            continue;
        members.push_back((node.kind == Node::Kind::Map ? child.name + ':' : "") + dataOf(child));
        if (child.isLeaf() && !(child.above + child.beside).empty())
            members.back() += '<' + child.above + '|' + child.beside + '>';
    }
    if (node.kind == Node::Kind::Scalar)
        return node.type == ValueType::String ? '"' + node.value + '"'
                                              : (node.type == ValueType::Raw ? "raw:" : "") + node.value;
    if (node.kind == Node::Kind::Map)
        std::ranges::sort(members);
    std::string out;
    for (const std::string &member : members)
        out += (out.empty() ? "" : ",") + member;
    return node.kind == Node::Kind::Map ? '{' + out + '}' : '[' + out + ']';
}

/// That of each section, or the fault.
inline std::string dataOf(std::string_view text)
{
    const auto parsed = document::parseYaml(text);
    if (!parsed)
        return failAt(parsed.error()).value().message.toStdString();
    std::string out;
    for (const document::Node &root : (*parsed)->roots)
        out += (out.empty() ? "" : " ") + dataOf(root);
    return out;
}

/// The edited text, or the refusal.
inline std::string spliced(std::string_view text, const document::ParsedText &parsed,
                           std::span<const document::Node> marked)
{
    const auto splices = parsed.splicesFor(marked);
    if (!splices)
        return splices.error().message.toStdString();
    std::string out;
    std::size_t done = 0;
    for (const auto &[span, replacement] : *splices) {
        if (span.begin < done)
            return "The splices overlap";
        out.append(text.substr(done, span.begin - done)).append(replacement);
        done = span.end;
    }
    return out.append(text.substr(done));
}

} // namespace leto::test
