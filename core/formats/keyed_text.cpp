#include "core/formats/keyed_text.h"

#include "core/document/key_names.h"
#include "core/document/outline.h"
#include "core/formats/env.h"
#include "core/formats/source_builder.h"
#include "core/model/change/validate.h"

#include <boost/unordered/unordered_flat_set.hpp>

namespace leto {
namespace {

using document::Node;
using Refusal = tl::unexpected<Notice>;

/// Names the sections that have no profile, together.
constexpr std::string_view SectionsWithoutProfile = "default";

Refusal refuse(int line, const Failure &failure)
{
    return Refusal(Notice{line, failure.value().message});
}

/// Gives each leaf of a section its name, and adds it to a source.
class Flattener {
public:
    Flattener(DocumentKind kind, KeyStyle style, SourceBuilder &source) : m_kind(kind), m_style(style), m_source(source)
    {
    }

    std::optional<Notice> addMembers(const Node &node)
    {
        const std::size_t length = m_name.size();
        boost::unordered_flat_set<std::string_view, std::hash<std::string_view>> names;
        for (const Node &child : node.children) {
            const bool isMember = node.kind == Node::Kind::Map;
            if (m_kind == DocumentKind::Json && isMember && !names.insert(child.name).second)
                return noticeAtLine(child.line, QObject::tr("This object has the key %1 a second time"),
                                    inQuotes(child.name));
            const int index = isMember ? -1 : static_cast<int>(&child - node.children.data());
            if (m_style == KeyStyle::DotNet)
                m_name.append(length == 0 ? "" : ":").append(isMember ? child.name : std::to_string(index));
            else if (isMember && length == 0)
                m_name = child.name;
            else
                document::appendName(m_name, {child.name, index}, false);
            if (std::optional<Notice> fault = add(child))
                return fault;
            m_name.resize(length);
        }
        return std::nullopt;
    }

private:
    std::optional<Notice> add(const Node &node)
    {
        // Checked on the way down, since every key below would repeat the name.
        if (!node.isLeaf() && (m_name.empty() || m_name.size() > limits::KeyCharacters)) {
            if (const Result<> valid = validateKey(m_name); !valid)
                return noticeAtLine(node.line, QStringLiteral("%1"), valid.error().message);
        }
        if (!node.isLeaf())
            return addMembers(node);
        if (m_kind == DocumentKind::Ini && node.kind == Node::Kind::Map)
            return std::nullopt;
        const ValueType type = document::typeOf(node);
        SourceItem item{.key = m_name, .value = type == ValueType::Json ? "" : node.value, .line = node.line};
        const std::string beside = m_kind == DocumentKind::Env && node.beside == BackslashGuard ? "" : node.beside;
        if (!node.above.empty() || !beside.empty())
            item.comment = node.above + (node.above.empty() || beside.empty() ? "" : "\n") + beside;
        if (m_kind == DocumentKind::Yaml || m_kind == DocumentKind::Json || m_kind == DocumentKind::Toml)
            item.writtenType = type == ValueType::Number || type == ValueType::Boolean ? type : ValueType::String;
        const Result<> added = m_source.add(std::move(item));
        return added ? std::nullopt : std::optional(Notice{node.line, added.error().message});
    }

