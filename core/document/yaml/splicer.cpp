#include "core/document/yaml/splicer.h"

#include "core/document/yaml/members.h"
#include "core/document/yaml/nodes.h"
#include "core/document/yaml/sharing.h"
#include "core/document/yaml/values.h"

#include <algorithm>

namespace leto::document::yaml {
namespace {

/// Walks the marked trees, and decides where each mark is written.
class MarkSplicer {
public:
    MarkSplicer(const Layout &layout, std::span<const Node> marked)
        : m_layout(layout), m_text(layout.text), m_sharing(layout, marked), m_patch(layout, m_sharing.removesMembers())
    {
    }

    Result<> visitRoot(const Node &root, const Place &place)
    {
        if (root.mark == Mark::Kept)
            return {};
        const bool isEmptied =
            std::ranges::all_of(root.children, [](const Node &child) { return child.mark == Mark::Removed; });
        if (isEmptied && root.kind == Node::Kind::Map && place.isNull())
            return {};
        // Nothing at all is an empty map too, but a first section must stay one.
        const bool canVanish = root.kind == Node::Kind::Map && !place.hasProperties()
            && (place.hasIndicator || m_layout.sections.size() == 1) && m_text[m_layout.sections.front().end] != '.';
        if (root.mark == Mark::Entered && place.memberCount > 0 && (!isEmptied || canVanish))
            return enter(root, place);
        replaceValue(m_patch, place, NewNode::of(m_layout, root, true), m_text[place.anchor]);
        return {};
    }

    std::vector<Splice> finish()
    {
        moveAnchors();
        return m_patch.takeSplices();
    }

private:
    Result<> visit(const Node &node)
    {
        const Place &place = m_layout.places[node.place];
        std::optional<std::string_view> beside;
        if (node.hasNewComment && node.isLeaf()) {
            if (node.above != commentAboveOf(m_layout, place))
                m_patch.setCommentAbove(place, node.above);
            if (node.beside != commentBesideOf(m_layout, place))
                beside = node.beside;
        }
        if (beside && !place.hasIndicator && !place.isInFlow) {
            // The comment needs a colon to follow.
            replaceValue(m_patch, place, NewNode::of(m_layout, node, false), "", beside);
        } else if (node.mark == Mark::Kept || (node.isBorrowed && m_sharing.follows(node))
                   || isUnchanged(node, place)) {
            if (beside)
                m_patch.setCommentBeside(place, *beside);
        } else if (node.isBorrowed) {
            replaceValue(m_patch, place, overridden(node, place), "", beside);
        } else if (node.mark == Mark::Replaced || place.memberCount == 0) {
            NewNode value = NewNode::of(m_layout, node, node.mark != Mark::Replaced);
            replaceValue(m_patch, place, std::move(value), m_sharing.isGone(place.id) ? "" : m_text[place.anchor],
                         beside);
        } else {
            return enter(node, place);
        }
        return {};
    }

    static bool isUnchanged(const Node &node, const Place &place)
    {
        return !node.isBorrowed && node.kind == Node::Kind::Scalar && place.kind == node.kind && place.type == node.type
            && node.value == (place.isNull() ? std::string_view("null") : place.value);
    }

    /// What stands in place of an alias that no longer has its anchor's value.
    NewNode overridden(const Node &node, const Place &alias)
    {
        const auto isLost = [this](const Node &child) {
            return child.mark == Mark::Removed && !m_sharing.follows(child);
        };
        const bool canMerge = node.mark == Mark::Entered && node.kind == Node::Kind::Map
            && !m_sharing.isGone(alias.target) && m_layout.resolved(alias).memberCount > 0
            && std::ranges::none_of(node.children, isLost);
        m_sharing.markGone(alias.id);
        if (!canMerge)
            return NewNode::of(m_layout, node, true);
        NewNode map{.kind = Node::Kind::Map};
        map.children.push_back({.isMerge = true, .value = std::string(m_text[{alias.begin, alias.end}])});
        for (const Node &child : node.children) {
            const bool isNew = child.mark == Mark::Inserted;
            if (isNew ? !m_sharing.isAddedTo(m_layout.resolved(alias), child) : needsOverride(child))
                map.children.push_back(NewNode::of(m_layout, child, !isNew));
        }
        return map;
    }

    bool needsOverride(const Node &borrowed) const
    {
        return !m_sharing.follows(borrowed) || (borrowed.hasNewComment && borrowed.mark != Mark::Removed);
    }

