#include "app/desktop/transfer/apollo_dialog.h"

#include "app/desktop/look/banner.h"
#include "app/desktop/look/counts.h"
#include "app/desktop/look/file_dialogs.h"
#include "app/desktop/look/labels.h"
#include "app/desktop/look/layouts.h"
#include "app/desktop/look/text_table.h"
#include "app/desktop/look/theme.h"
#include "app/desktop/workspace/workspace.h"

#include <QCheckBox>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QHeaderView>
#include <QKeyEvent>
#include <QLineEdit>
#include <QProgressBar>
#include <QPushButton>

namespace leto {
namespace {

TextTable::Row rowOfImported(const ImportedNamespace &one)
{
    const auto countsOf = [](const std::optional<EntryCounts> &counts) {
        return !counts ? QString() : counts->total() == 0 ? ApolloDialog::tr("empty") : countsText(*counts);
    };
    const QString address = toQString(one.address.toShortString());
    const QString state = one.created ? ApolloDialog::tr("new")
        : one.isWritten()             ? ApolloDialog::tr("changed")
                                      : ApolloDialog::tr("unchanged");
    QString proposed = countsOf(one.proposed);
    if (one.proposal != 0)
        proposed = fill(ApolloDialog::tr("%1 in #%2"), proposed, one.proposal);
    return {.id = address, .cells = {address, state, countsOf(one.released), proposed}, .muted = !one.isWritten()};
}

} // namespace

ApolloDialog::ApolloDialog(Workspace &workspace, QWidget *parent)
    : QDialog(parent), m_workspace(workspace), m_outcome(new Banner),
      m_namespaces(new TextTable(
          "apolloNamespaces", tr("Namespaces of the source"),
          {{tr("Namespace"), 0, true}, {tr("In Leto"), 110}, {tr("Release"), 150}, {tr("Proposal"), 170}})),
      m_remarks(new TextTable("apolloRemarks", tr("Not imported"), {{tr("Where"), 270, true}, {tr("Not imported")}})),
      m_stage(mutedLabel()), m_bar(new QProgressBar)
{
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(tr("Import from Apollo"));
    m_outcome->setObjectName("apolloOutcome");
    m_outcome->setClosable(false);
    m_namespaces->setPlaceholder(tr("Start with a dry run. It writes nothing, and lists what the import would do."));
    m_namespaces->setFrameShape(QFrame::StyledPanel);
    m_remarks->setFrameShape(QFrame::StyledPanel);
    m_remarks->setWordWrap(true);
    m_remarks->verticalHeader()->setSectionResizeMode(QHeaderView::ResizeToContents);
    m_bar->setTextVisible(false);
    m_bar->setFixedSize(180, 8);

    auto *buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    m_cancel = buttons->button(QDialogButtonBox::Cancel);
    m_next = buttons->addButton(QString(), QDialogButtonBox::AcceptRole);
    m_next->setObjectName("apolloNext");
    setButtonRole(m_next, ButtonRole::Primary);
    connect(buttons, &QDialogButtonBox::accepted, this, &ApolloDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &ApolloDialog::reject);
    auto *footer = new QHBoxLayout;
    footer->addWidget(m_bar);
    footer->addWidget(m_stage, 1);
    footer->addWidget(buttons);

    QVBoxLayout *layout = columnIn(this);
    layout->addWidget(makeForm());
    layout->addWidget(m_outcome);
    layout->addWidget(m_namespaces, 3);
    layout->addWidget(m_remarks, 2);
    layout->addLayout(footer);
    m_next->setDefault(true);
    resize(900, 620);
    startOver();
    m_source->setFocus();
}

QLineEdit *ApolloDialog::makeField(const char *name, const QString &placeholder)
{
    auto *field = new QLineEdit;
    field->setObjectName(name);
    field->setPlaceholderText(placeholder);
    field->setAccessibleName(placeholder);
    connect(field, &QLineEdit::textChanged, this, &ApolloDialog::startOver);
    return field;
}

QWidget *ApolloDialog::makeForm()
{
    m_source = makeField("apolloSource", tr("The portal's URL, such as https://apollo.example.com, or an export file"));
    m_user = makeField("apolloUser", tr("User, or empty for a token"));
    m_secret = makeField("apolloSecret", tr("Password, or Open API token"));
    m_secret->setEchoMode(QLineEdit::Password);
    m_address = makeField("apolloAddress", tr("APP/ENV/NAMESPACE: the file of one namespace does not name its app"));
    m_scope = makeField("apolloScope", tr("Everything, or APP, APP/ENV, */ENV"));
    m_encoding = makeField("apolloEncoding", tr("UTF-8. Apollo on Windows may use GBK"));
    const auto makeBox = [this](const char *name, const QString &text) {
        auto *box = new QCheckBox(text);
        box->setObjectName(name);
        connect(box, &QCheckBox::toggled, this, &ApolloDialog::startOver);
        return box;
    };
    m_plainHttp = makeBox("apolloPlainHttp", tr("Send the credential &unencrypted, also to another host"));
    m_release = makeBox("apolloRelease",
                        tr("&Release at once, not as proposals. An export may hold edits that Apollo never released"));
    m_overwrite =
        makeBox("apolloOverwrite", tr("Overwrite edits made in Leto since the last import with &Apollo's values"));

    auto *browse = new QPushButton(tr("Choose a &file…"));
    browse->setAutoDefault(false);
    connect(browse, &QPushButton::clicked, this, [this] {
        askForFile(this, tr("Choose an Apollo export"), {tr("All files") + " (*)"},
                   [this](const QString &path) { m_source->setText(path); });
    });
    auto *source = new QHBoxLayout;
    source->addWidget(m_source, 1);
    source->addWidget(browse);
    m_login = new QHBoxLayout;
    m_login->addWidget(m_user, 1);
    m_login->addWidget(m_secret, 2);

    m_fields = new QWidget;
    m_form = new QFormLayout(m_fields);
    m_form->setContentsMargins({});
    m_form->addRow(tr("From"), source);
    m_form->addRow(tr("Sign in"), m_login);
    m_form->addRow(QString(), m_plainHttp);
    m_form->addRow(tr("&Into"), m_address);
    m_form->addRow(tr("&Encoding"), m_encoding);
    m_form->addRow(tr("&Scope"), m_scope);
    m_form->addRow(QString(), m_release);
    m_form->addRow(QString(), m_overwrite);
    return m_fields;
}

void ApolloDialog::startOver()
{
    const QString location = m_source->text().trimmed();
    const bool isPortal = ApolloSource{location}.isPortal();
    m_form->setRowVisible(m_login, isPortal);
    m_form->setRowVisible(m_plainHttp, location.contains(u"http://", Qt::CaseInsensitive));
    m_form->setRowVisible(m_address,
                          !isPortal && !location.isEmpty() && !location.endsWith(u".zip", Qt::CaseInsensitive));
    m_form->setRowVisible(m_encoding, !isPortal && !location.isEmpty());
    m_form->setRowVisible(m_release, !isPortal);
    m_outcome->dismiss();
    m_namespaces->setRows({});
    m_remarks->hide();
    setStep(Step::DryRun);
}

void ApolloDialog::setStep(Step step)
{
    m_step = step;
    m_next->setText(QStringList{tr("Dry run"), tr("Import"), tr("Close")}.at(static_cast<int>(step)));
    m_next->setEnabled(!isBusy() && !m_source->text().trimmed().isEmpty());
    m_cancel->setText(isBusy() ? tr("Stop") : tr("Cancel"));
    m_cancel->setVisible(step != Step::Close);
    m_fields->setEnabled(!isBusy());
    m_bar->setVisible(isBusy());
    m_stage->clear();
}

void ApolloDialog::accept()
{
    if (m_step == Step::Close)
        return QDialog::accept();
    if (isBusy())
        return;
    m_outcome->dismiss();
    if (const Result<> started = start(); !started)
        return m_outcome->showError(started.error().message);
    setStep(m_step);
    // Were it on Stop, a second Enter would end the run.
    setFocus();
    showProgress({});
    whenDone(m_import->result(), this, [this](const Result<ImportReport> &report) { finish(report); });
}

void ApolloDialog::reject()
{
    if (!isBusy())
        return QDialog::reject();
    m_import->cancel();
    m_cancel->setText(tr("Stopping…"));
    // That drops a call which the portal does not answer. No write is in flight to be waited for.
    if (m_reading)
        m_import.reset();
}

void ApolloDialog::keyPressEvent(QKeyEvent *event)
{
    // A key that is held down must not run on from the dry run into the import.
    if (!event->isAutoRepeat())
        QDialog::keyPressEvent(event);
}

Result<> ApolloDialog::start()
{
    ApolloSource source{.location = m_source->text().trimmed(),
                        .allowPlainHttp = m_plainHttp->isVisible() && m_plainHttp->isChecked()};
    source.encoding = toUtf8(m_encoding->text().trimmed());
    if (source.isPortal()) {
        source.user = toUtf8(m_user->text().trimmed());
        if (source.user.empty())
            source.token = toUtf8(m_secret->text().trimmed());
        else
            source.password = toUtf8(m_secret->text());
    } else if (m_address->isVisible() && !m_address->text().isEmpty()) {
        LETO_TRY(address, Address::parse(toUtf8(m_address->text().trimmed())));
        source.address = std::move(address);
    }
    LETO_TRY(scope, Scope::parse(toUtf8(m_scope->text().trimmed())));
    const ImportOptions options{.scope = std::move(scope),
                                .release = !source.isPortal() && m_release->isChecked(),
                                .overwrite = m_overwrite->isChecked(),
                                .dryRun = m_step == Step::DryRun};
    m_import = std::make_unique<ApolloImport>(
        m_workspace.backend(), std::move(source), options, [this](const ImportProgress &progress) {
            QMetaObject::invokeMethod(
                this, [this, progress] { showProgress(progress); }, Qt::QueuedConnection);
        });
    return {};
}

void ApolloDialog::showProgress(const ImportProgress &progress)
{
    if (!isBusy())
        return;
    m_reading = progress.stage == ImportStage::Reading;
    m_bar->setRange(0, static_cast<int>(progress.total));
    m_bar->setValue(static_cast<int>(progress.done));
    m_stage->setText(progress.total == 0
                         ? describe(progress.stage)
                         : fill(tr("%1: namespace %2 of %3"), describe(progress.stage), progress.done, progress.total));
}

void ApolloDialog::finish(const Result<ImportReport> &report)
{
    m_import.reset();
    m_workspace.refresh();
    if (!report || (report->cancelled && m_step == Step::DryRun)) {
        startOver();
        if (!report)
            m_outcome->showError(report.error().message);
        m_source->setFocus();
        return;
    }
    showReport(*report);
    const std::size_t all = report->namespaces.size();
    const QString namespaces = plural(all, tr("%1 namespace"), tr("%1 namespaces"));
    const auto written = std::ranges::count_if(report->namespaces, &ImportedNamespace::isWritten);
    const auto proposed = std::ranges::count_if(report->namespaces,
                                                [](const ImportedNamespace &one) { return one.proposed.has_value(); });
    QStringList sentences;
    if (report->cancelled)
        sentences += tr("The import was stopped. What is listed has been written; importing again does the rest.");
    else if (m_step == Step::DryRun)
        sentences += fill(tr("Nothing is written yet. The import would create or change %1 of %2, with %3 in all."),
                          written, namespaces, plural(report->itemCount, tr("%1 key"), tr("%1 keys")));
    else
        sentences += fill(tr("Imported and compared. Alike on both sides: %1 of %2."), report->alike, namespaces);
    if (report->accessKeys > 0)
        sentences += fill(tr("Access keys added or changed: %1."), report->accessKeys);
    if (proposed > 0)
        sentences += fill(tr("For %1 of them, applications see the keys only once a proposal is released."), proposed);
    const bool isDone = m_step == Step::Import && !report->cancelled;
    m_outcome->showMessage(report->cancelled || report->hasDifferences() ? Banner::Kind::Warning
                               : isDone                                  ? Banner::Kind::Success
                                                                         : Banner::Kind::Notice,
                           sentences.join(u' '));
    setStep(isDone ? Step::Close : Step::Import);
    m_namespaces->setFocus();
}

void ApolloDialog::showReport(const ImportReport &report)
{
    std::vector<TextTable::Row> rows;
    std::ranges::transform(report.namespaces, std::back_inserter(rows), rowOfImported);
    m_namespaces->setRows(std::move(rows));
    std::vector<TextTable::Row> remarks;
    remarks.reserve(report.remarks.size() + report.findings.size());
    for (const ImportRemark &remark : report.remarks) {
        remarks.push_back({.id = QString::number(remarks.size()),
                           .cells = {remark.place.empty() ? tr("Everywhere") : printable(remark.place), remark.message},
                           .tone = remark.isDifference ? std::optional(Tone::Delete) : std::nullopt});
    }
    for (const Finding &finding : report.findings)
        remarks.push_back(
            {QString::number(remarks.size()), {printable(finding.address.toString()), describeFinding(finding)}});
    m_remarks->setVisible(!remarks.empty());
    m_remarks->setRows(std::move(remarks));
}

} // namespace leto
