#pragma once

#include "app/desktop/transfer/import_source.h"

#include <QObject>

namespace leto {

class Banner;
class Navigator;
class Workspace;

/// Everything that moves between the window and files. A dialog asks for what is missing.
class Transfers : public QObject {
    Q_OBJECT

public:
    /// `banner` gets the errors and notices that have no dialog to stand in.
    Transfers(Workspace &workspace, Navigator &navigator, Banner &banner, QWidget *window);

    /// Asks for a plan or a file, and opens that.
    void open(const std::optional<Address> &near);
    /// Reviews plans, and imports files and folders one after the other, suggesting a place beside `near`.
    void open(QStringList paths, const std::optional<Address> &near);
    void importFile(const Address &address, const QString &path);
    void importFolder(const Scope &scope);
    void importFolderNear(const std::optional<Address> &near);
    void importFromApollo();
    void exportScope(const Scope &scope);
    void savePlan(const Change &change);

signals:
    void planChosen(const QString &path);

private:
    QObject *showRepository(const QString &path, std::string_view layout);
    QObject *showImport(SourceKind kind, const QString &path, const std::string &target,
                        const std::optional<Address> &near = {});
    static QStringList fileFilters();

    Workspace &m_workspace;
    Navigator &m_navigator;
    Banner &m_banner;
    QWidget *m_window;
};

} // namespace leto
