#include "core/document/outline.h"

#include "core/document/key_names.h"
#include "core/document/lists.h"
#include "core/document/xml_check.h"
#include "core/model/limits.h"

#include <set>

namespace leto::document {
namespace {

constexpr std::uint32_t NoKey = UINT32_MAX;

/// Typed in a cell, such a text would not be taken for a string.
bool looksTyped(std::string_view value)
{
    return value == "true" || value == "false" || value == "null" || value == "[]" || value == "{}"
        || (!value.empty() && value.find_first_not_of("+-.0123456789eE") == std::string_view::npos);
}

} // namespace

/// Walks the trees, and gives each leaf its name.
class Outline::Builder {
public:
    explicit Builder(Outline &outline) : m_outline(outline), m_parsed(*outline.m_parsed) {}

    std::optional<SyntaxFault> run()
    {
        for (const Node &root : m_parsed.roots) {
            m_inSection.clear();
            m_profile.clear();
            walk(root, nullptr, false);
            addSection();
        }
        if (m_fault)
            return m_fault;
        if (m_parsed.roots.size() > 1)
            prefixSections();
        m_outline.m_keyOfName = std::move(m_inSection);
        for (std::uint32_t i = 0; i < m_items.size(); ++i) {
            if (m_parsed.roots.size() > 1)
                m_outline.m_keyOfName.emplace(m_items[i]->key, i);
            m_outline.m_items.put({m_items[i], nullptr});
        }
        if (m_outline.m_hasAliases)
            findOwners();
        return std::nullopt;
    }

private:
    void walk(const Node &node, const Node *parent, bool needsPath)
    {
        node.id = m_outline.nodeCount();
        m_outline.m_parents.push_back(parent);
        m_outline.m_keyOfNode.push_back(NoKey);
        if (m_name.size() > 4 * limits::KeyCharacters)
            refuse(node, fill(QObject::tr("The key is longer than the limit of %1 characters"), limits::KeyCharacters));
        if (m_fault || node.isLeaf())
            return m_fault || !parent ? void() : addLeaf(node, needsPath);
        const auto list = node.kind == Node::Kind::List ? std::optional<ListView>(node) : std::nullopt;
        const std::size_t nameSize = m_name.size();
        for (const Node &child : node.children) {
            const Segment &segment = m_segments.emplace_back(
                list ? list->segmentAt(static_cast<int>(&child - node.children.data())) : Segment{child.name});
            appendName(m_name, segment, !parent);
            const bool isOdd = list || (m_parsed.depth != 1 && child.name.find_first_of(".[") != std::string::npos);
            walk(child, &node, needsPath || isOdd);
            m_name.resize(nameSize);
            m_segments.pop_back();
        }
    }

    void addLeaf(const Node &node, bool needsPath)
    {
        auto item = std::make_shared<Item>(Item{m_name, std::string(valueOf(node)), node.above, typeOf(node)});
        if (!node.beside.empty())
            item->comment.append(node.above.empty() ? "" : "\n").append(node.beside);
        if (needsPath || !node.beside.empty()
            || (m_parsed.hasTypes && item->type == ValueType::String && looksTyped(node.value))) {
            std::string path;
            for (const Segment &segment : m_segments)
                appendEncoded(path, segment);
            item->path = std::move(path.append(node.beside.empty() ? "" : BesideMark));
        }
        m_bytes += item->byteSize() + item->path.str().size();
        if (m_bytes > limits::FileBytes)
            refuse(node,
                   fill(QObject::tr("The keys are larger than the limit of %1 MiB"), limits::FileBytes / limits::MiB));
        if (m_parsed.roots.size() > 1 && namesProfile(m_name) && item->type != ValueType::Json)
            m_profile.append(m_profile.empty() ? "" : ",").append(node.value);
        m_outline.m_hasAliases = m_outline.m_hasAliases || node.isBorrowed;

        Key key{item, {node.span, node.line, m_outline.m_sections.size(), {}, node.isBorrowed}, &node};
        if (isReservedName(item->key))
            putInBrackets(key, *item, m_segments);
        const auto index = static_cast<std::uint32_t>(m_items.size());
        if (const auto [known, isNew] = m_inSection.emplace(item->key, index);
            !isNew && !settleCollision(known->second, key, item))
            return;
        key.owner = index;
        m_outline.m_keyOfNode[node.id] = index;
        m_outline.m_keys.push_back(std::move(key));
        m_items.push_back(std::move(item));
    }

    static void putInBrackets(Key &key, Item &item, std::span<const Segment> segments)
    {
        key.brackets = Brackets::Yes;
        item.key = nameOfPath(segments, Brackets::Yes);
    }

    std::vector<Segment> segmentsOf(const Node &leaf) const
    {
        std::vector<Segment> segments;
        for (const Node *node = &leaf; const Node *parent = m_outline.parentOf(*node); node = parent) {
            const bool isList = parent->kind == Node::Kind::List;
            segments.push_back({node->name, isList ? static_cast<int>(node - parent->children.data()) : -1});
        }
        std::ranges::reverse(segments);
        return segments;
    }

