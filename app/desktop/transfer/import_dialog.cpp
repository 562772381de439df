#include "app/desktop/transfer/import_dialog.h"

#include "app/desktop/look/banner.h"
#include "app/desktop/look/counts.h"
#include "app/desktop/look/empty_state.h"
#include "app/desktop/look/labels.h"
#include "app/desktop/look/layouts.h"
#include "app/desktop/look/progress.h"
#include "app/desktop/review/change_table.h"
#include "app/desktop/review/change_view.h"
#include "app/desktop/transfer/format_box.h"
#include "app/desktop/transfer/notices.h"
#include "app/desktop/workspace/workspace.h"
#include "core/formats/namespace_file.h"
#include "core/formats/report/document_entries.h"
#include "core/text/encoding.h"

#include <QCheckBox>
#include <QCompleter>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLineEdit>
#include <QPushButton>
#include <QStackedWidget>
#include <QtConcurrentRun>

namespace leto {
namespace {

/// The lines of the choice between the two.
constexpr int AsDocument = 0;
constexpr int AsKeys = 1;

} // namespace

ImportDialog::ImportDialog(Workspace &workspace, Navigator &navigator, ImportRequest request, QWidget *parent)
    : QDialog(parent), m_workspace(workspace), m_navigator(navigator), m_request(std::move(request)),
      m_target(new QLineEdit(m_request.target)), m_targetHint(mutedLabel()), m_format(new FormatBox),
      m_encoding(new QComboBox), m_form(new QComboBox), m_section(new QComboBox), m_dialect(new QComboBox),
      m_keyStyle(new QComboBox), m_prune(new QCheckBox), m_error(new Banner), m_notices(new Banner),
      m_progress(new ProgressIndicator), m_change(new ChangeModel(ChangeModel::Editing::None)),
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

    QVBoxLayout *layout = columnIn(this);
    layout->addLayout(makeForm());
    layout->addWidget(m_error);
    layout->addWidget(m_notices);
    layout->addWidget(m_preview, 1);
    layout->addWidget(m_progress);
    layout->addLayout(makeFooter());
    // Children die in this order, and the model must outlive its view.
    m_change->setParent(this);
    m_review->setDefault(true);
    resize(880, 620);

    m_pause.setSingleShot(true);
    m_pause.setInterval(120);
    connect(&m_pause, &QTimer::timeout, this, &ImportDialog::read);
    connect(m_target, &QLineEdit::textChanged, this, &ImportDialog::followTarget);
    connect(m_form, &QComboBox::currentIndexChanged, this, &ImportDialog::followForm);
    for (const QComboBox *box :
         std::initializer_list<QComboBox *>{m_format, m_encoding, m_section, m_dialect, m_keyStyle})
        connect(box, &QComboBox::currentIndexChanged, this, &ImportDialog::invalidate);
    connect(m_prune, &QCheckBox::toggled, this, &ImportDialog::invalidate);
    m_target->setFocus();
    m_target->selectAll();
    followTarget();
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

    m_prune->setObjectName("prune");
    m_prune->setText(isFile ? tr("&Delete keys that the file lacks, and take its order")
                            : tr("&Delete keys that the files lack, and take their order"));

    auto *readingLabel = new QLabel(tr("Read &as"));
    readingLabel->setBuddy(isFile ? m_form : m_encoding);
    auto *form = new QFormLayout;
    form->addRow(isFile ? tr("File") : tr("Folder"), new ElidedLabel(QDir::toNativeSeparators(m_request.path)));
    form->addRow(tr("&Into"), m_target);
    form->addRow(QString(), m_targetHint);
    form->addRow(readingLabel, makeReadingRow());
    form->addRow(QString(), m_prune);
    return form;
}

