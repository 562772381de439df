#include "core/document/editing/alignment.h"

#include "core/document/editing/key_merge.h"
#include "core/document/editing/rewrite.h"
#include "core/document/key_names.h"

namespace leto::document {
namespace {

/// The section's part of the names below a node.
std::string prefixOf(const Outline &outline, const Node &node)
{
    const Node *leaf = &node;
    while (!leaf->isLeaf())
        leaf = &leaf->children.front();
    const Outline::Key *key = outline.keyOf(*leaf);
    const std::string_view name = key ? key->item->key : std::string_view();
    return std::string(name.substr(0, name.size() - splitSection(name).key.size()));
}

class ListMatcher {
public:
    ListMatcher(const Document &reference, const Document &other, Alignment &result)
        : m_reference(*reference.outline()), m_other(other), m_result(result)
    {
        for (const Node &root : m_reference.parsed().roots)
            indexLists(root);
        for (const Node &root : other.outline()->parsed().roots)
            walk(root, false);
    }

private:
    struct List {
        const Node *node;
        std::vector<Segment> path;
    };

    void indexLists(const Node &node)
    {
        const auto view = node.kind == Node::Kind::List ? std::optional<ListView>(node) : std::nullopt;
        if (view)
            m_lists.emplace(prefixOf(m_reference, node) + nameOfPath(m_path), List{&node, m_path});
        for (const Node &child : node.children) {
            if (child.kind == Node::Kind::Scalar)
                continue;
            m_path.push_back(view ? view->segmentAt(static_cast<int>(&child - node.children.data()))
                                  : Segment{child.name});
            indexLists(child);
            m_path.pop_back();
        }
    }

    void walk(const Node &node, bool isInList)
    {
        const Outline &outline = *m_other.outline();
        if (const Outline::Key *key = isInList ? outline.keyOf(node) : nullptr; key && key->node == &node) {
            ItemPtr &item = m_result.items[key - outline.keys().data()];
            item = withPath(*withKey(item, prefixOf(outline, node) + nameOfPath(m_path, key->brackets)), m_path);
        }
        if (node.kind == Node::Kind::List)
            return walkList(node, isInList);
        for (const Node &child : node.children) {
            if (child.kind == Node::Kind::Scalar && !isInList)
                continue;
            m_path.push_back({child.name});
            walk(child, isInList);
            m_path.pop_back();
        }
    }

    void walkList(const Node &list, bool isInList)
    {
        std::string name = prefixOf(*m_other.outline(), list) + nameOfPath(m_path);
        const auto found = m_lists.find(name);
        std::vector<Segment> segments(list.children.size());
        const std::vector<Segment> own = m_path;
        if (found == m_lists.end()) {
            for (std::size_t i = 0; i < segments.size(); ++i)
                segments[i].index = static_cast<int>(i);
        } else {
            m_result.sharedLists.insert(found->second.node);
            if (list.isLeaf() && !isInList && !found->second.node->isLeaf())
                m_result.emptiedLists.insert(std::move(name));
            segments = segmentsFor(*found->second.node, list);
            m_path = found->second.path;
        }
        for (std::size_t i = 0; i < segments.size(); ++i) {
            m_path.push_back(std::move(segments[i]));
            walk(list.children[i], true);
            m_path.pop_back();
        }
        m_path = own;
    }

    static std::vector<Segment> segmentsFor(const Node &reference, const Node &list)
    {
        const ListView view(reference);
        const std::vector<int> pairs = alignElements(reference, list);
        std::vector<Segment> segments;
        for (auto run = pairs.begin(); run != pairs.end();) {
            const auto next = std::find_if(run, pairs.end(), [](int index) { return index >= 0; });
            for (int i = 0; i < next - run; ++i)
                segments.push_back(next == pairs.end() ? view.segmentAt(view.size() + i)
                                                       : view.segmentAt(*next, i + 1));
            if (next == pairs.end())
                break;
            segments.push_back(view.segmentAt(*next));
            run = next + 1;
        }
        return segments;
    }

