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

bool isFlat(DocumentKind kind)
{
    return kind == DocumentKind::Properties || kind == DocumentKind::Env;
}

/// Moves the leaf's value.
std::optional<Notice> addLeaf(SourceBuilder &source, DocumentKind kind, std::string key, Node &node)
{
    const ValueType type = isFlat(kind) ? ValueType::String : document::typeOf(node);
    SourceItem item{
        .key = std::move(key), .value = type == ValueType::Json ? "" : std::move(node.value), .line = node.line};
    if (!node.beside.empty() && (kind != DocumentKind::Env || node.beside != BackslashGuard))
        node.above.append(node.above.empty() ? "" : "\n").append(node.beside);
    if (!node.above.empty())
        item.comment = std::move(node.above);
    if (kind == DocumentKind::Yaml || kind == DocumentKind::Json || kind == DocumentKind::Toml)
        item.writtenType = type == ValueType::Number || type == ValueType::Boolean ? type : ValueType::String;
    const Result<> added = source.add(std::move(item));
    return added ? std::nullopt : std::optional(Notice{node.line, added.error().message});
}

/// Gives each leaf of a section its name, and moves it to a source.
class Flattener {
public:
    Flattener(DocumentKind kind, KeyStyle style, SourceBuilder &source) : m_kind(kind), m_style(style), m_source(source)
    {
    }

    std::optional<Notice> addMembers(Node &node)
    {
        const std::size_t length = m_name.size();
        boost::unordered_flat_set<std::string_view, std::hash<std::string_view>> names;
        for (Node &child : node.children) {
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
        node.children = std::vector<Node>();
        return std::nullopt;
    }

private:
    std::optional<Notice> add(Node &node)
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
        return addLeaf(m_source, m_kind, m_name, node);
    }

    DocumentKind m_kind;
    KeyStyle m_style;
    SourceBuilder &m_source;
    std::string m_name;
};

struct Section {
    std::string number{};
    std::string profile{};
    int line = 0;
    Source source{};
};

std::size_t countLeaves(const Node &node)
{
    std::size_t count = node.isLeaf() ? 1 : 0;
    for (const Node &child : node.children)
        count += countLeaves(child);
    return count;
}

tl::expected<Section, Notice> readSection(DocumentKind kind, Node &root, KeyStyle style)
{
    if (root.kind == Node::Kind::List)
        return refuse(root.line, fail(ErrorKind::Invalid, QObject::tr("The file holds a list, not keys with values")));
    if (root.kind == Node::Kind::Scalar && root.type != ValueType::Json && !root.value.empty())
        return refuse(root.line,
                      fail(ErrorKind::Invalid, QObject::tr("The file holds the single value %1, not keys with values"),
                           inQuotes(root.value)));
    SourceBuilder source(kind == DocumentKind::Ini ? SourceBuilder::Repeats::LastCounts
                                                   : SourceBuilder::Repeats::MustAgree);
    source.reserve(countLeaves(root));
    const int line = root.isLeaf() ? 0 : root.children.front().line;
    if (std::optional<Notice> fault = Flattener(kind, style, source).addMembers(root))
        return Refusal(std::move(*fault));
    return Section{.line = line, .source = source.take()};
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

/// The sections of a text, and what is to be said of it.
struct Sections {
    std::vector<Section> all{};
    std::optional<Notice> notice{};
};

Refusal refuseLine(const SyntaxFault &fault)
{
    return refuse(fault.line, failAtLine(fault.line, QStringLiteral("%1"), fault.message));
}

tl::expected<Sections, Notice> readFlatText(DocumentKind kind, std::string_view text, const ReadOptions &options)
{
    Sections sections;
    std::optional<SourceBuilder> source;
    std::optional<Notice> fault;
    const auto endSection = [&] {
        if (source)
            sections.all.back().source = source->take();
    };
    const document::KeySink sink = [&](std::size_t section, Node &key) {
        if (section >= sections.all.size()) {
            endSection();
            sections.all.resize(section + 1);
            sections.all.back().line = key.line;
            source.emplace().reserveFor(section == 0 ? text : std::string_view());
        }
        fault = addLeaf(*source, kind, std::move(key.name), key);
        return !fault;
    };
    const document::Parsed parsed = kind == DocumentKind::Env ? document::streamEnv(text, options.dialect, sink)
                                                              : document::streamProperties(text, sink);
    if (!parsed || fault)
        return fault ? Refusal(std::move(*fault)) : refuseLine(parsed.error());
    endSection();
    sections.all.resize((*parsed)->roots.size());
    return sections;
}

tl::expected<Sections, Notice> readNestedText(DocumentKind kind, std::string_view text, const ReadOptions &options)
{
    document::Parsed parsed = *document::parse(kind, text);
    if (!parsed)
        return refuse(parsed.error().line, failAt(parsed.error()));
    if ((*parsed)->complexKey)
        return refuseLine(*(*parsed)->complexKey);
    Sections sections;
    if (const std::optional<SyntaxFault> &tag = (*parsed)->foreignTag)
        sections.notice = noticeAtLine(tag->line, QStringLiteral("%1"), tag->message);
    // What only an edit needs goes first, to make room.
    std::vector<Node> roots = std::move((*parsed)->roots);
    parsed->reset();
    for (Node &root : roots) {
        auto section = readSection(kind, root, options.keyStyle.value_or(KeyStyle::Spring));
        if (!section)
            return Refusal(std::move(section.error()));
        sections.all.push_back(std::move(*section));
    }
    return sections;
}

} // namespace

tl::expected<Source, Notice> readKeyedText(DocumentKind kind, std::string_view text, const ReadOptions &options)
{
    auto sections = (isFlat(kind) ? readFlatText : readNestedText)(kind, text, options);
    if (!sections)
        return Refusal(std::move(sections.error()));
    for (std::size_t number = 0; Section & section : sections->all) {
        section.number = std::to_string(++number);
        section.profile = sections->all.size() > 1 || !options.section.empty() ? profileOf(section.source) : "";
    }
    auto source = chooseSections(std::move(sections->all), options.section);
    if (source && sections->notice)
        source->notices.push_back(std::move(*sections->notice));
    return source;
}

} // namespace leto
