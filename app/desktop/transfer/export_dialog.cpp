#include "app/desktop/transfer/export_dialog.h"

#include "app/desktop/look/banner.h"
#include "app/desktop/look/file_dialogs.h"
#include "app/desktop/look/labels.h"
#include "app/desktop/look/layout_box.h"
#include "app/desktop/look/layouts.h"
#include "app/desktop/look/progress.h"
#include "app/desktop/look/theme.h"
#include "app/desktop/transfer/format_box.h"
#include "app/desktop/workspace/rights.h"
#include "app/desktop/workspace/workspace.h"
#include "core/client/exported/store_export.h"
#include "core/document/document.h"
#include "core/formats/files.h"
#include "core/formats/namespace_file.h"
#include "core/formats/nested.h"
#include "core/formats/report/document_entries.h"
#include "core/model/requests/activity_requests.h"
#include "core/model/time_text.h"

#include <QCheckBox>
#include <QDialogButtonBox>
#include <QDir>
#include <QFileInfo>
#include <QFormLayout>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QtConcurrentRun>

namespace leto {
namespace {

QString previewOf(std::string_view bytes)
{
    constexpr std::size_t MostBytes = 16'000;
    if (bytes.size() <= MostBytes)
        return toQString(bytes);
    return toQString(bytes.substr(0, std::min(bytes.rfind('\n', MostBytes), MostBytes))) + QStringLiteral("\n…");
}

/// With a format, a document is written as its keys.
Result<std::string> exportedBytesOf(const NamespaceState &state, std::optional<Format> format, bool isNested,
                                    NonAscii nonAscii)
{
    const std::optional<DocumentKind> kind = state.info.documentKind();
    if (!format)
        return writeNamespace(kind, state.items.items());
    if (kind && !Document(*kind, state.items).hasKeys())
        return fail(ErrorKind::Invalid, ExportDialog::tr("%1 has no keys. Export its text."),
                    state.info.address.toShortString());
    const std::vector<ItemPtr> keys = keysOf(state).items();
    return isNested ? writeNested(keys, *format) : writeNamespace(std::nullopt, keys, format, nonAscii);
}

} // namespace

ExportDialog::ExportDialog(Workspace &workspace, const Scope &scope, QWidget *parent)
    : QDialog(parent), m_workspace(workspace), m_what(new QComboBox), m_format(new FormatBox),
      m_nested(new QCheckBox(tr("&Nested, as a tree"))), m_raw(new QCheckBox(tr("As &UTF-8, without \\u escapes"))),
      m_summary(mutedLabel()), m_banner(new Banner), m_preview(new QPlainTextEdit), m_progress(new ProgressIndicator)
{
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(tr("Export"));
    const std::vector<std::string> &parts = scope.parts;
    const auto offer = [this](const Scope &choice, const QString &pattern, const std::string &name) {
        m_scopes.push_back(choice);
        m_what->addItem(fill(pattern, name));
    };
    if (parts.size() == 4)
        offer(scope, tr("The namespace %1, as a file"),
              Address{parts[0], parts[1], parts[2], parts[3]}.toShortString());
    if (parts.size() >= 2)
        offer({{parts[0], parts[1]}}, tr("The environment %1, as a folder"), parts[0] + '/' + parts[1]);
    if (!parts.empty())
        offer({{parts[0]}}, tr("The app %1, as a folder"), parts[0]);
    if (parts.size() >= 2)
        offer({{"*", parts[1]}}, tr("%1 of every app, as a folder"), parts[1]);
    m_scopes.emplace_back();
    m_what->addItem(tr("Every app, as a folder"));
    m_layout = new LayoutBox;
    m_time = new QLineEdit;
    m_time->setObjectName("time");
    m_time->setPlaceholderText(tr("Now, or a time such as 2027-03-01 08:00 or 2h"));
    m_time->setEnabled(whyNot(workspace, Feature::Activity).isEmpty());
    m_asOneFile = new QCheckBox(tr("As &one file, to compare or promote on another server"));
    m_asOneFile->setObjectName("asOneFile");
    m_what->setObjectName("what");
    m_nested->setObjectName("nested");
    m_raw->setObjectName("raw");
    m_raw->setToolTip(tr("Spring Boot and Java read properties as Latin-1, and would garble such text."));
    m_banner->setClosable(false);
    m_preview->setAccessibleName(tr("Preview"));
    m_preview->setReadOnly(true);
    m_preview->setFont(monoFont());
    m_preview->setLineWrapMode(QPlainTextEdit::NoWrap);

    auto *buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    m_export = buttons->addButton(tr("Export…"), QDialogButtonBox::AcceptRole);
    m_export->setObjectName("exportNow");
    setButtonRole(m_export, ButtonRole::Primary);
    connect(buttons, &QDialogButtonBox::accepted, this, &ExportDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);

    auto *form = new QFormLayout;
    form->addRow(tr("&What"), m_what);
    form->addRow(tr("&As of"), m_time);
    form->addRow(QString(), m_asOneFile);
    form->addRow(tr("&Layout"), m_layout);
    form->addRow(tr("&Format"), m_format);
    form->addRow(QString(), m_nested);
    form->addRow(QString(), m_raw);
    form->addRow(QString(), m_summary);
    QVBoxLayout *layout = columnIn(this);
    layout->addLayout(form);
    layout->addWidget(m_banner);
    layout->addWidget(m_preview, 1);
    layout->addWidget(m_progress);
    layout->addWidget(buttons);
    m_export->setDefault(true);
    resize(720, 580);

    connect(m_what, &QComboBox::currentIndexChanged, this, &ExportDialog::offerFormats);
    connect(m_format, &QComboBox::currentIndexChanged, this, &ExportDialog::render);
    connect(m_nested, &QCheckBox::toggled, this, &ExportDialog::render);
    connect(m_raw, &QCheckBox::toggled, this, &ExportDialog::render);
    connect(m_asOneFile, &QCheckBox::toggled, this, &ExportDialog::render);
    connect(m_time, &QLineEdit::textChanged, this, &ExportDialog::render);
    offerFormats();
    m_format->setFocus();
}

const Scope &ExportDialog::scope() const
{
    return m_scopes.at(m_what->currentIndex());
}

NonAscii ExportDialog::nonAscii() const
{
    return m_raw->isChecked() ? NonAscii::Raw : NonAscii::Escaped;
}

void ExportDialog::offerFormats()
{
    const QSignalBlocker blocker(m_format);
    const QString chosen = m_format->currentText();
    const std::vector<NamespaceInfo> namespaces = m_workspace.catalog().within(scope());
    m_format->clear();
    const std::optional<DocumentKind> kind =
        isFile() && !namespaces.empty() ? namespaces.front().documentKind() : std::nullopt;
    if (kind)
        m_format->addDefault(tr("The document's text, as it is"));
    if (!kind || syntaxHasKeys(*kind)) {
        m_format->addFolderFormats();
        if (isFile())
            m_format->addFormat(Format::Shell);
    }
    for (int line = 1; kind && line < m_format->count(); ++line)
        m_format->setItemText(line, fill(tr("Its keys, as %1"), m_format->itemText(line)));
    m_format->setCurrentText(chosen);
    render();
}

void ExportDialog::render()
{
    m_job = std::make_unique<QObject>();
    m_content.reset();
    m_banner->dismiss();
    m_export->setEnabled(false);
    m_progress->start(tr("Reading…"));
    m_format->setEnabled(!m_asOneFile->isChecked());
    m_layout->setEnabled(!m_asOneFile->isChecked() && !scope().app());
    if (m_time->text().trimmed().isEmpty()) {
        std::vector<ReleaseAt> current;
        for (NamespaceInfo &info : m_workspace.catalog().within(scope()))
            current.push_back({std::move(info), -1});
        return read(current);
    }
    const Result<Time> time = parsePastTime(toUtf8(m_time->text().trimmed()), currentTime());
    if (!time)
        return showContent(Failure(time.error()));
    whenDone(m_workspace.backend().call(request::ListReleasesAt{scope(), *time}), m_job.get(),
             [this](const Result<std::vector<ReleaseAt>> &past) {
                 past ? read(*past) : showContent(Failure(past.error()));
             });
}

/// A release below 0 stands for the current one.
void ExportDialog::read(std::span<const ReleaseAt> releases)
{
    std::vector<Reply<NamespaceState>> replies;
    for (const auto &[info, release] : releases)
        replies.push_back(
            m_workspace.backend().readValues(info.id, release < 0 ? std::nullopt : std::optional(release)));
    m_nested->setEnabled(isFile() && (m_format->format() == Format::Yaml || m_format->format() == Format::Json));
    m_raw->setEnabled(m_format->format() == Format::Properties);
    const auto work = [replies, nonAscii = nonAscii(), scope = scope(), isFile = isFile(),
                       isNested = m_nested->isEnabled() && m_nested->isChecked(),
                       format = m_format->format()]() -> Result<ContentPtr> {
        if (replies.empty())
            return fail(ErrorKind::NotFound, tr("There is nothing released at %1"), scope.toString());
        Content content;
        for (const Reply<NamespaceState> &reply : replies) {
            LETO_TRY(state, reply.result());
            content.namespaces.push_back({state.info.address, state.items.items(), state.info.form});
            content.states.push_back(std::move(state));
        }
        if (isFile) {
            LETO_TRY(bytes, exportedBytesOf(*replies.front().result(), format, isNested, nonAscii));
            content.bytes = std::move(bytes);
        }
        return std::make_shared<const Content>(std::move(content));
    };
    whenDone(QtConcurrent::run(work), m_job.get(), [this](const Result<ContentPtr> &content) { showContent(content); });
}

void ExportDialog::showContent(const Result<ContentPtr> &content)
{
    m_progress->stop();
    const bool hasDraft = std::ranges::any_of(
        m_workspace.openDrafts(), [this](const DraftPtr &draft) { return scope().contains(draft->address()); });
    if (!m_time->text().trimmed().isEmpty())
        m_summary->setText(tr("What was released then."));
    else
        m_summary->setText(hasDraft ? tr("What is released now. The edits in your draft are not included.")
                                    : tr("What is released now."));
    if (!content) {
        m_preview->clear();
        m_banner->showError(content.error().message);
        return;
    }
    m_content = *content;
    if (std::ranges::any_of(m_content->namespaces, [](const NamespaceItems &each) {
            return std::ranges::any_of(each.items, &Item::isSecret);
        }))
        m_banner->showMessage(Banner::Kind::Notice,
                              tr("Secrets are written as a placeholder. Importing that leaves each secret as it is."));
    m_export->setEnabled(true);
    QStringList names;
    for (const NamespaceItems &each : m_content->namespaces)
        names += toQString(each.address.toShortString());
    m_preview->setPlainText(isFile() ? previewOf(m_content->bytes) : names.join('\n'));
}

void ExportDialog::accept()
{
    if (!m_content)
        return;
    if (m_asOneFile->isChecked())
        return askWhereToSave(this, tr("Export to a file"),
                              toQString(std::string(scope().app().value_or("store")).append(ExportExtension)),
                              [this](const QString &path) { write(path, Replace::Yes); });
    if (!isFile()) {
        askForFolder(this, tr("Export into a folder"), [this](const QString &path) { write(path, Replace::No); });
        return;
    }
    std::string name = m_content->namespaces.front().address.name;
    // The keys of app.yml must not be offered the name of its text.
    if (const auto format = m_format->format(); format && documentKindOfName(name))
        name = name.substr(0, name.rfind('.')) + "-keys." + std::string(extensionOf(*format));
    else if (format)
        name += '.' + std::string(extensionOf(*format));
    askWhereToSave(this, tr("Export to a file"), toQString(name),
                   [this](const QString &path) { write(path, Replace::Yes); });
}

void ExportDialog::write(const QString &path, Replace replace)
{
    std::optional<PendingExport> oneFile;
    if (m_asOneFile->isChecked())
        oneFile.emplace(m_workspace.backend(), m_workspace.catalog(), m_content->states);
    const auto work =
        [=, content = m_content, nonAscii = nonAscii(), scope = scope(), isFile = isFile(), format = m_format->format(),
         layoutText = m_layout->isEnabled() ? m_layout->layoutText() : std::string()]() -> Result<QStringList> {
        if (oneFile) {
            LETO_CHECK(oneFile->save(path));
            return QStringList();
        }
        if (isFile) {
            LETO_CHECK(writeFile(path, content->bytes));
            return QStringList();
        }
        if (replace == Replace::No && !QDir(path).isEmpty())
            return fail(ErrorKind::Conflict, tr("%1 is not empty. Files of the same names will be replaced."), path);
        LETO_TRY(layout, Layout::forExport(layoutText, scope));
        return writeFolder(path, *layout, content->namespaces, *format, nonAscii);
    };
    setEnabled(false);
    m_progress->start(tr("Writing…"));
    whenDone(QtConcurrent::run(work), this, [this, path](const Result<QStringList> &notices) {
        setEnabled(true);
        m_progress->stop();
        if (notices) {
            QDialog::accept();
            emit exported(fill(tr("Exported to %1."), QFileInfo(QDir::cleanPath(path)).fileName()), *notices);
        } else if (notices.error().kind == ErrorKind::Conflict) {
            m_banner->showMessage(Banner::Kind::Warning, notices.error().message);
            m_banner->addButton(tr("Export there"), [this, path] { write(path, Replace::Yes); })->setAutoDefault(false);
        } else {
            m_banner->showError(notices.error().message);
        }
    });
}

} // namespace leto