    Result<> enter(const Node &node, const Place &place)
    {
        CollectionEdit edit{place};
        std::vector<const Place *> merges;
        for (const Place *member = m_layout.find(place.firstMember); member;
             member = m_layout.find(member->nextMember)) {
            edit.members.push_back({member});
            if (member->isMerge)
                merges.push_back(member);
            if (member->isInFlow && m_text[member->start] == '?'
                && m_text.nextToken(member->start + 1) == member->start + 1 && place.kind == Node::Kind::Map)
                return failAtLine(member->line,
                                  QObject::tr("Readers disagree on whether the \"?\" before %1 is part of it. Put a "
                                              "space after it, or quotation marks around both"),
                                  inQuotes(member->name));
        }
        bool isChanged = false;
        // The written members before this one have been passed.
        auto next = edit.members.begin();
        const auto add = [&](const Node &child, bool isWritten) {
            (next == edit.members.begin() ? edit.added : std::prev(next)->added)
                .push_back(NewNode::of(m_layout, child, isWritten));
            isChanged = true;
        };
        for (const Node &child : node.children) {
            if (child.mark == Mark::Inserted) {
                if (std::ranges::none_of(merges,
                                         [&](const Place *merge) { return m_sharing.isAddedTo(*merge, child); }))
                    add(child, false);
                continue;
            }
            while (next != edit.members.end() && next->place->isMerge)
                ++next;
            if (isMerged(m_layout, node, child)) {
                if (needsOverride(child) && child.mark == Mark::Removed)
                    return failAtLine(
                        child.line,
                        QObject::tr("The key %1 comes through \"<<\", so it cannot be deleted here. Delete "
                                    "it on line %2, or give it another value"),
                        inQuotes(child.name), m_layout.places[child.place].line);
                if (needsOverride(child))
                    add(child, true);
                continue;
            }
            if (next == edit.members.end() || next->place->id != child.place)
                return failAtLine(place.line, QObject::tr("The keys here cannot be put in another order"));
            next->isRemoved = child.mark == Mark::Removed;
            next->isLineTouched = child.hasNewComment || (child.mark != Mark::Kept && m_layout.isCompact(*next->place));
            isChanged = isChanged || next->isRemoved;
            ++next;
        }
        LETO_CHECK(visitChildren(node));
        if (isChanged)
            (place.style == Style::Block ? spliceBlockMembers : spliceFlowMembers)(m_patch, std::move(edit));
        return {};
    }

    Result<> visitChildren(const Node &node)
    {
        for (const Node &child : node.children) {
            if (child.mark != Mark::Inserted && child.mark != Mark::Removed
                && (child.mark != Mark::Kept || child.hasNewComment) && !isMerged(m_layout, node, child))
                LETO_CHECK(visit(child));
        }
        return {};
    }

    /// The first alias of an anchor that has gone takes its value and its name. One that is a key does not follow a new
    /// value, which would rename it.
    void moveAnchors()
    {
        std::vector<bool> isMoved(m_layout.places.size());
        for (const PlaceId id : m_layout.aliases) {
            const Place &alias = m_layout.places[id];
            const bool takesAnchor = m_sharing.isGone(alias.target) && !isMoved[alias.target];
            const bool keepsName = alias.isKey && !m_sharing.isGone(alias.target) && m_sharing.isEdited(alias.target);
            if (m_sharing.isGone(id) || !(takesAnchor || keepsName))
                continue;
            isMoved[alias.target] = takesAnchor;
            replaceValue(m_patch, alias, NewNode::of(m_layout, nodeAt(m_layout, alias), true),
                         takesAnchor ? m_text[m_layout.resolved(alias).anchor] : "");
        }
    }

    const Layout &m_layout;
    const Lines &m_text;
    Sharing m_sharing;
    Patch m_patch;
};

} // namespace

Result<std::vector<Splice>> spliceMarks(const Layout &layout, std::span<const Node> marked)
{
    if (marked.size() != layout.sections.size())
        return fail(ErrorKind::Invalid, QObject::tr("A YAML document can be added or removed only in the text"));
    MarkSplicer splicer(layout, marked);
    for (std::size_t i = 0; i < marked.size(); ++i)
        LETO_CHECK(splicer.visitRoot(marked[i], layout.places[layout.sections[i].root]));
    return splicer.finish();
}

} // namespace leto::document::yaml
