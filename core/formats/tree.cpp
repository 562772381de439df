#include "core/formats/tree.h"

#include "core/model/change/validate.h"
#include "core/model/limits.h"

namespace leto {
namespace {

using KeySet = boost::unordered_flat_set<std::string_view, std::hash<std::string_view>>;

class Flattener {
public:
    explicit Flattener(SourceBuilder &source) : m_source(source) {}

    Result<> visitMembers(const TreeNode &node)
    {
        LETO_TRY(members, membersOf(node));
        const std::size_t length = m_path.size();
        for (std::size_t i = 0; i < members.size(); ++i) {
            const TreeMember &member = *members[i];
            if (node.kind == TreeNode::Kind::List)
                m_path.append("[").append(std::to_string(i)).append("]");
            else
                m_path.append(length == 0 || member.key.starts_with('[') ? "" : ".").append(member.key);
            LETO_CHECK(visit(member));
            m_path.resize(length);
        }
        return {};
    }

private:
    using Members = std::vector<const TreeMember *>;

    Result<> visit(const TreeMember &member)
    {
        // Checked on the way down, since every key below would repeat the path.
        if (m_path.empty() || m_path.size() > limits::KeyCharacters) {
            if (const auto valid = validateKey(m_path); !valid)
                return failAtLine(member.line, QStringLiteral("%1"), valid.error().message);
        }
        if (member.node->members.empty())
            return m_source.add({m_path, member.node->text, member.comment, std::nullopt, member.line});
        return visitMembers(*member.node);
    }

    /// Merged members stand where their "<<" does. A map's own keys win, then those merged first.
    static Result<Members> membersOf(const TreeNode &node)
    {
        Members members;
        members.reserve(node.members.size());
        std::optional<KeySet> taken;
        for (const TreeMember &member : node.members) {
            if (member.kind == TreeMember::Kind::Complex)
                return failAtLine(member.line,
                                  QObject::tr("A list or a map cannot be a key. If it is text, such as "
                                              "{{name}}, put it in quotation marks"));
            if (member.kind == TreeMember::Kind::Plain) {
                members.push_back(&member);
                continue;
            }
            if (!taken) {
                taken.emplace();
                for (const TreeMember &own : node.members) {
                    if (own.kind == TreeMember::Kind::Plain)
                        taken->insert(own.key);
                }
            }
            const bool isList = member.node->kind == TreeNode::Kind::List;
            for (const TreeMember &source : isList ? std::span(member.node->members) : std::span(&member, 1)) {
                if (source.node->kind != TreeNode::Kind::Map)
                    return failAtLine(member.line, QObject::tr("\"<<\" can merge only maps"));
                LETO_TRY(merged, membersOf(*source.node));
                std::ranges::copy_if(merged, std::back_inserter(members),
                                     [&](const TreeMember *other) { return taken->insert(other->key).second; });
            }
        }
        return members;
    }

    SourceBuilder &m_source;
    std::string m_path;
};

} // namespace

TreeNodePtr scalarNode(std::string_view text)
{
    return std::make_shared<const TreeNode>(
        TreeNode{.text = std::string(text), .weight = {.leaves = 1, .bytes = text.size()}});
}

void TreeBuilder::beginMember(TreeMember member)
{
    m_open.back().members.push_back(std::move(member));
}

Result<> TreeBuilder::open(TreeNode::Kind kind)
{
    if (m_open.size() == limits::Nesting)
        return fail(ErrorKind::Invalid, tooDeepMessage());
    m_open.push_back({.kind = kind, .weight = {.depth = 1}});
    return {};
}

TreeNodePtr TreeBuilder::close()
{
    TreeNode node = std::move(m_open.back());
    m_open.pop_back();
    // add() counts the node again, as a whole.
    m_total.nodes -= node.weight.nodes - 1;
    m_total.leaves -= node.weight.leaves;
    m_total.bytes -= node.weight.bytes;
    node.weight.leaves = std::max<std::size_t>(node.weight.leaves, 1);
    return std::make_shared<const TreeNode>(std::move(node));
}

Result<> TreeBuilder::add(TreeNodePtr node)
{
    if (m_open.empty()) {
        m_root = std::move(node);
        return {};
    }
    return count(*(m_open.back().members.back().node = std::move(node)));
}

Result<> TreeBuilder::count(const TreeNode &node)
{
    TreeNode &parent = m_open.back();
    const TreeWeight &added = node.weight;
    parent.weight.depth = std::max(parent.weight.depth, added.depth + 1);
    for (TreeWeight *weight : {&parent.weight, &m_total}) {
        weight->nodes += added.nodes;
        weight->leaves += added.leaves;
        weight->bytes += added.bytes;
    }
    if (m_open.size() + added.depth > limits::Nesting)
        return fail(ErrorKind::Invalid, tooDeepMessage());
    if (m_total.leaves > limits::Items || m_total.nodes > 4 * limits::Items)
        return fail(ErrorKind::Invalid, QObject::tr("The document expands to more values than the limit of %1"),
                    limits::Items);
    if (m_total.bytes > limits::FileBytes)
        return fail(ErrorKind::Invalid, QObject::tr("The document expands to more than the limit of %1 MiB"),
                    limits::FileBytes / limits::MiB);
    return {};
}

bool TreeBuilder::hasBegunMember() const
{
    return !m_open.empty() && !m_open.back().members.empty() && !m_open.back().members.back().node;
}

const TreeMember *TreeBuilder::findRepeatedKey() const
{
    const std::vector<TreeMember> &members = m_open.back().members;
    if (!isIn(TreeNode::Kind::Map) || members.size() < 2)
        return nullptr;
    KeySet keys(members.size());
    const auto repeated = std::ranges::find_if(members, [&](const TreeMember &member) {
        return member.kind == TreeMember::Kind::Plain && !keys.insert(member.key).second;
    });
    return repeated == members.end() ? nullptr : &*repeated;
}

Result<> flatten(const TreeNode &root, SourceBuilder &source)
{
    if (root.kind == TreeNode::Kind::List)
        return fail(ErrorKind::Invalid, QObject::tr("The file holds a list, not keys with values"));
    if (!root.text.empty())
        return fail(ErrorKind::Invalid, QObject::tr("The file holds the single value %1, not keys with values"),
                    inQuotes(root.text));
    source.reserve(root.weight.leaves);
    return Flattener(source).visitMembers(root);
}

} // namespace leto
