#include "app/desktop/transfer/repository_dialog.h"

#include "app/desktop/look/layout_box.h"
#include "app/desktop/look/text_table.h"
#include "app/desktop/page/navigator.h"
#include "app/desktop/workspace/workspace.h"
#include "core/client/importing.h"

#include <QDir>
#include <QLabel>
#include <QtConcurrentRun>

#include <set>

namespace leto {

RepositoryDialog::RepositoryDialog(Workspace &workspace, Navigator &navigator, const QString &path,
                                   std::string_view layout, QWidget *parent)
    : FormDialog(toQString(importTitleOf(path)), tr("Review…"), parent), m_workspace(workspace), m_navigator(navigator),
      m_path(QDir(path).absolutePath()), m_layout(new LayoutBox),
      m_mapping(new TextTable("mapping", tr("Files and their namespaces"),
                              {{tr("File")}, {tr("Namespace"), 0, true}, {{}, 70}}))
{
    m_layout->setLayoutName(layout);
    m_mapping->setMinimumSize(680, 300);
    addRow("layout", tr("Layout"), m_layout);
    addRow("mapping", tr("Files"), m_mapping);
    m_summary = addNote({});
    m_summary->setObjectName("summary");
    setAction([this] { proceed(); });
    const auto preview = [this] { whenRead([this](const Result<DesiredState> &state) { showMapping(state); }); };
    connect(m_layout, &QComboBox::currentTextChanged, this, preview);
    preview();
}

void RepositoryDialog::whenRead(const std::function<void(Result<DesiredState>)> &then)
{
    const auto read = [catalog = m_workspace.catalog(), path = m_path, layout = m_layout->layoutText()] {
        return readDesiredFolder(catalog, {}, path, layout, {});
    };
    whenDone(QtConcurrent::run(read), this, [this, then, reading = ++m_reading](Result<DesiredState> state) {
        if (reading == m_reading)
            then(std::move(state));
    });
}

void RepositoryDialog::showMapping(const Result<DesiredState> &state)
{
    std::vector<TextTable::Row> rows;
    std::set<std::string> apps;
    for (const DesiredNamespace &file : state ? state->namespaces : std::span<const DesiredNamespace>()) {
        const bool isNew = !m_workspace.catalog().find(file.address);
        apps.insert(folded(file.address.app));
        rows.push_back({.id = file.path,
                        .cells = {printable(toUtf8(QDir(m_path).relativeFilePath(file.path))),
                                  toQString(file.address.toShortString()), isNew ? tr("new") : tr("exists")}});
    }
    const std::size_t files = rows.size();
    for (const QString &notice : state ? state->notices : QStringList())
        rows.push_back({.id = notice, .cells = {notice, {}, {}}, .muted = true});
    m_mapping->setRows(std::move(rows));
    m_summary->setText(state ? fill(tr("%1 in %2. Nothing is written until you submit the review."),
                                    plural(files, tr("%1 file"), tr("%1 files")),
                                    plural(apps.size(), tr("%1 app"), tr("%1 apps")))
                             : state.error().message);
}

void RepositoryDialog::proceed()
{
    // Read anew, as the dialog may have been open for a while.
    whenRead([this](Result<DesiredState> state) {
        showMapping(state);
        if (!state)
            return finish(Failure(state.error()));
        const PendingImport pending(m_workspace.backend(), m_workspace.catalog(), std::move(state->namespaces));
        whenDone(QtConcurrent::run([pending] { return pending.wait(); }), this, [this](Result<Change> change) {
            if (!change)
                return finish(Failure(change.error()));
            if (change->sets.empty())
                return finish(fail(ErrorKind::Invalid, tr("The store already matches these files.")));
            if (!isVisible())
                return;
            finish({});
            change->title = importTitleOf(m_path);
            m_navigator.reviewChange(std::move(*change), {});
        });
    });
}

} // namespace leto
