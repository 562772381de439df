#include "app/desktop/proposals/proposal_text.h"

#include <QDateTime>
#include <QStringList>

namespace leto {

QString stateText(const Proposal &proposal)
{
    const QStringList closed{{}, QObject::tr("Released"), QObject::tr("Rejected"), QObject::tr("Withdrawn")};
    if (proposal.state != ProposalState::Open)
        return closed.at(static_cast<int>(proposal.state));
    if (proposal.schedule)
        return proposal.schedule->held.empty() ? QObject::tr("Scheduled") : QObject::tr("Held");
    if (proposal.isApproved())
        return QObject::tr("Approved");
    return proposal.lacksApproval() ? QObject::tr("Awaiting approval") : QObject::tr("Open");
}

QString stateWithSchedule(const Proposal &proposal)
{
    if (!proposal.schedule || proposal.state != ProposalState::Open)
        return stateText(proposal);
    const Schedule &schedule = *proposal.schedule;
    return fill(QObject::tr("%1: %2"), stateText(proposal),
                schedule.held.empty() ? zonedTime(schedule.time) : printable(schedule.held));
}

std::optional<Tone> stateTone(const Proposal &proposal)
{
    if (proposal.state == ProposalState::Withdrawn)
        return std::nullopt;
    if (proposal.state == ProposalState::Rejected)
        return Tone::Delete;
    if (proposal.state == ProposalState::Open && proposal.schedule && !proposal.schedule->held.empty())
        return Tone::Conflict;
    return proposal.state == ProposalState::Open && !proposal.isApproved() ? Tone::Update : Tone::Create;
}

QString approvalText(const Proposal &proposal)
{
    QStringList approvers;
    for (const std::string &approver : proposal.approvers)
        approvers += printable(approver);
    const QString needs = describeNeeds(proposal.missingApprovals);
    if (approvers.isEmpty())
        return needs.isEmpty() ? QString() : fill(QObject::tr("It needs %1."), needs);
    return needs.isEmpty() ? fill(QObject::tr("Approved by %1."), approvers.join(u", "))
                           : fill(QObject::tr("Approved by %1. It still needs %2."), approvers.join(u", "), needs);
}

QString zonedTime(Time time)
{
    const auto seconds = std::chrono::floor<std::chrono::seconds>(time).time_since_epoch();
    return QDateTime::fromSecsSinceEpoch(seconds.count()).toString(QStringLiteral("yyyy-MM-dd HH:mm t"));
}

QString scheduleText(const Proposal &proposal)
{
    if (!proposal.schedule || proposal.state != ProposalState::Open)
        return {};
    const Schedule &schedule = *proposal.schedule;
    if (schedule.held.empty())
        return fill(QObject::tr("It will be released at %1, with the rights of %2."), zonedTime(schedule.time),
                    schedule.releaser);
    return fill(QObject::tr("It was due at %1, and is held: %2"), zonedTime(schedule.time), schedule.held);
}

QString targetsText(const Proposal &proposal)
{
    QStringList addresses;
    for (const ProposalTarget &target : proposal.targets) {
        const QString address = toQString(target.address.toShortString());
        if (!target.gray)
            addresses += address;
        else
            addresses += fill(
                target.gray == GrayAction::Send ? QObject::tr("%1 (gray)") : QObject::tr("%1 (ends gray)"), address);
    }
    return addresses.join(u", ");
}

EntryCounts countsOf(const Proposal &proposal)
{
    EntryCounts sum;
    for (const ProposalTarget &target : proposal.targets) {
        sum.creates += target.counts.creates;
        sum.updates += target.counts.updates;
        sum.deletes += target.counts.deletes;
    }
    return sum;
}

QString describeEvent(const ProposalEvent &event)
{
    const std::array patterns{QObject::tr("%1 commented"),
                              QObject::tr("%1 approved"),
                              QObject::tr("%1 rejected it"),
                              QObject::tr("%1 withdrew it"),
                              QObject::tr("%1 revised it"),
                              QObject::tr("%1 released it"),
                              QObject::tr("%1 scheduled it"),
                              QObject::tr("%1 cancelled its schedule"),
                              QObject::tr("The release that %1 scheduled was held")};
    const bool isEmergency = event.verdict == Verdict::Release && !event.text.empty();
    return fill(isEmergency ? QObject::tr("%1 released it in an emergency")
                            : patterns.at(static_cast<std::size_t>(event.verdict)),
                event.author);
}

} // namespace leto
