#pragma once

#include "app/desktop/workspace/workspace.h"
#include "core/compare/overview.h"

#include <QAbstractTableModel>

namespace leto {

/// An app's namespaces by its environments, as released. The first column names the namespace.
class OverviewModel : public QAbstractTableModel {
    Q_OBJECT

public:
    enum DataRole {
        /// A Tone, for a cell that needs a look.
        ToneRole = Qt::UserRole,
        /// Whether all of the row's environments are known to agree.
        AgreesRole,
    };

    OverviewModel(Workspace &workspace, std::string app, QObject *parent = nullptr);

    const Overview &overview() const { return m_overview; }
    bool isLoaded() const { return m_loaded; }
    /// The cell's namespace; for the first column, that of the first environment that has it.
    Address addressAt(const QModelIndex &index) const;
    /// Reads the namespaces that have changed since the last time, and counts again off this thread.
    void reload();

    int rowCount(const QModelIndex &parent = {}) const override;
    int columnCount(const QModelIndex &parent = {}) const override;
    QVariant data(const QModelIndex &index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

signals:
    /// `error` is empty if all went well.
    void reloaded(const QString &error);

private:
    void take(Overview overview);

    Workspace &m_workspace;
    const std::string m_app;
    Overview m_overview;
    /// By the namespace's id: the revision that was asked for, and the reply.
    std::map<std::string, std::pair<Revision, Reply<NamespaceState>>> m_reads;
    bool m_loaded = false;
    bool m_loading = false;
    bool m_outdated = false;
};

} // namespace leto
