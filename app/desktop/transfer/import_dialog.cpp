#include "app/desktop/transfer/import_dialog.h"

#include "app/desktop/look/banner.h"
#include "app/desktop/look/counts.h"
#include "app/desktop/look/empty_state.h"
#include "app/desktop/look/labels.h"
#include "app/desktop/look/progress.h"
#include "app/desktop/review/change_table.h"
#include "app/desktop/review/change_view.h"
#include "app/desktop/transfer/format_box.h"
#include "app/desktop/transfer/notices.h"
#include "app/desktop/workspace/workspace.h"
#include "core/text/encoding.h"

#include <QCheckBox>
#include <QCompleter>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLineEdit>
#include <QPushButton>
#include <QSpinBox>
#include <QStackedWidget>
#include <QtConcurrentRun>

namespace leto {

ImportDialog::ImportDialog(Workspace &workspace, Navigator &navigator, ImportRequest request, QWidget *parent)
    : QDialog(parent), m_workspace(workspace), m_navigator(navigator), m_request(std::move(request)),
      m_target(new QLineEdit(m_request.target)), m_targetHint(mutedLabel()), m_format(new FormatBox),
      m_encoding(new QComboBox), m_document(new QSpinBox), m_prune(new QCheckBox), m_error(new Banner),
      m_notices(new Banner), m_progress(new ProgressIndicator), m_change(new ChangeModel(ChangeModel::Editing::None)),
      m_preview(new QStackedWidget), m_nothing(new EmptyState), m_counts(new CountsLabel)
{
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(fill(tr("Import %1"), QFileInfo(m_request.path).fileName()));
    m_error->setObjectName("error");
    m_error->setClosable(false);
    m_notices->setObjectName("notices");
    m_notices->setClosable(false);
    m_preview->setFrameShape(QFrame::StyledPanel);
    m_preview->addWidget(m_nothing);
    auto *view = new ChangeView(*m_change);
    view->table().delegate().setProtection(
        [this](std::string_view name) { return m_workspace.catalog().isProtected(name); });
    m_preview->addWidget(view);

    auto *layout = new QVBoxLayout(this);
    layout->addLayout(makeForm());
    layout->addWidget(m_error);
    layout->addWidget(m_notices);
    layout->addWidget(m_preview, 1);
    layout->addWidget(m_progress);
    layout->addLayout(makeFooter());
    // Children die in this order, and the model must outlive its view.
    m_change->setParent(this);
    m_review->setDefault(true);
    resize(860, 580);

    m_pause.setSingleShot(true);
    m_pause.setInterval(120);
    connect(&m_pause, &QTimer::timeout, this, &ImportDialog::read);
    connect(m_target, &QLineEdit::textChanged, this, &ImportDialog::invalidate);
    connect(m_format, &QComboBox::currentIndexChanged, this, &ImportDialog::invalidate);
    connect(m_encoding, &QComboBox::currentIndexChanged, this, &ImportDialog::invalidate);
    connect(m_document, &QSpinBox::valueChanged, this, &ImportDialog::invalidate);
    connect(m_prune, &QCheckBox::toggled, this, &ImportDialog::invalidate);
    m_target->setFocus();
    m_target->selectAll();
    invalidate();
    read();
}

QLayout *ImportDialog::makeForm()
{
    const bool isFile = m_request.kind == SourceKind::File;
    m_target->setObjectName("target");
    m_target->setPlaceholderText(isFile ? tr("APP/ENV/NAMESPACE") : tr("APP or APP/ENV"));
    auto *completer = new QCompleter(knownTargets(), m_target);
    completer->setCaseSensitivity(Qt::CaseInsensitive);
    m_target->setCompleter(completer);

    const auto byName = isFile ? formatOfFile(m_request.path) : std::nullopt;
    if (!byName)
        m_format->addDefault(isFile ? tr("Choose a format…") : tr("By each file's name"));
    m_format->addReadableFormats();
    if (byName)
        m_format->setCurrentText(FormatBox::titleOf(*byName));
    m_encoding->setObjectName("encoding");
    m_encoding->setAccessibleName(tr("Encoding"));
    m_encoding->addItems(commonEncodings());
    m_document->setObjectName("yamlDocument");
    m_document->setAccessibleName(tr("YAML document"));
    m_document->setSpecialValueText(tr("The only document"));
    m_document->setPrefix(tr("Document") + ' ');
    m_document->setMaximum(9999);
    m_prune->setObjectName("prune");
    m_prune->setText(isFile ? tr("&Delete keys that the file lacks, and take its order")
                            : tr("&Delete keys that the files lack, and take their order"));

    auto *reading = new QHBoxLayout;
    reading->addWidget(m_format);
    reading->addWidget(m_encoding);
    reading->addWidget(m_document);
    reading->addStretch();
    auto *readingLabel = new QLabel(tr("Read &as"));
    readingLabel->setBuddy(m_format);
    auto *form = new QFormLayout;
    form->addRow(isFile ? tr("File") : tr("Folder"), new ElidedLabel(QDir::toNativeSeparators(m_request.path)));
    form->addRow(tr("&Into"), m_target);
    form->addRow(QString(), m_targetHint);
    form->addRow(readingLabel, reading);
    form->addRow(QString(), m_prune);
    return form;
}

QLayout *ImportDialog::makeFooter()
{
    auto *buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    m_edit = buttons->addButton(tr("Add to the draft"), QDialogButtonBox::ActionRole);
    m_edit->setObjectName("addToDraft");
    m_review = buttons->addButton(tr("Review"), QDialogButtonBox::AcceptRole);
    m_review->setObjectName("importAndReview");
    setButtonRole(m_review, ButtonRole::Primary);
    connect(m_edit, &QPushButton::clicked, this, [this] { finish(Then::Edit); });
    connect(m_review, &QPushButton::clicked, this, [this] { finish(Then::Review); });
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    auto *footer = new QHBoxLayout;
    footer->addWidget(m_counts);
    footer->addStretch();
    footer->addWidget(buttons);
    return footer;
}

QStringList ImportDialog::knownTargets() const
{
    QStringList targets;
    for (const NamespaceInfo &info : m_workspace.catalog().within({})) {
        if (m_request.kind == SourceKind::File)
            targets += toQString(info.address.toShortString());
        else
            targets += {toQString(info.address.app), toQString(info.address.app + '/' + info.address.env)};
    }
    targets.removeDuplicates();
    return targets;
}

void ImportDialog::showFields()
{
    if (m_request.kind == SourceKind::Folder) {
        m_format->setEnabled(false);
        m_document->hide();
        m_targetHint->setText(m_request.target.contains('/')
                                  ? tr("An environment: each file of the folder is a namespace.")
                                  : tr("An app: the folder holds a folder for each environment."));
        return;
    }
    const auto address = Address::parse(toUtf8(m_request.target.trimmed()));
    const bool isDocument = address && address->documentKind();
    m_format->setEnabled(!isDocument);
    m_prune->setEnabled(!isDocument);
    m_document->setVisible(!isDocument && m_format->format() == Format::Yaml);
    if (isDocument)
        m_request.format.reset();
    if (m_document->isHidden())
        m_request.options.section.clear();
    if (!address)
        m_targetHint->setText(tr("An address such as shop/dev/application."));
    else if (m_workspace.catalog().find(*address))
        m_targetHint->setText(fill(isDocument ? tr("The file's text replaces the document %1.")
                                              : tr("Keys that %1 has are updated, and new ones are added."),
                                   address->toShortString()));
    else
        m_targetHint->setText(fill(isDocument ? tr("Creates %1, a document that keeps the file's text as it is.")
                                              : tr("Creates %1, a table of keys."),
                                   address->toShortString()));
}

void ImportDialog::invalidate()
{
    m_request.target = m_target->text();
    m_request.format = m_format->format();
    m_request.options = {m_encoding->currentIndex() == 0 ? "" : toUtf8(m_encoding->currentText()),
                         m_document->value() == 0 ? "" : std::to_string(m_document->value())};
    showFields();
    m_job = std::make_unique<QObject>();
    m_busy = true;
    m_pending.reset();
    m_edit->setEnabled(true);
    m_review->setEnabled(true);
    m_pause.start();
}

void ImportDialog::read()
{
    m_pause.stop();
    m_progress->start(tr("Reading…"));
    using Read = Result<std::shared_ptr<const Folder>>;
    const auto work = [request = m_request, catalog = m_workspace.catalog()]() -> Read {
        LETO_TRY(folder, readImport(request, catalog));
        return std::make_shared<const Folder>(std::move(folder));
    };
    whenDone(QtConcurrent::run(work), m_job.get(), [this](const Read &folder) {
        if (folder)
            loadDrafts(*folder);
        else
            showFailure(folder.error().message);
    });
}

void ImportDialog::loadDrafts(const std::shared_ptr<const Folder> &folder)
{
    std::vector<DraftPtr> drafts;
    for (const FolderFile &file : folder->files)
        drafts.push_back(m_workspace.draft(file.address));
    m_drafts = std::move(drafts);
    m_workspace.whenSettled(m_job.get(), [this, folder] { compare(folder); });
}

void ImportDialog::compare(const std::shared_ptr<const Folder> &folder)
{
    std::vector<ImportTarget> targets;
    for (const DraftPtr &draft : m_drafts) {
        if (const auto &error = draft->loadError()) {
            showFailure(error->message);
            return;
        }
        targets.push_back({draft->released().info, draft->edited()});
    }
    const Prune prune = m_prune->isChecked() ? Prune::Yes : Prune::No;
    whenDone(QtConcurrent::run([=] { return diffImport(*folder, targets, prune); }), m_job.get(),
             [this, folder](Result<std::vector<ItemChangeSet>> sets) {
                 if (sets)
                     showChange(std::move(*sets), *folder);
                 else
                     showFailure(sets.error().message);
             });
}

void ImportDialog::showChange(std::vector<ItemChangeSet> sets, const Folder &folder)
{
    Change change;
    std::vector<DraftPtr> changed;
    for (std::size_t i = 0; i < sets.size(); ++i) {
        if (!sets[i].entries.empty()) {
            change.sets.push_back(std::move(sets[i]));
            changed.push_back(m_drafts[i]);
        }
    }
    m_drafts = std::move(changed);
    m_busy = false;
    m_progress->stop();
    m_error->dismiss();
    showNotices(*m_notices, folder.notices);
    const bool hasKeys = std::ranges::any_of(folder.files, [](const FolderFile &file) { return !file.items.empty(); });
    m_nothing->setContent(hasKeys ? Icon::Check : Icon::Info, tr("Nothing to import"),
                          hasKeys ? tr("Every key already has this value.") : tr("No key was found."));
    m_counts->setCounts(countEntries(change));
    m_preview->setCurrentIndex(change.sets.empty() ? 0 : 1);
    m_edit->setEnabled(!change.sets.empty());
    m_review->setEnabled(!change.sets.empty());
    m_change->setChange(std::move(change));
    // A notice is there to be read, even by someone who was quicker than the preview.
    if (const auto then = std::exchange(m_pending, {}); then && folder.notices.isEmpty())
        finish(*then);
}

void ImportDialog::showFailure(const QString &message)
{
    const Folder nothing;
    m_pending.reset();
    showChange({}, nothing);
    m_nothing->setContent(Icon::Import, tr("No preview"), tr("Change the fields above, or correct the file."));
    m_error->showError(message);
    m_error->addButton(tr("Read again"), [this] { invalidate(); })->setAutoDefault(false);
}

void ImportDialog::finish(Then then)
{
    if (m_busy) {
        m_pending = then;
        return;
    }
    if (m_drafts.empty())
        return;
    const QString label = fill(tr("Import %1"), QFileInfo(m_request.path).fileName());
    for (std::size_t i = 0; i < m_drafts.size(); ++i)
        m_drafts[i]->take(label, m_change->change().sets[i].entries, Origin::Import);
    accept();
    if (m_drafts.size() == 1 || then == Then::Edit)
        m_navigator.openNamespace(m_drafts.front()->address(), {});
    if (then == Then::Review)
        m_navigator.reviewDrafts();
}

} // namespace leto