    const Outline &m_reference;
    const Document &m_other;
    Alignment &m_result;
    std::unordered_map<std::string, List> m_lists;
    std::vector<Segment> m_path;
};

/// Ever less of what a secret that has moved has in common with its former self.
enum class Trait { Element, Name, LastName, None };

std::string traitOf(const Item &item, Trait trait)
{
    std::string text = trait == Trait::None ? std::string() : withoutIndexes(item.key);
    if (trait == Trait::LastName)
        return text.substr(text.rfind('.') + 1);
    for (const Segment &segment :
         trait == Trait::Element ? decodePath(item.path).value_or(Path()).segments : std::vector<Segment>())
        text.append("/").append(segment.likeness);
    return text;
}

/// Pairs the placeholders with the secrets that have left their place, wherever only one of each has a trait.
void followMoves(std::vector<ItemPtr> &orphans, std::vector<ItemPtr> vacated, std::vector<ItemPtr> &secrets)
{
    for (const Trait trait : {Trait::Element, Trait::Name, Trait::LastName, Trait::None}) {
        std::map<std::string, std::array<std::vector<ItemPtr *>, 2>> groups;
        for (ItemPtr &item : orphans)
            groups[traitOf(*item, trait)][0].push_back(&item);
        for (ItemPtr &item : vacated)
            groups[traitOf(*item, trait)][1].push_back(&item);
        for (const auto &[name, sides] : groups) {
            if (sides[0].size() != 1 || sides[1].size() != 1)
                continue;
            const ItemPtr from = std::exchange(*sides[1].front(), nullptr);
            secrets.push_back(makeItem({std::exchange(*sides[0].front(), nullptr)->key, from->value, {}, from->type}));
        }
        std::erase(orphans, nullptr);
        std::erase(vacated, nullptr);
    }
}

} // namespace

Alignment::Alignment(const Document &reference, const Document &other) : items(other.keys().items())
{
    const ListMatcher matcher(reference, other, *this);
}

Document withSecretsOf(const Document &before, const Document &after, std::vector<std::string> &orphans)
{
    if (!after.hasKeys() || (after.stored().size() == 1 && after.text().find(SecretPlaceholder) == std::string::npos))
        return after;
    const std::vector<Outline::Key> &keys = after.outline()->keys();
    const std::vector<ItemPtr> aligned = before.hasKeys() ? Alignment(before, after).items : after.keys().items();
    std::vector<ItemPtr> secrets;
    std::vector<ItemPtr> unplaced;
    std::unordered_set<std::string_view> held;
    for (std::size_t i = 0; i < keys.size(); ++i) {
        if (*keys[i].item->value.plain() != SecretPlaceholder)
            continue;
        held.insert(aligned[i]->key);
        const ItemPtr source = aligned[i]->isSecret() ? aligned[i] : before.keys().find(aligned[i]->key);
        if (keys[i].owner != i)
            continue;
        if (source && source->isSecret())
            secrets.push_back(makeItem({keys[i].item->key, source->value, {}, source->type}));
        else if (!source || *source->value.plain() != SecretPlaceholder)
            unplaced.push_back(keys[i].item);
    }
    std::vector<ItemPtr> vacated;
    for (const ItemPtr &sealed : sealedItemsOf(before)) {
        if (ItemPtr item = before.keys().find(sealed->key); item && !held.contains(item->key))
            vacated.push_back(std::move(item));
    }
    followMoves(unplaced, std::move(vacated), secrets);
    std::ranges::transform(unplaced, std::back_inserter(orphans), [](const ItemPtr &item) { return item->key; });
    return withText(after, after.text(), secrets);
}

Result<Document> withSecretsOf(const Document &before, const Document &after)
{
    std::vector<std::string> orphans;
    Document result = withSecretsOf(before, after, orphans);
    if (!orphans.empty())
        return failAtLine(after.placeOf(orphans.front())->line,
                          QObject::tr("%1 stands for a secret, but it is not clear for which. Give %2 its value"),
                          SecretPlaceholder, inQuotes(orphans.front()));
    return result;
}

} // namespace leto::document
