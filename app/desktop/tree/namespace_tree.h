#pragma once

#include "app/desktop/tree/tree_model.h"

#include <QSet>
#include <QTreeView>

namespace leto {

class Workspace;

/// The live tree of a workspace.
class NamespaceTree : public QTreeView {
    Q_OBJECT

public:
    explicit NamespaceTree(Workspace &workspace, QWidget *parent = nullptr);

    /// Keeps the rows whose address holds every word.
    void setFilter(const QString &text);
    void setShowsDeleted(bool shows);
    bool showsDeleted() const { return m_showsDeleted; }

    /// Selects the namespace and opens the rows above it.
    void reveal(const Address &address);
    std::optional<TreeRow> currentNode() const;
    std::vector<TreeRow> selectedNodes() const;
    /// The filter matches more namespaces than are listed.
    bool isCut() const { return m_model->isCut(); }
    std::optional<TreeRow> nodeAt(const QPoint &viewportPosition) const;
    /// Invalid if no namespace is shown.
    QModelIndex firstNamespace() const;

    QStringList openRows() const { return m_openRows.values(); }
    void setOpenRows(const QStringList &ids);

signals:
    /// A namespace was clicked, or Enter was pressed on it.
    void chosen(const leto::TreeRow &node);
    void deleteRequested(const leto::TreeRow &node);

protected:
    bool event(QEvent *event) override;
    void keyPressEvent(QKeyEvent *event) override;

private:
    void reload();
    void choose(const QModelIndex &index);
    void expandOpenRows(const QModelIndex &parent);

    Workspace &m_workspace;
    TreeModel *m_model;

    /// What the user has opened, which a filter does not change.
    QSet<QString> m_openRows;
    bool m_filtering = false;
    bool m_showsDeleted = false;
};

} // namespace leto