QLayout *ImportDialog::makeReadingRow()
{
    const bool isFile = m_request.kind == SourceKind::File;
    const auto byName = isFile ? formatOfFile(m_request.path) : std::nullopt;
    if (!byName)
        m_format->addDefault(isFile ? tr("Choose a format…") : tr("By file extension"));
    m_format->addFolderFormats();
    m_format->addFormat(Format::Shell);
    if (byName)
        m_format->setCurrentText(FormatBox::titleOf(*byName));

    auto *row = new QHBoxLayout;
    const auto add = [row](QComboBox *box, const char *name, const QString &label, const QStringList &lines) {
        box->setObjectName(name);
        box->setAccessibleName(label);
        box->setToolTip(label);
        box->setSizeAdjustPolicy(QComboBox::AdjustToContents);
        box->addItems(lines);
        row->addWidget(box);
    };
    add(m_form, "form", tr("A document keeps the file's text. Keys are read out of it"),
        {tr("A document"), tr("Keys")});
    add(m_format, "format", tr("Format"), {});
    add(m_encoding, "encoding", tr("Encoding"), commonEncodings());
    add(m_section, "section", tr("Section"), {});
    add(m_dialect, "dialect", tr("How to read lines on which a shell and Node's dotenv differ"),
        {tr("Any dialect"), tr("As a shell does"), tr("As Node's dotenv does")});
    add(m_keyStyle, "keyStyle", tr("How nested keys are named"),
        {tr("Key style by file name"), tr("Spring: a.b[0]"), tr(".NET: a:b:0")});
    row->addStretch();
    return row;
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

void ImportDialog::followTarget()
{
    const Catalog &catalog = m_workspace.catalog();
    if (const auto address = Address::parse(toUtf8(m_target->text().trimmed()))) {
        const std::optional<DocumentKind> kind = importedKindAt(catalog, *address);
        const auto fileKind = documentKindOfName(toUtf8(QFileInfo(m_request.path).fileName()));
        // A file in another syntax can give a document keys, but not its text.
        const bool isForeign =
            catalog.find(*address) && formatOfFile(m_request.path) && fileKind != kind && kind && syntaxHasKeys(*kind);
        const QSignalBlocker blocker(m_form);
        m_form->setCurrentIndex(kind && !isForeign ? AsDocument : AsKeys);
    }
    invalidate();
}

void ImportDialog::followForm()
{
    const Catalog &catalog = m_workspace.catalog();
    const auto typed = Address::parse(toUtf8(m_target->text().trimmed()));
    const bool isDocument = typed && importedKindAt(catalog, *typed);
    std::optional<Address> near = typed ? std::optional(*typed) : m_request.near;
    std::optional<Address> target;
    if (m_form->currentIndex() == AsDocument && !isDocument) {
        target = suggestDocument(catalog, near, m_request.path);
    } else if (m_form->currentIndex() == AsKeys && isDocument && !catalog.find(*typed)) {
        if (m_request.near && sameName(m_request.near->app, typed->app) && sameName(m_request.near->env, typed->env))
            near = m_request.near;
        target = suggestTable(catalog, near, m_request.path);
    }
    if (target)
        m_target->setText(toQString(target->toShortString()));
    else if (m_form->currentIndex() == AsDocument && !isDocument)
        followTarget();
    else
        invalidate();
}

void ImportDialog::offerSections(const QStringList &sections)
{
    const QSignalBlocker blocker(m_section);
    const QVariant chosen = m_section->currentData();
    m_section->clear();
    m_section->addItem(tr("All sections"));
    if (!sections.isEmpty())
        m_section->addItem(tr("Sections with no profile"), QStringLiteral("default"));
    for (const QString &section : sections)
        m_section->addItem(fill(tr("Section %1"), section), section);
    m_section->setCurrentIndex(std::max(0, m_section->findData(chosen)));
    m_section->setVisible(!sections.isEmpty());
}

void ImportDialog::showFields()
{
    const bool isFile = m_request.kind == SourceKind::File;
    const std::optional<Format> format = m_request.format;
    const bool isNested =
        format == Format::Json || format == Format::Yaml || format == Format::Toml || format == Format::Ini;
    m_form->setVisible(isFile);
    m_format->setVisible(!isFile || m_request.asKeys);
    m_format->setEnabled(isFile);
    m_section->setVisible(m_section->count() > 1 && (format == Format::Yaml || format == Format::Properties));
    m_dialect->setVisible(!isFile || format == Format::Env);
    m_keyStyle->setVisible(isNested);
    m_prune->setVisible(!isFile || m_request.asKeys);
    ReadOptions &options = m_request.options;
    if (!m_section->isHidden())
        options.section = toUtf8(m_section->currentData().toString());
    if (!m_dialect->isHidden() && m_dialect->currentIndex() > 0)
        options.dialect = m_dialect->currentIndex() == 1 ? document::EnvDialect::Shell : document::EnvDialect::Node;
    if (!m_keyStyle->isHidden() && m_keyStyle->currentIndex() > 0)
        options.keyStyle = m_keyStyle->currentIndex() == 1 ? KeyStyle::Spring : KeyStyle::DotNet;
    if (!isFile) {
        m_targetHint->setText(m_request.target.contains('/')
                                  ? tr("An environment: each file of the folder is a namespace.")
                                  : tr("An app: the folder holds a folder for each environment."));
        return;
    }
    const Catalog &catalog = m_workspace.catalog();
    const auto address = Address::parse(toUtf8(m_request.target.trimmed()));
    m_form->setEnabled((address && importedKindAt(catalog, *address))
                       || suggestDocument(catalog, address ? std::optional(*address) : m_request.near, m_request.path));
    if (!address)
        m_targetHint->setText(tr("An address such as shop/dev/application."));
    else if (catalog.find(*address))
        m_targetHint->setText(fill(m_request.asKeys ? tr("Keys that %1 has are updated, and new ones are added.")
                                                    : tr("The file's text replaces the document %1."),
                                   address->toShortString()));
    else
        m_targetHint->setText(fill(m_request.asKeys ? tr("Creates %1, a table of keys.")
                                                    : tr("Creates %1, a document that keeps the file's text as it is."),
                                   address->toShortString()));
}

void ImportDialog::invalidate()
{
    m_request.target = m_target->text();
    m_request.asKeys = m_request.kind == SourceKind::File && m_form->currentIndex() == AsKeys;
    m_request.format = m_request.asKeys ? m_format->format() : std::nullopt;
    m_request.options = {m_encoding->currentIndex() == 0 ? "" : toUtf8(m_encoding->currentText())};
    showFields();
    m_job = std::make_unique<QObject>();
    m_busy = true;
    m_pending.reset();
    m_edit->setEnabled(true);
    m_review->setEnabled(true);
    m_pause.start();
}

Prune ImportDialog::pruning() const
{
    return !m_prune->isHidden() && m_prune->isChecked() ? Prune::Yes : Prune::No;
}

void ImportDialog::read()
{
    m_pause.stop();
    m_progress->start(tr("Reading…"));
    struct Read {
        Result<std::shared_ptr<const Folder>> folder;
        QStringList sections;
    };
    const auto work = [request = m_request, catalog = m_workspace.catalog()] {
        Result<Folder> folder = readImport(request, catalog);
        if (!folder)
            return Read{Failure(folder.error()), sectionsOf(request)};
        return Read{std::make_shared<const Folder>(std::move(*folder)), sectionsOf(request)};
    };
    whenDone(QtConcurrent::run(work), m_job.get(), [this](const Read &read) {
        offerSections(read.sections);
        if (read.folder)
            loadDrafts(*read.folder);
        else
            showFailure(read.folder.error().message);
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
        NamespaceInfo info = draft->released().info;
        const std::vector<SourceItem> &items = folder->files[targets.size()].items;
        const bool isText = !m_request.asKeys && items.size() == 1 && items.front().key == DocumentKey;
        if (draft->isNew() && isText)
            info.form = formAt(m_workspace.catalog(), info.address, true);
        if (!isText || !info.documentKind())
            targets.push_back({info, draft->edited()});
        else if (draft->isDocument())
            targets.push_back({info, draft->document().value_or(draft->releasedDocument()).stored(), true});
        else
            targets.push_back({info, {}, true});
    }
    m_folder = folder;
    const Prune prune = pruning();
    const auto work = [=]() -> Result<ShownChange> {
        LETO_TRY(sets, diffImport(*folder, targets, prune));
        std::erase_if(sets, [](const ItemChangeSet &set) { return set.entries.empty(); });
        Change change;
        change.sets = std::move(sets);
        return ShownChange(std::move(change));
    };
    whenDone(QtConcurrent::run(work), m_job.get(), [this, folder](Result<ShownChange> change) {
        if (change)
            showChange(std::move(*change), *folder);
        else
            showFailure(change.error().message);
    });
}

void ImportDialog::showChange(ShownChange shown, const Folder &folder)
{
    const Change &change = shown.change();
    std::erase_if(m_drafts, [&change](const DraftPtr &draft) {
        return std::ranges::count(change.sets, draft->address(), &ItemChangeSet::address) == 0;
    });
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
    m_change->setChange(std::move(shown), {});
    for (const DraftPtr &draft : m_drafts)
        m_change->hideValues(draft->address(), draft->table().policy().secretKeys);
    // A notice is there to be read, even by someone who was quicker than the preview.
    if (const auto then = std::exchange(m_pending, {}); then && folder.notices.isEmpty())
        finish(*then);
}

void ImportDialog::showFailure(const QString &message)
{
    const Folder nothing;
    m_pending.reset();
    showChange({}, nothing);
    m_nothing->setContent(Icon::Import, tr("No preview"), tr("Change the fields above, or fix the file."));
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
    for (std::size_t i = 0; i < m_drafts.size(); ++i) {
        const ItemChangeSet &set = m_change->change().sets[i];
        // A document works out its own keys, hunks and types.
        if (const auto file = std::ranges::find(m_folder->files, set.address, &FolderFile::address); set.documentKind())
            m_drafts[i]->take(label, file->items, pruning(), Origin::Import);
        else
            m_drafts[i]->take(label, set.entries, Origin::Import);
    }
    accept();
    if (m_drafts.size() == 1 || then == Then::Edit)
        m_navigator.openNamespace(m_drafts.front()->address(), {});
    if (then == Then::Review)
        m_navigator.reviewDrafts();
}

} // namespace leto