    DocumentKind m_kind;
    KeyStyle m_style;
    SourceBuilder &m_source;
    std::string m_name;
};

struct Section {
    std::string number;
    std::string profile;
    int line = 0;
    Source source;
};

tl::expected<Section, Notice> readSection(DocumentKind kind, const Node &root, KeyStyle style)
{
    if (root.kind == Node::Kind::List)
        return refuse(root.line, fail(ErrorKind::Invalid, QObject::tr("The file holds a list, not keys with values")));
    if (root.kind == Node::Kind::Scalar && root.type != ValueType::Json && !root.value.empty())
        return refuse(root.line,
                      fail(ErrorKind::Invalid, QObject::tr("The file holds the single value %1, not keys with values"),
                           inQuotes(root.value)));
    const bool isFlat = kind == DocumentKind::Properties || kind == DocumentKind::Env || kind == DocumentKind::Ini;
    SourceBuilder source(isFlat ? SourceBuilder::Repeats::LastCounts : SourceBuilder::Repeats::MustAgree);
    source.reserve(root.children.size());
    if (std::optional<Notice> fault = Flattener(kind, style, source).addMembers(root))
        return Refusal(std::move(*fault));
    return Section{
        .number = {}, .profile = {}, .line = root.isLeaf() ? 0 : root.children.front().line, .source = source.take()};
}

std::string profileOf(const Source &source)
{
    std::string profile;
    for (const SourceItem &item : source.items) {
        if (document::namesProfile(item.key))
            profile.append(profile.empty() ? "" : ",").append(item.value);
    }
    return profile;
}

/// As Spring does it: a later section overrides an earlier one's keys, and its lists as a whole.
Source mergeSections(std::vector<Section> sections)
{
    if (sections.size() == 1)
        return std::move(sections.front().source);
    const auto unitOf = [](const SourceItem &item) {
        const std::string_view list = outerListOf(item.key);
        return list.empty() ? item.key : std::string(list);
    };
    std::unordered_map<std::string, const Section *> lastToHave;
    for (const Section &section : sections) {
        for (const SourceItem &item : section.source.items)
            lastToHave[unitOf(item)] = &section;
    }
    Source merged;
    for (Section &section : sections) {
        std::ranges::move(section.source.notices, std::back_inserter(merged.notices));
        for (SourceItem &item : section.source.items) {
            if (lastToHave[unitOf(item)] == &section)
                merged.items.push_back(std::move(item));
        }
    }
    if (!sections.empty())
        merged.notices.push_back(noticeAtLine(
            sections[1].line, QObject::tr("The file's %1 sections were merged; where they differ, the last counts"),
            sections.size()));
    return merged;
}

QString describeSections(std::span<const Section> sections)
{
    QStringList names;
    for (const Section &section : sections) {
        names.append(section.profile.empty() ? fill(QObject::tr("%1 from line %2"), section.number, section.line)
                                             : fill(QObject::tr("%1 from line %2, for %3"), section.number,
                                                    section.line, inQuotes(section.profile)));
    }
    return fewOf(names, 10);
}

tl::expected<Source, Notice> chooseSections(std::vector<Section> sections, std::string_view chosen)
{
    const auto isChosen = [&](const Section &section) {
        return chosen.empty() || section.number == chosen || section.profile == chosen
            || (section.profile.empty() && chosen == SectionsWithoutProfile);
    };
    std::erase_if(sections,
                  [&](const Section &section) { return section.source.items.empty() && section.number != chosen; });
    const auto hasProfile = [](const Section &section) { return !section.profile.empty(); };
    if (chosen.empty() && sections.size() > 1 && std::ranges::any_of(sections, hasProfile))
        return refuse(
            0,
            fail(ErrorKind::Invalid,
                 QObject::tr("The file has %1 sections: %2. Choose one by its profile or number (--section), or "
                             "\"default\" for those with no profile"),
                 sections.size(), describeSections(sections)));
    if (!chosen.empty() && std::ranges::none_of(sections, isChosen))
        return refuse(0,
                      fail(ErrorKind::Invalid, QObject::tr("There is no section %1. The sections are %2"),
                           inQuotes(chosen), describeSections(sections)));
    std::erase_if(sections, std::not_fn(isChosen));
    return mergeSections(std::move(sections));
}

/// Where Node's dotenv reads a .env file otherwise than a shell has.
std::optional<Notice> findDialectDifference(std::string_view text, const Node &shell)
{
    const document::Parsed parsed = document::parseEnv(text, document::EnvDialect::Node);
    const std::span<const Node> node = parsed ? (*parsed)->roots.front().children : std::span<const Node>();
    const auto [inShell, inNode] = std::ranges::mismatch(
        shell.children, node, [](const Node &a, const Node &b) { return a.name == b.name && a.value == b.value; });
    if (inShell == shell.children.end() && inNode == node.end())
        return std::nullopt;
    const QString advice = QObject::tr("Say which is meant: --dialect shell or --dialect node");
    if (!parsed)
        return noticeAtLine(parsed.error().line, QObject::tr("A shell can read this, but Node's dotenv cannot. %1"),
                            advice);
    const Node &first = inShell == shell.children.end() ? *inNode : *inShell;
    return noticeAtLine(first.line, QObject::tr("A shell reads %1 as %2, and Node's dotenv as %3. %4"),
                        inQuotes(first.name), inQuotes(inShell == shell.children.end() ? "" : inShell->value),
                        inQuotes(inNode == node.end() ? "" : inNode->value), advice);
}

} // namespace

tl::expected<Source, Notice> readKeyedText(DocumentKind kind, std::string_view text, const ReadOptions &options)
{
    const document::Parsed parsed = *document::parse(kind, text, options.dialect.value_or(document::EnvDialect::Shell));
    if (!parsed || (*parsed)->complexKey) {
        const SyntaxFault &fault = parsed ? *(*parsed)->complexKey : parsed.error();
        const bool isByLine = parsed || kind == DocumentKind::Properties || kind == DocumentKind::Env;
        return refuse(fault.line,
                      isByLine ? failAtLine(fault.line, QStringLiteral("%1"), fault.message) : failAt(fault));
    }
    const std::vector<Node> &roots = (*parsed)->roots;
    if (auto difference =
            kind == DocumentKind::Env && !options.dialect ? findDialectDifference(text, roots.front()) : std::nullopt)
        return Refusal(std::move(*difference));
    std::vector<Section> sections;
    for (const Node &root : roots) {
        auto section = readSection(kind, root, options.keyStyle.value_or(KeyStyle::Spring));
        if (!section)
            return Refusal(std::move(section.error()));
        section->number = std::to_string(sections.size() + 1);
        section->profile = roots.size() > 1 || !options.section.empty() ? profileOf(section->source) : "";
        sections.push_back(std::move(*section));
    }
    auto source = chooseSections(std::move(sections), options.section);
    if (const std::optional<SyntaxFault> &tag = (*parsed)->foreignTag; source && tag)
        source->notices.push_back(noticeAtLine(tag->line, QStringLiteral("%1"), tag->message));
    return source;
}

} // namespace leto
