#include "app/desktop/compare/column_dialog.h"

#include "app/desktop/connections/connections.h"
#include "app/desktop/look/file_dialogs.h"
#include "core/formats/report/document_entries.h"
#include "core/model/time_text.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QCompleter>
#include <QFileInfo>
#include <QLineEdit>
#include <QPushButton>
#include <QSpinBox>

namespace leto {

ColumnDialog::ColumnDialog(CompareSheet &sheet, const ColumnSpec &suggestion, ColumnPtr replaced, QWidget *parent)
    : FormDialog(replaced ? tr("Change the column") : tr("Add a column"), replaced ? tr("Change") : tr("Add"), parent),
      m_sheet(sheet), m_replaced(std::move(replaced)), m_kind(new QComboBox), m_saved(new QComboBox),
      m_address(new QComboBox), m_release(new QSpinBox), m_locationRow(new QWidget),
      m_location(new QLineEdit(suggestion.location)), m_token(new QLineEdit)
{
    m_kind->addItems({tr("A namespace or cluster"), tr("A past release"), tr("A file"),
                      tr("A namespace on another connection"), tr("A namespace as it was at a time")});
    m_kind->setCurrentIndex(static_cast<int>(suggestion.kind));
    m_address->setEditable(true);
    m_address->setInsertPolicy(QComboBox::NoInsert);
    m_address->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    QStringList addresses;
    for (const NamespaceInfo &info : sheet.workspace().catalog().within({}))
        addresses += toQString(info.address.toShortString());
    m_address->addItems(addresses);
    m_address->completer()->setCompletionMode(QCompleter::PopupCompletion);
    m_address->completer()->setFilterMode(Qt::MatchContains);
    m_address->setEditText(toQString(suggestion.address.toShortString()));
    m_token->setEchoMode(QLineEdit::Password);
    m_token->setPlaceholderText(tr("For a server that you are not signed in to. It is not saved."));

    auto *browse = new QPushButton(tr("&Browse…"));
    browse->setAutoDefault(false);
    connect(browse, &QPushButton::clicked, this, [this] {
        askForFile(this, windowTitle(), {tr("All files (*)")},
                   [this](const QString &path) { m_location->setText(path); });
    });
    auto *row = new QHBoxLayout(m_locationRow);
    row->setContentsMargins({});
    row->addWidget(m_location, 1);
    row->addWidget(browse);
    addRow("kind", tr("Compare with"), m_kind);
    addRow("savedConnection", tr("Connection"), m_saved);
    addRow("location", tr("Location"), m_locationRow);
    m_branch = addField("branch", tr("Branch or tag"), tr("Such as main or v1.2"));
    m_branch->setText(suggestion.branch);
    addRow("token", tr("Token"), m_token);
    addRow("address", tr("Namespace"), m_address);
    addRow("release", tr("Release"), m_release);
    m_time = addField("time", tr("Time"), tr("2027-03-01 08:00, or an age such as 2h"));
    m_location->setAccessibleName(tr("Location"));
    const std::array<QWidget *, 8> order{m_kind, m_saved, m_location, browse, m_branch, m_token, m_address, m_release};
    for (std::size_t i = 1; i < order.size(); ++i)
        setTabOrder(order.at(i - 1), order.at(i));
    setAction([this] { proceed(); });

    connect(m_kind, &QComboBox::currentIndexChanged, this, &ColumnDialog::showFields);
    connect(m_location, &QLineEdit::textChanged, this, &ColumnDialog::showFields);
    connect(m_address, &QComboBox::editTextChanged, this, &ColumnDialog::offerReleases);
    offerConnections();
    offerReleases();
    showFields();
    const std::array<QWidget *, 5> firstFields{m_kind, m_release, m_location,
                                               m_branch->isHidden() ? m_location : m_branch, m_time};
    firstFields.at(static_cast<std::size_t>(suggestion.kind))->setFocus();
}

ColumnKind ColumnDialog::kind() const
{
    return static_cast<ColumnKind>(m_kind->currentIndex());
}

void ColumnDialog::offerConnections()
{
    m_saved->setPlaceholderText(tr("Pick a saved one, or type its location"));
    m_saved->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    for (const ConnectionSpec &connection : m_sheet.connections().all()) {
        if (connection.location != m_sheet.workspace().backend().location())
            m_saved->addItem(connection.title(), connection.location);
    }
    const auto follow = [this] { m_saved->setCurrentIndex(m_saved->findData(m_location->text())); };
    follow();
    connect(m_location, &QLineEdit::textChanged, this, follow);
    connect(m_saved, &QComboBox::activated, this, [this] { m_location->setText(m_saved->currentData().toString()); });
}

void ColumnDialog::showFields()
{
    using enum ColumnKind;
    setRowVisible(m_locationRow, kind() == File || kind() == Connection);
    setRowVisible(m_saved, kind() == Connection && m_saved->count() > 0);
    const bool isGit = ConnectionSpec{m_location->text().trimmed()}.isGit();
    setRowVisible(m_branch, kind() == Connection && isGit);
    setRowVisible(m_token, kind() == Connection && !isGit);
    setRowVisible(m_address, kind() != File);
    setRowVisible(m_release, kind() == Release);
    setRowVisible(m_time, kind() == Moment);
    m_location->setPlaceholderText(kind() == File
                                       ? tr("A .properties, YAML, JSON, TOML, INI, .env or CSV file")
                                       : tr("The path of a store or a .letoexport file, or https://HOST:PORT"));
}

void ColumnDialog::offerReleases()
{
    const auto address = Address::parse(toUtf8(m_address->currentText().trimmed()));
    const NamespaceInfo *info = address ? m_sheet.workspace().catalog().find(*address) : nullptr;
    const int current = info ? static_cast<int>(info->release) : 0;
    m_release->setRange(1, std::max(current, 1));
    m_release->setValue(current - 1);
    m_release->setSuffix(current > 0 ? fill(tr(" of %1"), current) : QString());
}

Result<ColumnSpec> ColumnDialog::spec() const
{
    ColumnSpec spec{kind(), m_sheet.home()};
    if (kind() == ColumnKind::File || kind() == ColumnKind::Connection) {
        const QString typed = m_location->text().trimmed();
        if (typed.isEmpty())
            return fail(ErrorKind::Invalid,
                        kind() == ColumnKind::File ? tr("Choose a file") : tr("Name a store or a server"));
        spec.location = kind() == ColumnKind::Connection && (typed.contains(u"://") || ConnectionSpec{typed}.isGit())
            ? typed
            : QFileInfo(typed).absoluteFilePath();
        spec.branch = m_branch->isHidden() ? QString() : m_branch->text().trimmed();
    }
    if (kind() != ColumnKind::File) {
        LETO_TRY(address, Address::parse(toUtf8(m_address->currentText().trimmed())));
        spec.address = address;
    }
    if (kind() == ColumnKind::Namespace || kind() == ColumnKind::Release) {
        LETO_TRY(info, m_sheet.workspace().catalog().require(spec.address));
        spec.address = info.address;
        spec.release = kind() == ColumnKind::Release ? m_release->value() : 0;
    }
    if (kind() == ColumnKind::Moment) {
        LETO_TRY(time, parsePastTime(toUtf8(m_time->text().trimmed()), currentTime()));
        spec.time = time;
    }
    const auto isPlainText = [](const Address &address) {
        return address.documentKind() && !syntaxHasKeys(*address.documentKind());
    };
    if (isPlainText(spec.address) != isPlainText(m_sheet.home()))
        return fail(ErrorKind::Invalid, tr("%1 and %2 hold different kinds of content"), spec.address.name,
                    m_sheet.home().name);
    if (std::ranges::any_of(m_sheet.allColumns(),
                            [&](const ColumnPtr &held) { return held != m_replaced && held->spec() == spec; }))
        return fail(ErrorKind::Invalid, tr("%1 is a column already"), spec.label());
    return spec;
}

void ColumnDialog::proceed()
{
    const Result<ColumnSpec> chosen = spec();
    if (!chosen)
        return finish(Failure(chosen.error()));
    m_column =
        CompareColumn::open(m_sheet.workspace(), m_sheet.connections(), *chosen, toUtf8(m_token->text().trimmed()));
    connect(m_column.get(), &CompareColumn::statusChanged, this, &ColumnDialog::followColumn, Qt::QueuedConnection);
    followColumn();
}

void ColumnDialog::followColumn()
{
    if (!m_column || !isVisible() || (!m_column->isLoaded() && m_column->error().isEmpty()))
        return;
    const ColumnPtr column = std::exchange(m_column, nullptr);
    column->disconnect(this);
    if (!column->isLoaded())
        return finish(Failure(Error{ErrorKind::Invalid, column->error()}));
    std::vector<ColumnPtr> columns = m_sheet.allColumns();
    auto place = std::ranges::find(columns, m_replaced);
    if (place != columns.end()) {
        place = columns.erase(place);
    } else if (column->spec().kind == ColumnKind::Release) {
        // The past reads best at the left of the present.
        place =
            std::ranges::find(columns, ColumnSpec{ColumnKind::Namespace, column->spec().address}, &CompareColumn::spec);
    }
    columns.insert(place, column);
    m_sheet.setColumns(std::move(columns));
    finish({});
}

} // namespace leto
