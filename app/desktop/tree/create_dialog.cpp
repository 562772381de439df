#include "app/desktop/tree/create_dialog.h"

#include "app/desktop/look/banner.h"
#include "app/desktop/look/labels.h"
#include "app/desktop/look/progress.h"
#include "app/desktop/look/theme.h"
#include "app/desktop/workspace/rights.h"
#include "app/desktop/workspace/workspace.h"
#include "core/model/compose.h"

#include <QComboBox>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLineEdit>
#include <QPushButton>
#include <QRegularExpression>

namespace leto {

CreateDialog::CreateDialog(Workspace &workspace, TreeRow::Kind kind, const Address &near, QWidget *parent)
    : QDialog(parent), m_workspace(workspace), m_form(new QFormLayout), m_outcome(mutedLabel()), m_error(new Banner),
      m_progress(new ProgressIndicator)
{
    setAttribute(Qt::WA_DeleteOnClose);
    const auto asked = static_cast<std::size_t>(kind);
    setWindowTitle(std::array{tr("New app"), tr("New environment"), tr("New cluster"), tr("New namespace")}.at(asked));

    const std::array labels{tr("&App"), tr("&Environments"), tr("C&luster"), tr("&Namespace")};
    const std::array names{"app", "environments", "cluster", "namespace"};
    const std::array<std::string, 4> texts{near.app, near.env.empty() ? "dev, staging, prod" : near.env, near.cluster,
                                           std::string(DefaultNamespace)};
    for (std::size_t i = 0; i < m_fields.size(); ++i) {
        m_fields.at(i) = new QLineEdit(i == asked ? QString() : toQString(texts.at(i)));
        m_fields.at(i)->setObjectName(names.at(i));
        m_form->addRow(labels.at(i), m_fields.at(i));
        connect(m_fields.at(i), &QLineEdit::textChanged, this, &CreateDialog::showOutcome);
    }
    m_fields[1]->setPlaceholderText(tr("One, or several with commas"));
    m_fields[3]->setPlaceholderText(tr("db for a table of keys, routes.yaml for a document"));
    m_outcome->setWordWrap(true);
    m_outcome->setAlignment(Qt::AlignTop);
    m_outcome->setMinimumHeight(3 * fontMetrics().lineSpacing());
    m_form->addRow(QString(), m_outcome);
    m_error->setClosable(false);

    auto *buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    m_create = buttons->addButton(tr("Create"), QDialogButtonBox::AcceptRole);
    setButtonRole(m_create, ButtonRole::Primary);
    connect(buttons, &QDialogButtonBox::accepted, this, &CreateDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);

    auto *layout = new QVBoxLayout(this);
    layout->addLayout(m_form);
    layout->addWidget(m_error);
    layout->addWidget(m_progress);
    layout->addWidget(buttons);
    m_create->setDefault(true);
    setMinimumWidth(500);
    m_fields.at(near.app.empty() ? 0 : asked)->setFocus();
    showOutcome();
}

void CreateDialog::offerPublicNames()
{
    setWindowTitle(tr("Override a public namespace"));
    m_create->setText(tr("Override"));
    auto *names = new QComboBox;
    names->setObjectName("publicName");
    connect(names, &QComboBox::currentIndexChanged, this,
            [this, names] { m_fields[3]->setText(names->currentData().toString()); });
    for (const PublicNamespace &shared : m_workspace.catalog().publicNamespaces)
        names->addItem(fill(tr("%1, of %2"), shared.name, shared.app), toQString(shared.name));
    m_form->setRowVisible(m_fields[3], false);
    m_form->insertRow(0, tr("&Public namespace"), names);
    setTabOrder(names, m_fields[0]);
    names->setFocus();
}

Result<std::vector<Address>> CreateDialog::addresses() const
{
    static const QRegularExpression separators(QStringLiteral("[,\\s]+"));
    const auto textOf = [this](std::size_t field) { return toUtf8(m_fields.at(field)->text().trimmed()); };
    std::vector<Address> result;
    QString existing;
    for (const QString &environment : m_fields[1]->text().split(separators, Qt::SkipEmptyParts)) {
        const Address address{textOf(0), toUtf8(environment), textOf(2), textOf(3)};
        for (const std::string &part : Scope::of(address).parts)
            LETO_CHECK(validateName(part));
        if (m_workspace.catalog().find(address))
            existing = toQString(address.toShortString());
        else if (std::ranges::find(result, address) == result.end())
            result.push_back(address);
    }
    if (!result.empty())
        return result;
    if (existing.isEmpty())
        return fail(ErrorKind::Invalid, tr("Name at least one environment"));
    return fail(ErrorKind::Invalid, tr("%1 exists already"), existing);
}

void CreateDialog::showOutcome()
{
    const auto wanted = addresses();
    const bool isFilled = std::ranges::none_of(m_fields, &QString::isEmpty, &QLineEdit::text);
    m_create->setEnabled(wanted && !m_progress->isRunning());
    m_error->dismiss();
    if (!wanted) {
        m_outcome->setText(tr("Names are made of letters, digits and the characters _ . -"));
        if (isFilled)
            m_error->showError(wanted.error().message);
        return;
    }
    QStringList names;
    for (const Address &address : *wanted)
        names += toQString(address.toShortString());
    if (const Catalog &catalog = m_workspace.catalog(); catalog.isOverride(wanted->front()))
        return m_outcome->setText(fill(tr("Creates %1, which inherits from the public namespace of %2. The keys that "
                                          "you set there override it for this app only."),
                                       names.join(", "), catalog.findPublic(wanted->front().name)->app));
    m_outcome->setText(fill(wanted->front().documentKind() ? tr("Creates an empty document at %1.")
                                                           : tr("Creates an empty table of keys at %1."),
                            names.join(", ")));
}

void CreateDialog::accept()
{
    const auto wanted = addresses();
    if (!wanted || m_progress->isRunning())
        return;
    std::vector<ItemChangeSet> sets;
    for (const Address &address : *wanted)
        sets.push_back(creationOf(address));
    if (whyNot(m_workspace, Role::Modify, *wanted).isEmpty() && !whyNotSubmit(m_workspace, *wanted).isEmpty()) {
        QDialog::accept();
        emit reviewNeeded(makeChange(m_workspace.catalog(), std::move(sets)));
        return;
    }
    m_progress->start(tr("Creating…"));
    m_create->setEnabled(false);
    whenDone(m_workspace.submit(makeChange(m_workspace.catalog(), std::move(sets))), this,
             [this](const Result<Receipt> &receipt) {
                 m_progress->stop();
                 if (!receipt) {
                     showOutcome();
                     m_error->showError(receipt.error().message);
                     return;
                 }
                 QDialog::accept();
                 emit created(receipt->outcomes.front().address);
             });
}

} // namespace leto
