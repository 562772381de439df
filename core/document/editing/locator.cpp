#include "core/document/editing/locator.h"

#include "core/document/key_names.h"
#include "core/model/limits.h"

namespace leto::document {
namespace {

bool followsList(const Segment &segment)
{
    return !segment.listDigest.empty();
}

} // namespace

Locator::Search Locator::searchFor(const Item &item, bool isBase) const
{
    const std::string_view name = splitSection(item.key).key;
    std::vector<Segment> named = parseName(name);
    if (m_outline.parsed().depth == 1) {
        const bool isBracketed = named.size() == 1 && isReservedName(named.front().name);
        return {item, isBase, isBracketed ? std::move(named) : std::vector{Segment{std::string(name)}}, true};
    }
    std::optional<Path> path = pathOf(item);
    const bool endsInBrackets = name.ends_with(']') && !named.back().isIndex();
    if (!path)
        return {item, isBase, std::move(named), endsInBrackets};
    // A new key's name has the last word on its indexes: its path may have come along from another key.
    std::erase_if(named, [](const Segment &segment) { return !segment.isIndex(); });
    const bool takesIndexes = std::ranges::count_if(path->segments, &Segment::isIndex) == std::ssize(named);
    auto index = named.begin();
    for (Segment &segment : path->segments) {
        if (!segment.isIndex() || !takesIndexes)
            continue;
        const bool differs = index->index != segment.index || index->insertion != segment.insertion;
        if (m_lists == Lists::ByIndex || (differs && !isBase))
            segment = {.index = index->index, .insertion = index->insertion, .dropsList = segment.dropsList};
        ++index;
    }
    return {item, isBase, std::move(path->segments), true};
}

Result<Target> Locator::locate(const Item &item, bool isBase)
{
    const Search search = searchFor(item, isBase);
    if (search.segments.size() > limits::Nesting)
        return fail(ErrorKind::Invalid, tooDeepMessage());
    const Outline::Key *named = std::ranges::any_of(search.segments, followsList) ? nullptr : m_outline.find(item.key);
    if (named && search.segments.end() == std::ranges::find_if(search.segments, &Segment::isIndex))
        return Target{.section = named->place.section, .key = named, .reached = named->node};

    const std::string_view label = splitSection(item.key).section;
    const std::optional<std::size_t> chosen = named ? named->place.section : m_outline.findSection(label);
    std::optional<Target> best;
    std::size_t bestDepth = 0;
    for (std::size_t i = 0; i < m_outline.sections().size(); ++i) {
        const Node &root = m_outline.parsed().roots[i];
        if (chosen ? i != *chosen : !label.empty() || m_outline.sections()[i].hasProfile)
            continue;
        Target target{.section = i};
        const std::size_t depth = descend(search, 0, root, target);
        if (!best || depth > bestDepth || (depth == bestDepth && !root.isLeaf())) {
            best = std::move(target);
            bestDepth = depth;
        }
    }
    if (!best && isBase)
        return Target{.state = Target::State::Gone};
    if (!best) {
        return label.empty()
            ? fail(ErrorKind::Invalid, QObject::tr("Every section has a profile. Name the section of this key"))
            : fail(ErrorKind::Invalid, QObject::tr("There is no section %1"), inQuotes(label));
    }
    if (named) {
        best->key = named;
        best->reached = named->node;
    }
    return std::move(*best);
}

std::size_t Locator::descend(const Search &search, std::size_t at, const Node &node, Target &target)
{
    target.reached = &node;
    target.depth = target.segments.size();
    if (at == search.segments.size()) {
        target.key = m_outline.keyOf(node);
        return at;
    }
    if (node.kind == Node::Kind::List && search.segments[at].isIndex())
        return descendList(search, at, node, target);
    if (node.kind == Node::Kind::Map)
        return descendMap(search, at, node, target);
    addMissing(search, at, node, target);
    return at;
}

/// A map's key can spell several segments, as "web.port" does. The way that leads deepest is taken.
std::size_t Locator::descendMap(const Search &search, std::size_t at, const Node &map, Target &target)
{
    const Members &members = membersOf(map);
    std::optional<Target> best;
    std::size_t bestDepth = at;
    std::string name;
    for (std::size_t end = at; end < search.segments.size(); ++end) {
        if (end == at && !search.segments[at].isIndex())
            name = search.segments[at].name;
        else
            appendName(name, search.segments[end], false);
        const auto child = members.byName.find(name);
        if (child == members.byName.end())
            continue;
        Target deeper = target;
        deeper.segments.push_back({name});
        if (const std::size_t depth = descend(search, end + 1, *child->second, deeper); depth > bestDepth) {
            best = std::move(deeper);
            bestDepth = depth;
        }
    }
    // A key with a value can have nothing below it, but where names are flat it can have a longer name beside it.
    const bool isBlocked = best && bestDepth < search.segments.size() && best->reached->kind == Node::Kind::Scalar
        && m_outline.parsed().depth != 0;
    if (best && !isBlocked) {
        target = std::move(*best);
        return bestDepth;
    }
    addMissing(search, at, map, target);
    return at;
}

std::size_t Locator::descendList(const Search &search, std::size_t at, const Node &list, Target &target)
{
    const Segment &given = search.segments[at];
    const ListView &view = m_listViews.try_emplace(&list, list).first->second;
    int index = given.index;
    if (!view.isAsSeen(given)) {
        target.isInChangedList = true;
        const bool isOwnValue = search.isBase && at + 1 == search.segments.size();
        if (given.index >= given.listSize)
            index += view.size() - given.listSize;
        else if (const auto found = view.find(given, isOwnValue ? search.item.value.plain() : nullptr))
            index = *found;
        else if (given.insertion != 0)
            index = std::min(index, view.size());
        else
            target.state = view.size() < given.listSize ? Target::State::Gone : Target::State::Uncertain;
    }
    target.segments.push_back(view.segmentAt(index, given.insertion));
    target.segments.back().dropsList = given.dropsList;
    if (given.insertion == 0 && index < view.size() && target.state != Target::State::Gone)
        return descend(search, at + 1, list.children[index], target);
    for (const Segment &segment : std::span(search.segments).subspan(at + 1))
        target.segments.push_back({segment.name, segment.index, segment.insertion});
    return at;
}

void Locator::addMissing(const Search &search, std::size_t at, const Node &node, Target &target)
{
    std::span rest = std::span(search.segments).subspan(at);
    const int depth = m_outline.parsed().depth;
    const bool hasFlatSiblings =
        !search.isExact && node.kind == Node::Kind::Map && membersOf(node).prefixes.contains(rest.front().name);
    if (depth == 2 && target.segments.empty() && rest.size() > 1 && !rest[1].isIndex() && !hasFlatSiblings) {
        target.segments.push_back({rest.front().name});
        rest = rest.subspan(1);
    }
    const std::size_t joined =
        depth != 0 ? rest.size() : (hasFlatSiblings ? std::ranges::find_if(rest, &Segment::isIndex) - rest.begin() : 0);
    if (joined > 0)
        target.segments.push_back({joined == 1 ? rest.front().name : nameOfPath(rest.first(joined))});
    for (const Segment &segment : rest.subspan(joined)) {
        if (followsList(segment) && segment.insertion == 0 && segment.index < segment.listSize)
            target.state = Target::State::Gone;
        target.segments.push_back({segment.name, segment.index, segment.insertion});
    }
}

const Locator::Members &Locator::membersOf(const Node &map)
{
    const auto [known, isNew] = m_members.try_emplace(&map);
    for (const Node &child : isNew ? std::span(map.children) : std::span<const Node>()) {
        known->second.byName.insert_or_assign(child.name, &child);
        if (const std::size_t dot = child.name.find('.'); dot != std::string::npos && dot != 0 && child.isLeaf())
            known->second.prefixes.insert(std::string_view(child.name).substr(0, dot));
    }
    return known->second;
}

std::string Locator::nameOf(const Target &target, std::string_view given) const
{
    if (target.key)
        return target.key->item->key;
    const std::string_view key = splitSection(given).key;
    const std::string name = nameOfPath(target.segments);
    const bool needsBrackets = isReservedName(name) || withoutIndexes(name) != withoutIndexes(key);
    return std::string(given.substr(0, given.size() - key.size()))
        + (needsBrackets ? nameOfPath(target.segments, Brackets::Yes) : name);
}

} // namespace leto::document
