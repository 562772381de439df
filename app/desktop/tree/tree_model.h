#pragma once

#include "app/desktop/workspace/draft_info.h"
#include "core/model/records/catalog.h"

#include <QAbstractItemModel>

namespace leto {

/// What a row of the tree stands for.
struct TreeRow {
    enum class Kind { App, Environment, Cluster, Namespace };

    Scope scope;
    /// Empty unless it is a namespace that the store has.
    std::string namespaceId{};
    /// For an app, environment or cluster: all of its namespaces are.
    bool deleted = false;
    bool isProtected = false;
    /// It, or a namespace below it, has a draft.
    bool hasDraft = false;
    bool hasConflict = false;
    /// It, or a namespace below it, has an open proposal.
    bool hasProposal = false;
    /// It, or a namespace below it, has a gray change.
    bool hasGray = false;
    /// For a namespace with a public name, the app that owns the name.
    std::string publicOwner{};
    bool isDocument = false;

    Kind kind() const { return static_cast<Kind>(scope.parts.size() - 1); }
    const std::string &name() const { return scope.parts.back(); }
    bool isOverride() const { return !publicOwner.empty() && !sameName(publicOwner, scope.parts.front()); }
    /// For a row above a namespace, the default one below it. An app's has no environment.
    Address address() const;
    bool operator==(const TreeRow &) const = default;
};

/// Apps, their environments, and in those the namespaces of the default cluster and the other clusters.
class TreeModel : public QAbstractItemModel {
    Q_OBJECT

public:
    enum Role {
        NodeRole = Qt::UserRole,
        /// Names the row for as long as it lives, and across restarts.
        IdRole,
        /// The short address.
        PathRole,
    };

    /// A filter lists no more namespaces than this.
    static constexpr std::size_t MostFiltered = 500;

    explicit TreeModel(QObject *parent = nullptr);
    ~TreeModel() override;

    /// Inserts and removes only the rows that differ, so that selection and expansion stay. In a large catalog, an
    /// app's rows are made when they are first asked for, so it must then live until the next call.
    void show(const Catalog &catalog, std::span<const DraftInfo> drafts, bool withDeleted);
    /// Keeps the namespaces whose address holds every word. It resets the model.
    void setFilter(const QString &text);
    bool isCut() const { return m_isCut; }

    static TreeRow nodeOf(const QModelIndex &index);
    QModelIndex indexOf(const Address &address) const;

    QModelIndex index(int row, int column, const QModelIndex &parent = {}) const override;
    QModelIndex parent(const QModelIndex &index) const override;
    bool hasChildren(const QModelIndex &parent = {}) const override;
    int rowCount(const QModelIndex &parent = {}) const override;
    int columnCount(const QModelIndex & /*parent*/ = {}) const override { return 1; }
    QVariant data(const QModelIndex &index, int role) const override;

private:
    struct Branch;
    struct Source;

    Branch &branchAt(const QModelIndex &index) const;
    Branch grow();
    void synchronise(Branch &shown, const QModelIndex &index, Branch &wanted);

    std::unique_ptr<Source> m_source;
    std::unique_ptr<Branch> m_root;
    bool m_isCut = false;
};

} // namespace leto

Q_DECLARE_METATYPE(leto::TreeRow)
