#include "core/document/editing/tree_edit.h"

namespace leto::document {
namespace {

constexpr std::uint32_t NoParent = UINT32_MAX;

bool isWhollyRemoved(const Node &node)
{
    return node.mark == Mark::Removed || (!node.isLeaf() && std::ranges::all_of(node.children, isWhollyRemoved));
}

bool isNull(const Node &node)
{
    return node.kind == Node::Kind::Scalar && node.type == ValueType::Json;
}

void replaceByEmpty(Node &node, Node::Kind kind)
{
    node.kind = kind;
    node.type = ValueType::String;
    node.value.clear();
    node.children.clear();
    if (node.mark != Mark::Inserted)
        node.mark = Mark::Replaced;
}

void setComment(Node &leaf, const Item &item)
{
    const std::size_t lastBreak = item.comment.rfind('\n');
    const bool keepsAbove = item.comment == leaf.above && !leaf.beside.empty();
    const bool hasBeside = !keepsAbove && (item.path.str().ends_with(BesideMark) || !leaf.beside.empty());
    leaf.beside = hasBeside ? item.comment.substr(lastBreak + 1) : std::string();
    leaf.above = item.comment.substr(0, hasBeside && lastBreak == std::string::npos ? 0 : (hasBeside ? lastBreak : -1));
}

std::string childKey(std::uint32_t parent, const Segment &segment)
{
    std::string key = std::to_string(parent);
    appendEncoded(key, {segment.name, segment.index, segment.insertion});
    return key;
}

} // namespace

TreeEdit::TreeEdit(const Document &document, Clashes clashes)
    : m_document(document), m_outline(*document.outline()), m_clashes(clashes), m_roots(m_outline.parsed().roots),
      m_nodes(m_outline.nodeCount()), m_parents(m_nodes.size(), NoParent), m_orders(m_nodes.size())
{
    for (Node &root : m_roots)
        index(root);
}

void TreeEdit::index(Node &node)
{
    m_nodes[node.id] = &node;
    if (node.value == SecretPlaceholder) {
        if (ItemPtr item = m_document.keys().find(m_outline.keyOf(node)->item->key); item->isSecret())
            m_secrets.emplace(node.id, std::move(item));
    }
    for (Node &child : node.children) {
        m_parents[child.id] = node.id;
        m_orders[child.id] = {static_cast<int>(&child - node.children.data()), 0};
        index(child);
    }
}

ItemPtr TreeEdit::secretOf(const Node &leaf) const
{
    const auto found = m_secrets.find(leaf.id);
    return found == m_secrets.end() ? nullptr : found->second;
}

Result<> TreeEdit::mark(std::span<const Operation> operations)
{
    for (const Operation &operation : operations) {
        if (operation.target.key)
            change(operation);
    }
    m_nodes.clear();
    for (const Operation &operation : operations) {
        if (const Result<> made = operation.target.key ? Result<>() : create(operation); !made)
            return failAt(fill(QObject::tr("Key %1"), inQuotes(operation.entry.key())), made.error());
    }
    for (Node &root : m_roots)
        settle(root, true, false);
    return {};
}

void TreeEdit::change(const Operation &operation)
{
    const Outline::Key &key = *operation.target.key;
    const ItemPtr &wanted = operation.entry.wanted;
    const Item &base = *operation.entry.base;
    std::vector<const Node *> places = key.twins;
    places.push_back(key.node);
    for (const Node *place : places) {
        Node &node = *m_nodes[place->id];
        // A value that is overridden stays, unless it would give a secret away.
        const bool isOverridden = place != key.node && m_outline.kind() != DocumentKind::Yaml;
        if (!wanted) {
            node.mark = Mark::Removed;
        } else if ((!sameValue(base, *wanted) || base.type != wanted->type) && (!isOverridden || wanted->isSecret())) {
            const bool keepsPlaceholder = base.isSecret() && wanted->isSecret() && !node.isBorrowed;
            setValue(node, *wanted);
            node.mark = keepsPlaceholder ? Mark::Kept : Mark::Replaced;
        }
    }
    if (Node &node = *m_nodes[key.node->id]; wanted && wanted->comment != base.comment) {
        setComment(node, *wanted);
        node.hasNewComment = true;
    }
    const std::vector<Segment> &segments = operation.target.segments;
    const Node *node = key.node;
    for (std::size_t i = segments.size(); i-- > 0 && (node = m_outline.parentOf(*node)) != nullptr;) {
        if (segments[i].dropsList)
            m_droppedLists.insert(node->id);
    }
}

void TreeEdit::setValue(Node &leaf, const Item &item)
{
    const std::string &text = item.value.exported();
    const bool isCollection = !item.isSecret() && item.type == ValueType::Json && text != "null";
    leaf.kind = isCollection ? (text == "[]" ? Node::Kind::List : Node::Kind::Map) : Node::Kind::Scalar;
    leaf.type = isCollection || item.isSecret() ? ValueType::String : item.type;
    leaf.value = isCollection ? std::string() : text;
    leaf.children.clear();
    m_secrets.erase(leaf.id);
    if (item.isSecret())
        m_secrets.emplace(leaf.id, makeItem(item));
}

Result<> TreeEdit::create(const Operation &operation)
{
    const std::span segments(operation.target.segments);
    const Item &item = *operation.entry.wanted;
    Node *node = &m_roots[operation.target.section];
    const std::size_t known = m_parents.size();
    for (std::size_t i = 0; i < segments.size(); ++i) {
        if (node->id < known)
            LETO_CHECK(makeContainer(*node, segments[i], segments.first(i)));
        else
            node->kind = segments[i].isIndex() ? Node::Kind::List : Node::Kind::Map;
        node = &childOf(*node, segments[i], operation.entry);
    }
    if (node->id < known && !isWhollyRemoved(*node)) {
        if (m_clashes == Clashes::Refuse)
            return node->isLeaf()
                ? fail(ErrorKind::Invalid, QObject::tr("Another entry sets the same key"))
                : fail(ErrorKind::Invalid, QObject::tr("It has keys below it, so it cannot hold a value. Delete them"));
        // A null or {} over a map says nothing of its keys.
        if (node->kind == Node::Kind::Map && item.type == ValueType::Json && item.value.exported() != "[]")
            return {};
    }
    setValue(*node, item);
    if (node->mark == Mark::Inserted)
        setComment(*node, item);
    else
        node->mark = Mark::Replaced;
    m_createdKeys.emplace(operation.entry.key(), node->id);
    return {};
}

Result<> TreeEdit::makeContainer(Node &node, const Segment &next, std::span<const Segment> path)
{
    const Node::Kind kind = next.isIndex() ? Node::Kind::List : Node::Kind::Map;
    const bool isEmpty = node.isLeaf() && (node.kind != Node::Kind::Scalar || isNull(node));
    if (node.kind == kind && (!node.isLeaf() || path.empty()))
        return {};
    // An empty INI section stays where it is.
    if (node.kind == kind && m_outline.parsed().depth != 0) {
        node.mark = Mark::Kept;
        return {};
    }
    if (!isEmpty && !isWhollyRemoved(node) && m_clashes == Clashes::Refuse) {
        if (node.isLeaf())
            return fail(ErrorKind::Invalid, QObject::tr("%1 holds a value, so it can have no keys below it. Delete it"),
                        inQuotes(nameOfPath(path)));
        return fail(ErrorKind::Invalid, next.isIndex() ? QObject::tr("%1 is not a list") : QObject::tr("%1 is a list"),
                    inQuotes(nameOfPath(path)));
    }
    replaceByEmpty(node, kind);
    m_secrets.erase(node.id);
    return {};
}

Node &TreeEdit::childOf(Node &parent, const Segment &segment, const Entry &entry)
{
    const bool isOld = parent.mark != Mark::Replaced && parent.mark != Mark::Inserted;
    if (isOld && !segment.isIndex() && m_indexedMaps.insert(parent.id).second) {
        for (std::size_t i = 0; i < parent.children.size(); ++i)
            m_children.insert_or_assign(childKey(parent.id, {parent.children[i].name}), i);
    }
    const int oldSize = isOld ? segment.listSize : 0;
    if (segment.isIndex() && segment.insertion == 0 && segment.index < oldSize)
        return parent.children[segment.index];
    const auto [known, isNew] = m_children.emplace(childKey(parent.id, segment), parent.children.size());
    if (!isNew && known->second < parent.children.size() && parent.children[known->second].name == segment.name)
        return parent.children[known->second];
    known->second = parent.children.size();

    constexpr std::int64_t Many = std::int64_t{1} << 32U;
    const Order inList{std::min(segment.index, oldSize) - 1,
                       segment.index * Many + (segment.insertion == 0 ? Many - 1 : segment.insertion)};
    m_orders.push_back(segment.isIndex() ? inList : orderInMap(parent, entry));
    m_parents.push_back(parent.id);
    return parent.children.emplace_back(
        Node{.mark = Mark::Inserted, .name = segment.name, .id = static_cast<std::uint32_t>(m_parents.size() - 1)});
}

TreeEdit::Order TreeEdit::orderInMap(const Node &map, const Entry &entry)
{
    const auto rank = static_cast<std::int64_t>(m_orders.size());
    const Order last{INT_MAX, rank};
    const Order first{-1, rank};
    const std::string &after = entry.after.value_or(entry.renamedFrom);
    if (after.empty())
        return entry.after && map.id < m_outline.nodeCount() ? first : last;
    const Outline::Key *old = m_outline.find(after);
    const auto created = m_createdKeys.find(after);
    if (!old && created == m_createdKeys.end())
        return last;
    for (std::uint32_t id = old ? old->node->id : created->second; m_parents[id] != NoParent; id = m_parents[id]) {
        if (m_parents[id] == map.id)
            return {m_orders[id].after, rank};
    }
    const Node *leaf = &map;
    while (!leaf->isLeaf())
        leaf = &leaf->children.front();
    const bool isJustBefore = old && leaf->id < m_outline.nodeCount() && m_outline.keyOf(*leaf) == old + 1;
    return isJustBefore ? first : last;
}

void TreeEdit::settle(Node &node, bool isRoot, bool isInList)
{
    if (node.isLeaf())
        return;
    const bool isNew = node.mark == Mark::Replaced || node.mark == Mark::Inserted;
    const bool goes = !isRoot && (isInList || m_droppedLists.contains(node.id)) && isWhollyRemoved(node);
    if (goes) {
        node.mark = Mark::Removed;
        return;
    }
    bool isTouched = false;
    for (Node &child : node.children) {
        settle(child, false, node.kind == Node::Kind::List);
        isTouched = isTouched || child.mark != Mark::Kept || child.hasNewComment;
    }
    if (!isTouched)
        return;
    std::ranges::stable_sort(node.children, {}, [&](const Node &child) { return m_orders[child.id]; });
    if (isNew)
        return;
    node.mark = Mark::Entered;
    if (!std::ranges::all_of(node.children, [](const Node &child) { return child.mark == Mark::Removed; }))
        return;
    if (node.kind == Node::Kind::List)
        replaceByEmpty(node, Node::Kind::List);
    else if (!isRoot)
        node.mark = Mark::Removed;
}

} // namespace leto::document