    /// Returns whether the new key stays one of its own, under a name that is free.
    bool settleCollision(std::uint32_t index, Key &key, const std::shared_ptr<Item> &item)
    {
        Key &earlier = m_outline.m_keys[index];
        Item &other = *m_items[index];
        const std::vector<Segment> segments = segmentsOf(*earlier.node);
        const bool isSamePath = nameOfPath(segments, Brackets::Yes) == nameOfPath(m_segments, Brackets::Yes);
        if (isSamePath
            || (m_outline.m_kind == DocumentKind::Yaml && sameValue(other, *item) && other.type == item->type)) {
            m_outline.m_keyOfNode[key.node->id] = index;
            earlier.twins.push_back(isSamePath ? std::exchange(earlier.node, key.node) : key.node);
            if (isSamePath) {
                earlier.place = key.place;
                std::tie(other.value, other.comment, other.type, other.path) =
                    std::tie(item->value, item->comment, item->type, item->path);
            }
            return false;
        }
        if (nameOfPath(m_segments, Brackets::Yes) != item->key) {
            putInBrackets(key, *item, m_segments);
        } else {
            m_inSection.erase(other.key);
            putInBrackets(earlier, other, segments);
            claimName(other, index, *earlier.node);
        }
        claimName(*item, static_cast<std::uint32_t>(m_items.size()), *key.node);
        return true;
    }

    void claimName(const Item &item, std::uint32_t index, const Node &node)
    {
        if (!m_inSection.emplace(item.key, index).second)
            refuse(node, fill(QObject::tr("Two keys would have the name %1"), inQuotes(item.key)));
    }

    void addSection()
    {
        std::vector<Section> &sections = m_outline.m_sections;
        const bool isUsable = m_profile.find_first_not_of("0123456789") != std::string::npos
            && m_profile.find_first_of("[]\\") == std::string::npos && m_profiles.insert(m_profile).second;
        sections.push_back({isUsable ? m_profile : std::to_string(sections.size() + 1), !m_profile.empty()});
    }

    /// As in Spring, a later section with no profile overrides an earlier one's keys, and its lists as a whole.
    void prefixSections()
    {
        m_inSection.clear();
        std::unordered_map<std::string, std::size_t> sectionOfName;
        for (std::size_t i = m_items.size(); i-- > 0;) {
            std::string &name = m_items[i]->key;
            const std::size_t index = m_outline.m_keys[i].place.section;
            const Section &section = m_outline.m_sections[index];
            if (section.hasProfile || sectionOfName.emplace(layerUnitOf(name), index).first->second != index)
                name.insert(0, '[' + section.label + "] ");
        }
    }

    void findOwners()
    {
        std::unordered_map<std::size_t, std::uint32_t> ownerOfSpan;
        for (const bool borrowed : {false, true}) {
            for (Key &key : m_outline.m_keys) {
                if (key.place.isBorrowed != borrowed)
                    continue;
                const std::uint32_t owner = ownerOfSpan.emplace(key.place.span.begin, key.owner).first->second;
                if (borrowed && std::exchange(key.owner, owner) != owner)
                    key.place.via = m_items[owner]->key;
            }
        }
    }

    void refuse(const Node &node, QString message)
    {
        if (!m_fault)
            m_fault = SyntaxFault{node.line, 1, std::move(message)};
    }

    Outline &m_outline;
    const ParsedText &m_parsed;
    /// Those of the keys, while their names can still change.
    std::vector<std::shared_ptr<Item>> m_items;
    decltype(Outline::m_keyOfName) m_inSection;
    std::vector<Segment> m_segments;
    std::string m_name;
    std::string m_profile;
    std::set<std::string> m_profiles;
    std::size_t m_bytes = 0;
    std::optional<SyntaxFault> m_fault;
};

std::optional<Parsed> parse(DocumentKind kind, std::string_view text, EnvDialect dialect)
{
    switch (kind) {
    case DocumentKind::Yaml:
        return parseYaml(text);
    case DocumentKind::Json:
        return parseJson(text);
    case DocumentKind::Toml:
        return parseToml(text);
    case DocumentKind::Ini:
        return parseIni(text);
    case DocumentKind::Env:
        return parseEnv(text, dialect);
    case DocumentKind::Properties:
        return parseProperties(text);
    case DocumentKind::Xml:
    case DocumentKind::Text:
        break;
    }
    return std::nullopt;
}

std::string_view valueOf(const Node &leaf)
{
    if (leaf.kind == Node::Kind::Scalar)
        return leaf.value;
    return leaf.kind == Node::Kind::List ? "[]" : "{}";
}

ValueType typeOf(const Node &leaf)
{
    return leaf.kind == Node::Kind::Scalar ? leaf.type : ValueType::Json;
}

bool namesProfile(std::string_view key)
{
    key = key.substr(0, key.find('['));
    return key == "spring.config.activate.on-profile" || key == "spring.config.activate.onProfile"
        || key == "spring.profiles";
}

Outline::Outline(DocumentKind kind, ItemPtr text, EnvDialect dialect) : m_kind(kind), m_text(std::move(text))
{
    std::optional<Parsed> parsed = parse(kind, this->text(), dialect);
    if (!parsed) {
        m_fault = kind == DocumentKind::Xml ? findXmlFault(this->text()) : std::nullopt;
    } else if (!*parsed) {
        m_fault = std::move(parsed->error());
    } else if (std::ranges::count((**parsed)->roots, Node::Kind::Scalar, &Node::kind) == 0) {
        m_parsed = std::move(**parsed);
        m_fault = Builder(*this).run();
    }
    if (m_fault) {
        m_keyOfName.clear();
        m_keys.clear();
        m_parsed.reset();
    }
}

std::optional<std::size_t> Outline::findSection(std::string_view label) const
{
    for (std::size_t i = 0; i < m_sections.size(); ++i) {
        if (m_sections[i].label == label || std::to_string(i + 1) == label)
            return i;
    }
    return std::nullopt;
}

const Outline::Key *Outline::find(std::string_view name) const
{
    const auto found = m_keyOfName.find(name);
    return found == m_keyOfName.end() ? nullptr : &m_keys[found->second];
}

const Outline::Key *Outline::keyOf(const Node &node) const
{
    return m_keyOfNode[node.id] == NoKey ? nullptr : &m_keys[m_keyOfNode[node.id]];
}

} // namespace leto::document
