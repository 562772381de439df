#include "app/desktop/transfer/transfers.h"

#include "app/desktop/look/banner.h"
#include "app/desktop/look/file_dialogs.h"
#include "app/desktop/page/navigator.h"
#include "app/desktop/transfer/apollo_dialog.h"
#include "app/desktop/transfer/export_dialog.h"
#include "app/desktop/transfer/import_dialog.h"
#include "app/desktop/transfer/notices.h"
#include "app/desktop/transfer/repository_dialog.h"
#include "app/desktop/workspace/workspace.h"
#include "core/formats/plan/plan.h"
#include "core/secrets/sealing.h"

#include <QDir>
#include <QFileInfo>
#include <QtConcurrentRun>

namespace leto {

Transfers::Transfers(Workspace &workspace, Navigator &navigator, Banner &banner, QWidget *window)
    : QObject(window), m_workspace(workspace), m_navigator(navigator), m_banner(banner), m_window(window)
{
}

void Transfers::open(const std::optional<Address> &near)
{
    askForFile(m_window, tr("Open a plan or file"), fileFilters(),
               [this, near](const QString &path) { open({path}, near); });
}

void Transfers::open(QStringList paths, const std::optional<Address> &near)
{
    while (!paths.isEmpty() && isPlanFile(paths.front()))
        emit planChosen(paths.takeFirst());
    if (paths.isEmpty())
        return;
    const QString path = QDir::cleanPath(paths.takeFirst());
    const auto look = [path, catalog = Catalog{.environments = m_workspace.catalog().environments}] {
        const bool isFolder = QFileInfo(path).isDir();
        return std::pair(isFolder, isFolder ? repositoryLayoutOf(path, catalog) : std::nullopt);
    };
    whenDone(QtConcurrent::run(look), this, [=, this](std::pair<bool, std::optional<std::string_view>> found) {
        const auto &[isFolder, layout] = found;
        const Scope scope = suggestScope(m_workspace.catalog(), near, path);
        const QObject *dialog = nullptr;
        if (!isFolder)
            dialog = showImport(SourceKind::File, path,
                                suggestAddress(m_workspace.catalog(), near, path).toShortString(), near);
        else
            dialog = layout && scope.parts.size() == 1 ? showRepository(path, *layout)
                                                       : showImport(SourceKind::Folder, path, scope.toString());
        connect(
            dialog, &QObject::destroyed, this, [=, this] { open(paths, near); }, Qt::QueuedConnection);
    });
}

void Transfers::importFile(const Address &address, const QString &path)
{
    const auto show = [this, address](const QString &file) {
        if (isPlanFile(file))
            emit planChosen(file);
        else
            showImport(SourceKind::File, file, address.toShortString(), address);
    };
    if (path.isEmpty())
        askForFile(m_window, fill(tr("Import into %1"), address.toShortString()), fileFilters(), show);
    else
        show(path);
}

void Transfers::importFolder(const Scope &scope)
{
    askForFolder(m_window, fill(tr("Import into %1"), scope.toString()), [this, scope](const QString &path) {
        const auto look = [path, catalog = Catalog{.environments = m_workspace.catalog().environments}] {
            return repositoryLayoutOf(path, catalog);
        };
        whenDone(QtConcurrent::run(look), this, [=, this](std::optional<std::string_view> layout) {
            if (scope.parts.size() == 1 && layout && !layout->empty())
                showRepository(path, *layout);
            else
                showImport(SourceKind::Folder, path, scope.toString());
        });
    });
}

void Transfers::importFolderNear(const std::optional<Address> &near)
{
    askForFolder(m_window, tr("Import a folder"), [this, near](const QString &path) { open({path}, near); });
}

void Transfers::importFromApollo()
{
    (new ApolloDialog(m_workspace, m_window))->open();
}

void Transfers::exportScope(const Scope &scope)
{
    auto *dialog = new ExportDialog(m_workspace, scope, m_window);
    connect(dialog, &ExportDialog::exported, this, [this](const QString &message, const QStringList &notices) {
        m_navigator.showStatus(message);
        showNotices(m_banner, notices);
    });
    dialog->open();
}

void Transfers::savePlan(const Change &change)
{
    const Address &first = change.sets.at(0).address;
    const QString suggestion = toQString(first.app + '-' + first.env + std::string(PlanExtension));
    askWhereToSave(m_window, tr("Save a plan"), suggestion, [this, change](const QString &path) {
        const auto write = [change, path, key = m_workspace.catalog().publicKey]() -> Result<> {
            LETO_TRY(safe, protectChange(change, key));
            return leto::savePlan(path, safe);
        };
        whenDone(QtConcurrent::run(write), this, [this, path](const Result<> &result) {
            m_banner.dismiss();
            if (result)
                m_navigator.showStatus(fill(tr("Saved %1."), QFileInfo(path).fileName()));
            else
                m_banner.showError(result.error().message);
        });
    });
}

QObject *Transfers::showImport(SourceKind kind, const QString &path, const std::string &target,
                               const std::optional<Address> &near)
{
    auto *dialog = new ImportDialog(m_workspace, m_navigator, {kind, path, toQString(target), near}, m_window);
    dialog->open();
    return dialog;
}

QObject *Transfers::showRepository(const QString &path, std::string_view layout)
{
    auto *dialog = new RepositoryDialog(m_workspace, m_navigator, path, layout, m_window);
    dialog->open();
    return dialog;
}

QStringList Transfers::fileFilters()
{
    return {tr("Plans and configuration files")
                + " (*.letoplan *.properties *.yaml *.yml *.json *.toml *.ini *.conf *.cfg *.env .env.* *.csv *.tsv "
                  "*.xml *.txt)",
            tr("All files") + " (*)"};
}

} // namespace leto
