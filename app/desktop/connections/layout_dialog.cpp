#include "app/desktop/connections/layout_dialog.h"

#include "app/desktop/look/layout_box.h"
#include "app/desktop/look/text_table.h"

#include <QLabel>
#include <QLineEdit>
#include <QPushButton>

namespace leto {

LayoutDialog::LayoutDialog(Backend &backend, ConnectionSpec connection, const QString &actionText,
                           std::function<void(const ConnectionSpec &)> then, QWidget *parent)
    : FormDialog(fill(tr("Files of %1"), connection.title()), actionText, parent), m_backend(backend),
      m_connection(std::move(connection)), m_then(std::move(then)), m_layout(new LayoutBox),
      m_mapping(new TextTable("mapping", tr("Files and their namespaces"), {{tr("File")}, {tr("Namespace"), 0, true}}))
{
    setObjectName("layoutDialog");
    if (m_connection.isNacos())
        m_layout->offerOnlyDataIds();
    m_mapping->setMinimumSize(680, 300);
    m_mapping->setPlaceholder(tr("There is no configuration file here yet."));
    addRow("layout", tr("Layout"), m_layout);
    m_folder = addField("folder", tr("Folder"), tr("The top of the repository"));
    setRowVisible(m_folder, m_connection.isGit());
    addRow("mapping", tr("Files"), m_mapping);
    m_summary = addNote({});
    m_summary->setObjectName("summary");
    setAction([this] { proceed(); });
    const auto tryTyped = [this] { ask({m_layout->layoutText(), toUtf8(m_folder->text().trimmed())}); };
    connect(m_layout, &QComboBox::currentTextChanged, this, tryTyped);
    connect(m_folder, &QLineEdit::textEdited, this, tryTyped);
    ask({});
}

void LayoutDialog::ask(const request::ListFiles &request)
{
    actionButton().setEnabled(false);
    whenDone(m_backend.call(request), this,
             [this, isOwn = !request.layout, asked = ++m_asked](const Result<FileListing> &listing) {
                 if (asked != m_asked)
                     return;
                 if (listing && isOwn) {
                     const QSignalBlocker quiet(m_layout);
                     m_layout->setLayoutName(listing->layout);
                     m_folder->setText(toQString(listing->folder));
                     m_proposed = {listing->layout, listing->folder};
                 }
                 showListing(listing);
             });
}

void LayoutDialog::showListing(const Result<FileListing> &listing)
{
    std::vector<TextTable::Row> rows;
    for (const ListedFile &file : listing ? listing->files : std::span<const ListedFile>()) {
        rows.push_back({.id = printable(file.path),
                        .cells = {printable(file.path),
                                  file.address ? toQString(file.address->toShortString()) : describeLeftOut(file)},
                        .muted = !file.address});
    }
    m_mapping->setRows(std::move(rows));
    m_summary->setText(listing ? describeListing(*listing) : listing.error().message);
    actionButton().setEnabled(listing && !listing->layout.empty());
}

void LayoutDialog::proceed()
{
    // A layout that was only recognised is written down too, so that files added later cannot change it.
    ConnectionSpec chosen = m_connection;
    const QString folder = m_folder->text().trimmed();
    if (m_connection.isGit())
        chosen =
            chosen.withSetting("folder", folder.isEmpty() && m_proposed && !m_proposed->second.empty() ? "." : folder);
    if (m_connection.isGit() || !m_proposed || m_proposed->first != m_layout->layoutText())
        chosen = chosen.withSetting("layout", toQString(m_layout->layoutText()));
    const Result<ConnectionSpec> valid = checked(chosen);
    if (!valid)
        return finish(Failure(valid.error()));
    finish({});
    m_then(*valid);
}

} // namespace leto
