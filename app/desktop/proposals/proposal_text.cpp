#include "app/desktop/proposals/proposal_text.h"

#include <QStringList>

namespace leto {

QString stateText(const Proposal &proposal)
{
    switch (proposal.state) {
    case ProposalState::Released:
        return QObject::tr("Released");
    case ProposalState::Rejected:
        return QObject::tr("Rejected");
    case ProposalState::Withdrawn:
        return QObject::tr("Withdrawn");
    case ProposalState::Open:
        break;
    }
    if (!proposal.approvers.empty())
        return QObject::tr("Approved");
    return proposal.needsApproval ? QObject::tr("Awaiting approval") : QObject::tr("Open");
}

std::optional<Tone> stateTone(const Proposal &proposal)
{
    if (proposal.state == ProposalState::Withdrawn)
        return std::nullopt;
    if (proposal.state == ProposalState::Rejected)
        return Tone::Delete;
    return proposal.state == ProposalState::Open && proposal.approvers.empty() ? Tone::Update : Tone::Create;
}

QString targetsText(const Proposal &proposal)
{
    QStringList addresses;
    for (const ProposalTarget &target : proposal.targets)
        addresses += toQString(target.address.toShortString());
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
