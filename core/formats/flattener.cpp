#include "core/formats/flattener.h"

#include "core/document/outline.h"
#include "core/formats/env.h"
#include "core/model/change/validate.h"

namespace leto {

using document::Node;

bool isFlatSyntax(DocumentKind kind)
{
    return kind == DocumentKind::Properties || kind == DocumentKind::Env;
}

bool Flattener::Names::add(const std::string &name)
{
    if (!m_hashes.insert(std::hash<std::string>()(name)).second && m_all.find('\0' + name + '\0') != std::string::npos)
        return false;
    m_all.append(name) += '\0';
    return true;
}

void Flattener::begin(const Node &node)
{
    if (m_fault)
        return;
    m_fault = m_open.empty() ? beginSection(node) : beginMember(m_open.back(), node);
    if (node.kind != Node::Kind::Scalar)
        m_open.push_back({node.kind, node.line, m_name.size()});
}

void Flattener::end(Node &node)
{
    if (m_fault)
        return;
    const bool isScalar = node.kind == Node::Kind::Scalar;
    // An INI section with no keys is no value.
    const bool isValue = isScalar || (m_open.back().members == 0 && m_kind != DocumentKind::Ini);
    if (!isScalar)
        m_open.pop_back();
    if (m_open.empty())
        m_fault = endSection(node);
    else if (isValue)
        m_fault = addLeaf(node);
}

tl::expected<std::vector<Flattener::Section>, Notice> Flattener::take()
{
    if (m_fault)
        return tl::unexpected(std::move(*m_fault));
    m_sections.resize(std::max<std::size_t>(m_sections.size(), 1));
    return std::move(m_sections);
}

std::optional<Notice> Flattener::beginSection(const Node &root)
{
    if (root.kind == Node::Kind::List)
        return Notice{root.line, QObject::tr("The file holds a list, not keys with values")};
    const bool lastCounts = isFlatSyntax(m_kind) || m_kind == DocumentKind::Ini;
    m_source.emplace(lastCounts ? SourceBuilder::Repeats::LastCounts : SourceBuilder::Repeats::MustAgree);
    m_source->reserveFor(m_sections.empty() ? m_text : std::string_view());
    m_sections.emplace_back();
    m_name.clear();
    return std::nullopt;
}

std::optional<Notice> Flattener::beginMember(Open &parent, const Node &node)
{
    m_name.resize(parent.nameSize);
    const bool isTop = m_open.size() == 1;
    const int index = parent.members++;
    if (index == 0 && isTop)
        m_sections.back().line = node.line;
    // Checked on the way down, since every key below would repeat the name.
    if (index == 0 && !isTop && (m_name.empty() || m_name.size() > limits::KeyCharacters)) {
        if (const Result<> valid = validateKey(m_name); !valid)
            return noticeAtLine(parent.line, QStringLiteral("%1"), valid.error().message);
    }
    const bool isNamed = parent.kind == Node::Kind::Map;
    if (m_kind == DocumentKind::Json && isNamed && !parent.names.add(node.name))
        return noticeAtLine(node.line, QObject::tr("This object has the key %1 a second time"), inQuotes(node.name));
    if (isTop)
        m_name = node.name;
    else if (m_style == KeyStyle::DotNet)
        m_name.append(":").append(isNamed ? node.name : std::to_string(index));
    else
        document::appendName(m_name, {node.name, isNamed ? -1 : index}, false);
    return std::nullopt;
}

std::optional<Notice> Flattener::endSection(const Node &root)
{
    if (root.kind == Node::Kind::Scalar && root.type != ValueType::Json && !root.value.empty())
        return Notice{
            root.line,
            fill(QObject::tr("The file holds the single value %1, not keys with values"), inQuotes(root.value))};
    m_sections.back().source = m_source->take();
    return std::nullopt;
}

std::optional<Notice> Flattener::addLeaf(Node &leaf)
{
    const ValueType type = document::typeOf(leaf);
    SourceItem item{.key = m_open.size() == 1 ? std::move(leaf.name) : std::string(m_name),
                    .value = type == ValueType::Json ? "" : std::move(leaf.value),
                    .line = leaf.line};
    if (!leaf.beside.empty() && (m_kind != DocumentKind::Env || leaf.beside != BackslashGuard))
        leaf.above.append(leaf.above.empty() ? "" : "\n").append(leaf.beside);
    if (!leaf.above.empty())
        item.comment = std::move(leaf.above);
    if (m_kind == DocumentKind::Yaml || m_kind == DocumentKind::Json || m_kind == DocumentKind::Toml)
        item.writtenType = type == ValueType::Number || type == ValueType::Boolean ? type : ValueType::String;
    const Result<> added = m_source->add(std::move(item));
    return added ? std::nullopt : std::optional(Notice{leaf.line, added.error().message});
}

} // namespace leto
