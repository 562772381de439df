#include "app/desktop/delivery/delivery_strip.h"

#include "app/desktop/delivery/delivery_watch.h"
#include "app/desktop/review/wording.h"
#include "app/desktop/workspace/workspace.h"

#include <QPushButton>

namespace leto {
namespace {

QString describeLaggards(const DeliverySummary &summary)
{
    constexpr std::size_t Named = 3;
    QStringList names;
    for (const Instance &instance : std::span(summary.behind).first(std::min(Named, summary.behind.size())))
        names.append(describeInstance(instance));
    return fewOf(names, Named, summary.behind.size());
}

} // namespace

DeliveryStrip::DeliveryStrip(Workspace &workspace, QWidget *parent) : Banner(parent), m_workspace(workspace)
{
    setObjectName("delivery");
    m_linger.setSingleShot(true);
    m_linger.setInterval(std::chrono::seconds(10));
    connect(&m_linger, &QTimer::timeout, this, &Banner::dismiss);
}

void DeliveryStrip::follow(const Receipt &receipt)
{
    dismiss();
    stop();
    QStringList findings;
    for (const Finding &finding : receipt.findings)
        findings.insert(finding.kind == FindingKind::HiddenByGray ? 0 : findings.size(), describeFinding(finding));
    m_findings = fewLines(findings);
    showProgress();
    if (!m_workspace.backend().capabilities().has(Feature::Instances))
        return;
    for (const Outcome &outcome : receipt.outcomes) {
        if (!outcome.released && !outcome.gray)
            continue;
        auto *watch = new DeliveryWatch(m_workspace, this);
        connect(watch, &DeliveryWatch::read, this,
                [this, index = m_followed.size()](const Delivery &delivery) { take(index, delivery); });
        // Unless the strip shows, the user could not stop it.
        connect(watch, &DeliveryWatch::failed, this, [this, watch] {
            if (isHidden())
                watch->stop();
        });
        m_followed.push_back({outcome.address, watch});
        watch->start(outcome.namespaceId);
    }
}

void DeliveryStrip::hideEvent(QHideEvent *event)
{
    if (isHidden())
        stop();
    Banner::hideEvent(event);
}

void DeliveryStrip::stop()
{
    m_linger.stop();
    for (const Followed &followed : std::exchange(m_followed, {})) {
        followed.watch->stop();
        followed.watch->deleteLater();
    }
}

void DeliveryStrip::take(std::size_t index, const Delivery &delivery)
{
    Followed &followed = m_followed.at(index);
    followed.summary = summariseDelivery(delivery);
    if (followed.summary->isComplete())
        followed.watch->stop();
    if (followed.summary->total > 0 || !isHidden())
        showProgress();
}

void DeliveryStrip::showProgress()
{
    QStringList waiting;
    QStringList done;
    std::optional<Address> foremost;
    for (const Followed &followed : m_followed) {
        if (!followed.summary || followed.summary->total == 0)
            continue;
        const DeliverySummary &summary = *followed.summary;
        const std::string address = followed.address.toShortString();
        if (!foremost || (waiting.isEmpty() && !summary.isComplete()))
            foremost = followed.address;
        if (summary.isComplete())
            done.append(fill(tr("%1: %2."), address, summary.text));
        else
            waiting.append(fill(tr("%1: %2. Not yet: %3."), address, summary.text, describeLaggards(summary)));
    }
    if (!foremost && m_findings.isEmpty())
        return dismiss();
    const bool isComplete = waiting.isEmpty() && m_findings.isEmpty();
    isComplete ? m_linger.start() : m_linger.stop();
    const QString progress = (m_findings + u'\n' + fewLines(waiting + done)).trimmed();
    if (progress == text())
        return;
    const Kind kind = isComplete ? Kind::Success : Kind::Notice;
    showMessage(m_findings.isEmpty() ? kind : Kind::Warning, progress);
    if (foremost)
        addButton(tr("Instances"), [this, address = *foremost] {
            emit instancesRequested(address);
        })->setFocusPolicy(Qt::TabFocus);
}

} // namespace leto
