#include "app/desktop/review/audience_dialog.h"

#include "app/desktop/workspace/workspace.h"
#include "core/model/requests/delivery_requests.h"

#include <QLabel>
#include <QLineEdit>
#include <QRegularExpression>
#include <QSpinBox>

namespace leto {
namespace {

std::vector<std::string> partsTyped(const QLineEdit &field, const QRegularExpression &separators)
{
    std::vector<std::string> parts;
    for (const QString &part : field.text().split(separators)) {
        if (!part.trimmed().isEmpty())
            parts.push_back(toUtf8(part.trimmed()));
    }
    return parts;
}

void showParts(QLineEdit &field, const std::vector<std::string> &parts)
{
    QStringList texts;
    for (const std::string &part : parts)
        texts.append(toQString(part));
    field.setMaxLength(std::numeric_limits<int>::max());
    field.setText(texts.join(u", "));
}

} // namespace

AudienceDialog::AudienceDialog(Workspace &workspace, const std::vector<Address> &addresses, Audience start,
                               const QString &heading, QWidget *parent)
    : FormDialog(heading, tr("Review"), parent), m_start(std::move(start)),
      m_ips(addField("ips", tr("Addresses"), QStringLiteral("10.0.0.7, 10.1.0.0/16"))),
      m_labels(addField("labels", tr("Labels"), tr("Values of apollo.label, separated by commas"))),
      m_percent(new QSpinBox), m_labelPercent(new QSpinBox), m_app(new QLineEdit)
{
    if (m_start.empty())
        m_start.emplace_back();
    const AudienceRule &rule = m_start.front();
    for (const auto &[box, percent] : {std::pair(m_percent, rule.percent), {m_labelPercent, rule.labelPercent}}) {
        box->setRange(0, 100);
        box->setSuffix(QStringLiteral("%"));
        box->setValue(static_cast<int>(percent));
        connect(box, &QSpinBox::valueChanged, this, &AudienceDialog::showReach);
    }
    addRow("percent", tr("Share of addresses"), m_percent);
    addRow("labelPercent", tr("Share of labels"), m_labelPercent);
    m_app->setPlaceholderText(tr("Any app that reads it"));
    m_app->setText(toQString(rule.app));
    addRow("app", tr("Only the app"), m_app);
    setRowVisible(m_app, !rule.app.empty() || std::ranges::any_of(addresses, [&](const Address &address) {
                      return workspace.catalog().findPublicAt(address) != nullptr;
                  }));
    showParts(*m_ips, rule.ips);
    showParts(*m_labels, rule.labels);
    addNote(
        tr("A client is chosen if it matches any of these. Raising a share keeps those already chosen. "
           "Where addresses change, as those of pods do, give each client its own label and use a share of those."));
    if (m_start.size() > 1)
        addNote(fill(tr("These stay chosen too: %1."), describeAudience({m_start.begin() + 1, m_start.end()})));
    m_reach = addNote({});
    m_reach->setObjectName("audienceReach");
    m_reach->setForegroundRole(QPalette::Text);
    m_reach->setAlignment(Qt::AlignTop);
    m_reach->setFixedHeight(2 * fontMetrics().lineSpacing() + 4);

    for (const QLineEdit *field : {m_ips, m_labels, m_app})
        connect(field, &QLineEdit::textChanged, this, &AudienceDialog::showReach);
    setAction([this] {
        const Result<Audience> typed = audience();
        if (!typed)
            return finish(Failure(typed.error()));
        finish({});
        emit chosen(*typed);
    });
    readInstances(workspace, addresses);
}

void AudienceDialog::readInstances(Workspace &workspace, const std::vector<Address> &addresses)
{
    // One namespace is enough to go by, and several would count each instance more than once.
    const NamespaceInfo *info = addresses.empty() ? nullptr : workspace.catalog().find(addresses.front());
    if (!info)
        return;
    whenDone(workspace.backend().call(request::ListInstances{info->id}), this, [this](Result<Delivery> delivery) {
        if (delivery)
            m_delivery = std::move(*delivery);
        showReach();
    });
}

Result<Audience> AudienceDialog::audience() const
{
    static const QRegularExpression betweenAddresses(QStringLiteral("[,，;\\s]"));
    static const QRegularExpression betweenLabels(QStringLiteral("[,，\\n]"));
    Audience typed = m_start;
    AudienceRule &rule = typed.front();
    rule = {toUtf8(m_app->text().trimmed()), partsTyped(*m_ips, betweenAddresses), partsTyped(*m_labels, betweenLabels),
            m_percent->value(), m_labelPercent->value()};
    if (rule.choosesNobody())
        typed.erase(typed.begin());
    if (typed.empty())
        return fail(ErrorKind::Invalid, tr("Enter an address, a label or a percentage."));
    LETO_CHECK(validateAudience(typed));
    return typed;
}

void AudienceDialog::showReach()
{
    if (!m_delivery)
        return;
    if (m_delivery->instances.empty())
        return m_reach->setText(fill(tr("No known instance reads %1."), m_delivery->info.address.toShortString()));
    const Audience typed = audience().value_or(Audience());
    QStringList ips;
    for (const Instance &instance : m_delivery->instances) {
        if (isChosen(typed, m_delivery->info.id, {instance.app, instance.ip, instance.label}))
            ips.append(printable(instance.ip));
    }
    const QString count =
        fill(m_delivery->instances.size() == 1 ? tr("This chooses %1 of the %2 instance that reads %3.")
                                               : tr("This chooses %1 of the %2 instances that read %3."),
             ips.size(), m_delivery->instances.size(), m_delivery->info.address.toShortString());
    m_reach->setText(count + u'\n' + fewOf(ips, 3));
}

} // namespace leto
