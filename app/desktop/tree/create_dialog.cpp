#include "app/desktop/tree/create_dialog.h"

#include "app/desktop/workspace/rights.h"
#include "app/desktop/workspace/workspace.h"
#include "core/formats/namespace_file.h"
#include "core/model/change/compose.h"

#include <QCheckBox>
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QRegularExpression>

namespace leto {

CreateDialog::CreateDialog(Workspace &workspace, std::optional<TreeRow::Kind> kind, const Address &near,
                           QWidget *parent)
    : FormDialog(kind ? std::array{tr("New app"), tr("New environment"), tr("New cluster"), tr("New namespace")}.at(
                     static_cast<std::size_t>(*kind))
                      : tr("Override a public namespace"),
                 kind ? tr("Create") : tr("Override"), parent),
      m_workspace(workspace)
{
    auto *publicNames = kind ? nullptr : new QComboBox;
    if (publicNames)
        addRow("publicName", tr("Public namespace"), publicNames);
    const auto asked = static_cast<std::size_t>(kind.value_or(TreeRow::Kind::Namespace));
    m_fields = {addField("app", tr("App")),
                addField("environments", tr("Environments"), tr("One, or several with commas")),
                addField("cluster", tr("Cluster")),
                addField("namespace", tr("Namespace"), tr("db for a table of keys, routes.yaml for a document"))};
    m_asDocument = new QCheckBox(tr("A document, which keeps its text as it is written"));
    m_asDocument->setChecked(true);
    addRow("asDocument", {}, m_asDocument);
    connect(m_asDocument, &QCheckBox::toggled, this, &CreateDialog::showOutcome);
    m_outcome = addNote({});
    m_outcome->setAlignment(Qt::AlignTop);
    m_outcome->setMinimumHeight(3 * fontMetrics().lineSpacing());
    const std::array<std::string, 4> texts{near.app, near.env.empty() ? "dev, staging, prod" : near.env, near.cluster,
                                           std::string(DefaultNamespace)};
    for (std::size_t i = 0; i < m_fields.size(); ++i) {
        m_fields.at(i)->setText(i == asked ? QString() : toQString(texts.at(i)));
        connect(m_fields.at(i), &QLineEdit::textChanged, this, &CreateDialog::showOutcome);
    }
    if (publicNames) {
        connect(publicNames, &QComboBox::currentIndexChanged, this,
                [this, publicNames] { m_fields[3]->setText(publicNames->currentData().toString()); });
        for (const PublicNamespace &shared : m_workspace.catalog().publicNamespaces) {
            if (shared.canBeOverridden())
                publicNames->addItem(fill(tr("%1, of %2"), shared.name, shared.app), toQString(shared.name));
        }
        setRowVisible(m_fields[3], false);
    } else {
        m_fields.at(near.app.empty() ? 0 : asked)->setFocus();
    }
    setAction([this, overrides = !kind] { create(overrides); });
    showOutcome();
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

bool CreateDialog::isDocument(const Address &address) const
{
    return address.documentKind(formAt(m_workspace.catalog(), address, m_asDocument->isChecked())).has_value();
}

void CreateDialog::showOutcome()
{
    const auto wanted = addresses();
    // There is no choice for a name that is one or the other elsewhere.
    const auto kindWith = [&](bool asDocument) {
        return wanted->front().documentKind(formAt(m_workspace.catalog(), wanted->front(), asDocument));
    };
    setRowVisible(m_asDocument, wanted && kindWith(true) != kindWith(false));
    const bool isFilled = std::ranges::none_of(m_fields, &QString::isEmpty, &QLineEdit::text);
    if (!wanted)
        return m_outcome->setText(isFilled ? wanted.error().message : tr("Use letters, digits and _ . -"));
    QStringList names;
    for (const Address &address : *wanted)
        names += toQString(address.toShortString());
    if (const Catalog &catalog = m_workspace.catalog(); catalog.isOverride(wanted->front()))
        return m_outcome->setText(fill(tr("Creates %1, which inherits from the public namespace of %2. The keys that "
                                          "you set there override it for this app only."),
                                       names.join(", "), catalog.findPublic(wanted->front().name)->app));
    m_outcome->setText(fill(isDocument(wanted->front()) ? tr("Creates an empty document at %1.")
                                                        : tr("Creates an empty table of keys at %1."),
                            names.join(", ")));
}

void CreateDialog::create(bool overrides)
{
    const auto wanted = addresses();
    if (!wanted)
        return finish(Failure(wanted.error()));
    Change change = makeChange(m_workspace.catalog(), {});
    for (const Address &address : *wanted)
        change.sets.push_back(creationOf(address, {}, isDocument(address)));
    const auto review = [this, change] {
        finish({});
        emit reviewNeeded(change);
    };
    if (whyNot(m_workspace, Role::Modify, *wanted).isEmpty() && !whyNotSubmit(m_workspace, *wanted).isEmpty())
        return review();
    Consent consent;
    if (overrides)
        consent.add(FindingKind::InheritedKeys);
    whenDone(m_workspace.submit(change, {}, consent), this, [this, review](const Result<Receipt> &receipt) {
        if (!receipt)
            return receipt.error().findings ? review() : finish(Failure(receipt.error()));
        finish({});
        emit created(receipt->outcomes.front().address);
    });
}

} // namespace leto
