#include "app/desktop/tree/tree_model.h"

#include "app/desktop/look/environment.h"
#include "app/desktop/look/icons.h"

#include <QSet>

#include <set>

namespace leto {
namespace {

struct Branch {
    QString id{};
    TreeRow node{};
    std::vector<Branch> children{};
};

QString pathOf(const TreeRow &node)
{
    return toQString(node.kind() == TreeRow::Kind::Namespace ? node.address().toShortString() : node.scope.toString());
}

QString idOf(const Scope &scope)
{
    return toQString(folded(scope.toString()));
}

/// The catalog is sorted, so the branch is nearly always the last one.
Branch &branchFor(Branch &parent, const Scope &scope, const QString &id)
{
    const auto found = std::find_if(parent.children.rbegin(), parent.children.rend(),
                                    [&](const Branch &child) { return child.id == id; });
    if (found != parent.children.rend())
        return *found;
    return parent.children.emplace_back(Branch{id, {.scope = scope, .deleted = true}});
}

void plant(Branch &root, const Catalog &catalog, const NamespaceInfo &info, const DraftInfo *draft, bool isProposed)
{
    const Scope whole = Scope::of(info.address);
    Branch *branch = &root;
    for (int depth = 1; depth <= 4; ++depth) {
        if (depth == 3 && sameName(info.address.cluster, DefaultCluster))
            continue;
        const Scope scope{{whole.parts.begin(), whole.parts.begin() + depth}};
        // Several deleted namespaces can share an address, with each other and with a live one.
        branch = &branchFor(*branch, scope, idOf(scope) + (depth == 4 && info.deleted ? '#' + toQString(info.id) : ""));
        TreeRow &node = branch->node;
        node.deleted = node.deleted && info.deleted;
        node.isProtected = depth == 2 && catalog.isProtected(info.address.env);
        node.hasDraft = node.hasDraft || draft;
        node.hasProposal = node.hasProposal || isProposed;
        node.hasGray = node.hasGray || (info.gray != 0 && !info.deleted);
        node.hasConflict = node.hasConflict || (draft && draft->conflicts > 0);
    }
    branch->node.namespaceId = info.id;
    branch->node.isDocument = info.documentKind().has_value();
    if (const PublicNamespace *shared = catalog.findPublic(info.address.name); shared && !info.deleted)
        branch->node.publicOwner = shared->app;
}

QIcon iconFor(const TreeRow &node)
{
    switch (node.kind()) {
    case TreeRow::Kind::App:
        return iconOf(Icon::App);
    case TreeRow::Kind::Environment:
        return environmentIcon(node.name(), node.isProtected);
    case TreeRow::Kind::Cluster:
        return iconOf(Icon::Cluster);
    case TreeRow::Kind::Namespace:
        break;
    }
    if (!node.publicOwner.empty())
        return iconOf(node.isOverride() ? Icon::Link : Icon::Public);
    return iconOf(node.isDocument ? Icon::Document : Icon::Namespace);
}

QString describeNode(const TreeRow &node)
{
    QStringList parts{pathOf(node)};
    if (node.deleted)
        parts += TreeModel::tr("deleted");
    if (node.isProtected)
        parts += TreeModel::tr("protected");
    if (!node.publicOwner.empty())
        parts += node.isOverride() ? fill(TreeModel::tr("overrides the public namespace of %1"), node.publicOwner)
                                   : TreeModel::tr("public");
    if (node.hasGray)
        parts += TreeModel::tr("has a gray change");
    if (node.hasDraft)
        parts += node.hasConflict ? TreeModel::tr("has a draft with conflicts") : TreeModel::tr("has a draft");
    if (node.hasProposal)
        parts += TreeModel::tr("has unpublished changes");
    return parts.join(u" · ");
}

void fillItem(QStandardItem &item, const Branch &branch)
{
    const QString description = describeNode(branch.node);
    if (item.toolTip() == description && TreeModel::nodeOf(item.index()).namespaceId == branch.node.namespaceId)
        return;
    item.setData(QVariant::fromValue(branch.node), TreeModel::NodeRole);
    item.setData(branch.id, TreeModel::IdRole);
    item.setData(pathOf(branch.node), TreeModel::PathRole);
    item.setText(toQString(branch.node.name()));
    item.setIcon(iconFor(branch.node));
    item.setToolTip(description);
    item.setAccessibleDescription(description);
}

QStandardItem *makeTreeItem(const Branch &branch)
{
    auto *item = new QStandardItem;
    item->setFlags(Qt::ItemIsEnabled | Qt::ItemIsSelectable);
    fillItem(*item, branch);
    for (const Branch &child : branch.children)
        item->appendRow(makeTreeItem(child));
    return item;
}

void synchronise(QStandardItem &parent, const std::vector<Branch> &wanted)
{
    const auto idAt = [&](int row) { return parent.child(row)->data(TreeModel::IdRole).toString(); };
    QSet<QString> wantedIds;
    for (const Branch &branch : wanted)
        wantedIds.insert(branch.id);
    for (int row = parent.rowCount() - 1; row >= 0; --row) {
        if (!wantedIds.contains(idAt(row)))
            parent.removeRow(row);
    }
    int row = 0;
    for (const Branch &branch : wanted) {
        if (row < parent.rowCount() && idAt(row) == branch.id) {
            fillItem(*parent.child(row), branch);
            synchronise(*parent.child(row), branch.children);
        } else {
            parent.insertRow(row, makeTreeItem(branch));
        }
        ++row;
    }
    // What is left over has changed places, and was inserted again above.
    parent.removeRows(row, parent.rowCount() - row);
}

} // namespace

Address TreeRow::address() const
{
    Address address;
    const std::array fields{&address.app, &address.env, &address.cluster, &address.name};
    for (std::size_t i = 0; i < scope.parts.size(); ++i)
        *fields.at(i) = scope.parts[i];
    return address;
}

void TreeModel::show(const Catalog &catalog, std::span<const DraftInfo> drafts, bool withDeleted)
{
    std::map<std::string, const DraftInfo *> draftById;
    std::vector<const DraftInfo *> creations;
    for (const DraftInfo &draft : drafts) {
        if (draft.state != DraftInfo::State::Open)
            continue;
        if (draft.namespaceId.empty())
            creations.push_back(&draft);
        else
            draftById.emplace(draft.namespaceId, &draft);
    }

    std::set<std::string> proposed;
    for (const Proposal &proposal : catalog.proposals) {
        for (const ProposalTarget &target : proposal.targets)
            proposed.insert(target.namespaceId);
    }

    Branch root;
    // What is deleted goes last.
    for (const bool deleted : {false, true}) {
        for (const NamespaceInfo &info : catalog.namespaces) {
            const auto draft = draftById.find(info.id);
            if (info.deleted == deleted && (withDeleted || !deleted))
                plant(root, catalog, info, draft == draftById.end() ? nullptr : draft->second,
                      proposed.contains(info.id));
        }
    }
    for (const DraftInfo *draft : creations) {
        if (!catalog.find(draft->address))
            plant(root, catalog, {{}, draft->address}, draft, false);
    }
    synchronise(*invisibleRootItem(), root.children);
}

TreeRow TreeModel::nodeOf(const QModelIndex &index)
{
    return index.data(NodeRole).value<TreeRow>();
}

QModelIndex TreeModel::indexOf(const Address &address) const
{
    return match(index(0, 0), IdRole, idOf(Scope::of(address)), 1, Qt::MatchExactly | Qt::MatchRecursive).value(0);
}

} // namespace leto
