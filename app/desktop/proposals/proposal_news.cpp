#include "app/desktop/proposals/proposal_news.h"

#include "app/desktop/proposals/proposal_text.h"
#include "app/desktop/workspace/workspace.h"

namespace leto {
namespace {

/// Whether its author hears of the event. What they have just done themselves is no news.
bool isOutcome(const ProposalEvent &event, const Proposal &proposal, const ProposalEvent *before)
{
    const bool isByOther = !sameName(event.author, proposal.author);
    if (event.verdict == Verdict::Release)
        return isByOther || (before && before->verdict == Verdict::Schedule);
    return event.verdict == Verdict::Hold
        || (isByOther && (event.verdict == Verdict::Approve || event.verdict == Verdict::Reject));
}

News summariseNews(const std::vector<News> &all)
{
    const auto keys = std::ranges::count(all, News::Subject::AccessKeys, &News::subject);
    const auto asking = std::ranges::count(all, true, &News::asks);
    QStringList sentences;
    if (asking > keys)
        sentences += plural(asking - keys, ProposalNews::tr("%1 proposal waits for your approval."),
                            ProposalNews::tr("%1 proposals wait for your approval."));
    if (keys > 0)
        sentences += plural(keys, ProposalNews::tr("%1 access key waits for your approval."),
                            ProposalNews::tr("%1 access keys wait for your approval."));
    if (asking < std::ssize(all))
        sentences += fill(ProposalNews::tr("There is news of %1 of your proposals."), std::ssize(all) - asking);
    return {sentences.join(u' '), keys == std::ssize(all) ? News::Subject::AccessKeys : News::Subject::Proposals};
}

} // namespace

ProposalNews::ProposalNews(Workspace &workspace, const QVariantMap &told, QObject *parent)
    : QObject(parent), m_workspace(workspace), m_reader(told.value("reader").toString()),
      m_asked(told.value("asked").toStringList())
{
    const QVariantMap own = told.value("own").toMap();
    for (const auto &[id, seen] : own.asKeyValueRange())
        m_own[id.toLongLong()] = seen.toUInt();
    connect(&workspace, &Workspace::catalogChanged, this, &ProposalNews::look);
}

QVariantMap ProposalNews::told() const
{
    QVariantMap own;
    for (const auto &[id, seen] : m_own)
        own[QString::number(id)] = static_cast<qint64>(seen);
    return {{"reader", m_reader}, {"asked", m_asked}, {"own", own}};
}

void ProposalNews::look()
{
    if (!m_workspace.hasCatalog() || m_workspace.catalogError() || !m_workspace.isOnline())
        return;
    const Catalog &catalog = m_workspace.catalog();
    if (const QString reader = toQString(catalog.user + ' ' + catalog.storeId);
        std::exchange(m_reader, reader) != reader) {
        m_asked.clear();
        m_own.clear();
    }
    lookForRequests();
    lookAtOwn();
    flush();
}

void ProposalNews::lookForRequests()
{
    const QStringList before = std::exchange(m_asked, {});
    const auto isNew = [&](const QString &mark, ApprovalEffect effect) {
        const bool isKnown = before.contains(mark);
        if (isKnown || effect != ApprovalEffect::None)
            m_asked += mark;
        return !isKnown && effect != ApprovalEffect::None;
    };
    for (const Proposal &proposal : m_workspace.catalog().proposals) {
        // A revision voids the approvals, also if it leaves the content as it was.
        const auto revisions = std::ranges::count(proposal.events, Verdict::Revise, &ProposalEvent::verdict);
        if (!isNew(fill(QStringLiteral("%1 %2 %3"), proposal.id, revisions, proposal.fingerprint),
                   proposal.yourApproval))
            continue;
        m_coming.push_back({fill(revisions == 0 ? tr("%1 asks you to approve proposal %2: %3")
                                                : tr("%1 asks you to approve the revised proposal %2: %3"),
                                 proposal.author, proposal.id, proposal.title),
                            News::Subject::Proposal, proposal.id, true});
    }
    for (const AccessKey &key : m_workspace.catalog().proposedKeys) {
        if (isNew(fill(QStringLiteral("key %1"), key.id), key.yourApproval))
            m_coming.push_back(
                {fill(tr("%1 asks you to approve an access key for %2/%3."), key.author, key.app, key.env),
                 News::Subject::AccessKeys, 0, true});
    }
}

void ProposalNews::lookAtOwn()
{
    std::map<ProposalId, std::size_t> closed = std::exchange(m_own, {});
    for (const Proposal &proposal : m_workspace.catalog().proposals) {
        if (!sameName(proposal.author, m_workspace.catalog().user))
            continue;
        noteOutcome(proposal, closed[proposal.id]);
        closed.erase(proposal.id);
        m_own[proposal.id] = proposal.events.size();
    }
    for (const auto &[id, seen] : closed)
        readClosed(id, seen);
}

void ProposalNews::readClosed(ProposalId id, std::size_t seen)
{
    ++m_reads;
    whenDone(m_workspace.backend().call(request::ListProposals{.before = id + 1, .limit = 1}), this,
             [this, id, seen](const Result<std::vector<Proposal>> &found) {
                 if (!found)
                     m_own[id] = seen; // The next look tries again.
                 else if (!found->empty() && found->front().id == id)
                     noteOutcome(found->front(), seen);
                 --m_reads;
                 flush();
             });
}

/// Of the events after the first `seen`, the last outcome since the last revision.
void ProposalNews::noteOutcome(const Proposal &proposal, std::size_t seen)
{
    const std::vector<ProposalEvent> &events = proposal.events;
    for (std::size_t end = events.size(); end > seen && events[end - 1].verdict != Verdict::Revise; --end) {
        const ProposalEvent &event = events[end - 1];
        if (!isOutcome(event, proposal, end > 1 ? &events[end - 2] : nullptr))
            continue;
        QString text = fill(tr("Your proposal %1: %2."), proposal.id, describeEvent(event));
        if (event.verdict == Verdict::Approve && proposal.lacksApproval())
            text += u' ' + fill(tr("It still needs %1."), describeNeeds(proposal.missingApprovals));
        return m_coming.push_back({text, News::Subject::Proposal, proposal.id});
    }
}

void ProposalNews::flush()
{
    if (m_reads > 0 || m_coming.empty())
        return;
    const std::vector<News> all = std::exchange(m_coming, {});
    emit arrived(all.size() == 1 ? all.front() : summariseNews(all));
}

} // namespace leto
