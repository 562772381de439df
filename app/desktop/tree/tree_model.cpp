#include "app/desktop/tree/tree_model.h"

#include "app/desktop/look/environment.h"
#include "app/desktop/look/icons.h"
#include "app/desktop/workspace/natural_order.h"

#include <QIcon>
#include <QSet>

#include <unordered_map>
#include <unordered_set>

namespace leto {
namespace {

QString pathOf(const TreeRow &node)
{
    return toQString(node.kind() == TreeRow::Kind::Namespace ? node.address().toShortString() : node.scope.toString());
}

QString idOf(const Scope &scope)
{
    return toQString(folded(scope.toString()));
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
        parts += TreeModel::tr("has unreleased changes");
    return parts.join(u" · ");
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

struct TreeModel::Branch {
    QString id{};
    TreeRow node{};
    Branch *parent = nullptr;
    int row = 0;
    /// False for an app whose rows have not been asked for.
    bool isGrown = true;
    std::vector<std::unique_ptr<Branch>> children{};

    /// The catalog is sorted, so it is nearly always the last one.
    Branch &childFor(Scope scope, const QString &childId)
    {
        const auto found =
            std::find_if(children.rbegin(), children.rend(), [&](const auto &child) { return child->id == childId; });
        return found == children.rend() ? add(std::move(scope), childId) : **found;
    }

    Branch &add(Scope scope, const QString &childId)
    {
        return *children.emplace_back(std::make_unique<Branch>(
            Branch{childId, {.scope = std::move(scope), .deleted = true}, this, static_cast<int>(children.size())}));
    }

    /// What is deleted goes last, and an environment's own namespaces come before its clusters.
    void sortChildren()
    {
        sortByKey(children, [](const std::unique_ptr<Branch> &child) {
            return std::tuple(child->node.deleted, child->node.kind() == TreeRow::Kind::Cluster,
                              naturalKey(child->node.name()));
        });
        renumber();
        for (const auto &child : children)
            child->sortChildren();
    }

    void renumber(int first = 0)
    {
        for (int place = first; place < std::ssize(children); ++place) {
            children[place]->parent = this;
            children[place]->row = place;
        }
    }
};

/// What the rows are made from.
struct TreeModel::Source {
    const Catalog *catalog = nullptr;
    bool withDeleted = false;
    /// By namespace id: whether the draft has conflicts.
    std::unordered_map<std::string, bool> drafts{};
    /// The addresses that only a draft has, with the same.
    std::vector<std::pair<NamespaceInfo, bool>> creations{};
    std::unordered_set<std::string> proposed{};
    std::vector<std::string> words{};
    /// Kept between calls, to spare an allocation for each namespace.
    mutable std::string path{};

    bool shows(const NamespaceInfo &info) const
    {
        if (info.deleted && !withDeleted)
            return false;
        if (words.empty())
            return true;

        const Address &address = info.address;
        path.assign(address.app).append("/").append(address.env).append("/");
        if (!sameName(address.cluster, DefaultCluster))
            path.append(address.cluster).append("/");
        for (char &letter : path.append(address.name))
            letter = letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
        return std::ranges::all_of(words,
                                   [this](const std::string &word) { return path.find(word) != std::string::npos; });
    }

    void mark(TreeRow &node, const NamespaceInfo &info, std::optional<bool> draft) const
    {
        if (const auto found = drafts.empty() ? drafts.end() : drafts.find(info.id); found != drafts.end())
            draft = found->second;
        node.deleted = node.deleted && info.deleted;
        node.hasDraft = node.hasDraft || draft;
        node.hasConflict = node.hasConflict || draft == true;
        node.hasProposal = node.hasProposal || (!proposed.empty() && !info.id.empty() && proposed.contains(info.id));
        node.hasGray = node.hasGray || (info.gray != 0 && !info.deleted);
    }

    void plant(Branch &app, const NamespaceInfo &info, std::optional<bool> draft = {}) const
    {
        const Scope whole = Scope::of(info.address);
        Branch *branch = &app;
        for (int depth = 2; depth <= 4; ++depth) {
            if (depth == 3 && sameName(info.address.cluster, DefaultCluster))
                continue;
            const Scope scope{{whole.parts.begin(), whole.parts.begin() + depth}};
            // Several deleted namespaces can share an address, with each other and with a live one.
            branch =
                &branch->childFor(scope, idOf(scope) + (depth == 4 && info.deleted ? '#' + toQString(info.id) : ""));
            branch->node.isProtected = depth == 2 && catalog->isProtected(info.address.env);
            mark(branch->node, info, draft);
        }
        branch->node.namespaceId = info.id;
        branch->node.isDocument = info.documentKind().has_value();
        if (const PublicNamespace *shared = catalog->findPublicAt(info.address); shared && !info.deleted)
            branch->node.publicOwner = shared->app;
    }

    /// Takes from `room` a place for each namespace, and stops when there is none.
    void growApp(Branch &app, std::size_t &room) const
    {
        app.isGrown = true;
        // What is deleted goes last.
        for (const bool deleted : {false, true}) {
            for (const NamespaceInfo &info : catalog->ofApp(app.node.name())) {
                if (info.deleted == deleted && room > 0 && shows(info)) {
                    plant(app, info);
                    --room;
                }
            }
        }
        for (const auto &[info, hasConflict] : creations) {
            if (sameName(info.address.app, app.node.name()) && shows(info))
                plant(app, info, hasConflict);
        }
        for (const auto &environment : app.children)
            environment->sortChildren();
    }

    void growApp(Branch &app) const
    {
        std::size_t room = SIZE_MAX;
        growApp(app, room);
    }
};

TreeModel::TreeModel(QObject *parent)
    : QAbstractItemModel(parent), m_source(std::make_unique<Source>()), m_root(std::make_unique<Branch>())
{
}

TreeModel::~TreeModel() = default;

TreeModel::Branch TreeModel::grow()
{
    constexpr std::size_t MostGrownAtOnce = 1000;
    const Source &source = *m_source;
    const bool isFiltered = !source.words.empty();
    Branch root;
    std::size_t listed = 0;
    m_isCut = false;
    for (const NamespaceInfo &info : source.catalog->namespaces) {
        if (!source.shows(info))
            continue;
        m_isCut = isFiltered && ++listed > MostFiltered;
        if (m_isCut)
            break;
        if (root.children.empty() || !sameName(root.children.back()->node.name(), info.address.app))
            root.add({{info.address.app}}, toQString(folded(info.address.app)));
        source.mark(root.children.back()->node, info, {});
    }
    for (const auto &[info, hasConflict] : source.creations) {
        if (source.shows(info))
            source.mark(root.childFor({{info.address.app}}, toQString(folded(info.address.app))).node, info,
                        hasConflict);
    }
    root.sortChildren();
    std::size_t room = isFiltered ? MostFiltered : SIZE_MAX;
    for (const auto &app : root.children) {
        app->isGrown = false;
        if (isFiltered || source.catalog->namespaces.size() <= MostGrownAtOnce)
            source.growApp(*app, room);
    }
    return root;
}

void TreeModel::show(const Catalog &catalog, std::span<const DraftInfo> drafts, bool withDeleted)
{
    Source &source = *m_source = {.catalog = &catalog, .withDeleted = withDeleted, .words = std::move(m_source->words)};
    for (const DraftInfo &draft : drafts) {
        if (draft.state == DraftInfo::State::Open && !draft.namespaceId.empty())
            source.drafts.emplace(draft.namespaceId, draft.conflicts > 0);
        else if (draft.state == DraftInfo::State::Open && !catalog.find(draft.address))
            source.creations.emplace_back(NamespaceInfo{{}, draft.address}, draft.conflicts > 0);
    }
    for (const Proposal &proposal : catalog.proposals) {
        for (const ProposalTarget &target : proposal.targets)
            source.proposed.insert(target.namespaceId);
    }
    Branch wanted = grow();
    synchronise(*m_root, {}, wanted);
}

void TreeModel::setFilter(const QString &text)
{
    m_source->words.clear();
    for (const QString &word : text.split(u' ', Qt::SkipEmptyParts))
        m_source->words.push_back(folded(toUtf8(word)));
    beginResetModel();
    *m_root = grow();
    m_root->renumber();
    endResetModel();
}

void TreeModel::synchronise(Branch &shown, const QModelIndex &index, Branch &wanted)
{
    if (!shown.isGrown)
        return;
    if (!wanted.isGrown)
        m_source->growApp(wanted);
    auto &rows = shown.children;
    const auto remove = [&](int first, int end) {
        beginRemoveRows(index, first, end - 1);
        rows.erase(rows.begin() + first, rows.begin() + end);
        shown.renumber(first);
        endRemoveRows();
    };
    const auto idOfBranch = [](const auto &branch) -> const QString & { return branch->id; };
    if (!std::ranges::equal(rows, wanted.children, {}, idOfBranch, idOfBranch)) {
        QSet<QString> wantedIds;
        for (const auto &branch : wanted.children)
            wantedIds.insert(branch->id);
        for (int row = static_cast<int>(rows.size()) - 1; row >= 0; --row) {
            if (!wantedIds.contains(rows[row]->id))
                remove(row, row + 1);
        }
    }
    const int count = static_cast<int>(wanted.children.size());
    for (int row = 0; row < count; ++row) {
        if (row < std::ssize(rows) && rows[row]->id == wanted.children[row]->id) {
            const QModelIndex own = createIndex(row, 0, rows[row].get());
            if (rows[row]->node != wanted.children[row]->node) {
                rows[row]->node = wanted.children[row]->node;
                emit dataChanged(own, own);
            }
            synchronise(*rows[row], own, *wanted.children[row]);
            continue;
        }
        const int last = row == std::ssize(rows) ? count - 1 : row;
        beginInsertRows(index, row, last);
        rows.insert(rows.begin() + row, std::make_move_iterator(wanted.children.begin() + row),
                    std::make_move_iterator(wanted.children.begin() + last + 1));
        shown.renumber(row);
        endInsertRows();
        row = last;
    }
    // What is left over has changed places, and was inserted again above.
    if (count < std::ssize(rows))
        remove(count, static_cast<int>(rows.size()));
}

TreeModel::Branch &TreeModel::branchAt(const QModelIndex &index) const
{
    return index.isValid() ? *static_cast<Branch *>(index.internalPointer()) : *m_root;
}

QModelIndex TreeModel::index(int row, int column, const QModelIndex &parent) const
{
    return hasIndex(row, column, parent) ? createIndex(row, column, branchAt(parent).children[row].get())
                                         : QModelIndex();
}

QModelIndex TreeModel::parent(const QModelIndex &index) const
{
    Branch *above = index.isValid() ? branchAt(index).parent : nullptr;
    return !above || above == m_root.get() ? QModelIndex() : createIndex(above->row, 0, above);
}

bool TreeModel::hasChildren(const QModelIndex &parent) const
{
    return !branchAt(parent).isGrown || !branchAt(parent).children.empty();
}

int TreeModel::rowCount(const QModelIndex &parent) const
{
    Branch &branch = branchAt(parent);
    if (!branch.isGrown)
        m_source->growApp(branch);
    return static_cast<int>(branch.children.size());
}

QVariant TreeModel::data(const QModelIndex &index, int role) const
{
    if (!index.isValid())
        return {};
    const Branch &branch = branchAt(index);
    switch (role) {
    case Qt::DisplayRole:
        return toQString(branch.node.name());
    case Qt::DecorationRole:
        return iconFor(branch.node);
    case Qt::ToolTipRole:
    case Qt::AccessibleDescriptionRole:
        return describeNode(branch.node);
    case NodeRole:
        return QVariant::fromValue(branch.node);
    case IdRole:
        return branch.id;
    case PathRole:
        return pathOf(branch.node);
    default:
        return {};
    }
}

TreeRow TreeModel::nodeOf(const QModelIndex &index)
{
    return index.data(NodeRole).value<TreeRow>();
}

QModelIndex TreeModel::indexOf(const Address &address) const
{
    const QModelIndex app = match(index(0, 0), IdRole, idOf({{address.app}}), 1, Qt::MatchExactly).value(0);
    if (!app.isValid())
        return {};
    return match(index(0, 0, app), IdRole, idOf(Scope::of(address)), 1, Qt::MatchExactly | Qt::MatchRecursive).value(0);
}

} // namespace leto
