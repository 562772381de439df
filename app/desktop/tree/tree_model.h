#pragma once

#include "app/desktop/workspace/draft_info.h"
#include "core/model/records/catalog.h"

#include <QStandardItemModel>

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
};

/// Apps, their environments, and in those the namespaces of the default cluster and the other clusters.
class TreeModel : public QStandardItemModel {
    Q_OBJECT

public:
    enum Role {
        NodeRole = Qt::UserRole,
        /// Names the row for as long as it lives, and across restarts.
        IdRole,
        /// The short address, which the filter reads.
        PathRole,
    };

    using QStandardItemModel::QStandardItemModel;

    /// Inserts and removes only the rows that differ, so that selection and expansion stay.
    void show(const Catalog &catalog, std::span<const DraftInfo> drafts, bool withDeleted);

    static TreeRow nodeOf(const QModelIndex &index);
    QModelIndex indexOf(const Address &address) const;
};

} // namespace leto

Q_DECLARE_METATYPE(leto::TreeRow)
