#include "core/importer/proposer.h"

#include "core/client/apollo/portal.h"
#include "core/importer/reconcile.h"
#include "core/model/change/compose.h"
#include "core/model/change/digest.h"

namespace leto::importer {
namespace {

std::pair<std::string_view, std::string> proposalKey(std::string_view mark, const Address &address)
{
    return {mark, folded(mark == ImportMark ? environmentOf(address) : address.toString())};
}

} // namespace

Result<std::vector<Proposal>> listRejected(Backend &target)
{
    constexpr std::size_t Remembered = 1000;
    return target.call(request::ListProposals{ProposalState::Rejected, {}, Remembered}).takeResult();
}

void Proposer::add(Task &task)
{
    const Incoming &incoming = *task.incoming;
    const bool waits = task.proposes && (!task.exists() || !task.entries.empty() || task.releasesEmpty());
    if (waits) {
        Wanted &wanted = m_wanted[proposalKey(ImportMark, incoming.address)];
        wanted.sets.push_back(task.changeSet());
        wanted.tasks.push_back(&task);
    }
    if (!incoming.unreleased)
        return;
    if (waits)
        return m_state.remark(
            task, QObject::tr("Its unreleased edits come with the next import, once the proposal is released"));

    const std::vector<Entry> entries = reconcile({incoming.items}, task.state, *incoming.unreleased);
    Snapshot outcome = task.state.items;
    outcome.apply(entries);
    std::vector<std::string> left = portal::differingKeys(incoming.items, *incoming.unreleased);
    std::erase_if(
        left, [&](const std::string &key) { return portal::agree(outcome.find(key), incoming.unreleased->find(key)); });
    if (!left.empty())
        m_state.remark(
            task,
            fill(QObject::tr("Unreleased edits are left out where Leto has its own: %1"), portal::nameKeys(left)));
    if (!entries.empty())
        m_wanted[proposalKey(UnreleasedMark, incoming.address)] = {{editOf(task.state.info, entries)}, {&task}};
}

Result<> Proposer::findEarlier()
{
    for (const Proposal &proposal : m_state.catalog.proposals) {
        const auto isOurs = [&](const ProposalTarget &target) {
            return m_state.findTask(target.address) || m_wanted.contains(proposalKey(ImportMark, target.address));
        };
        if (std::ranges::none_of(proposal.targets, isOurs))
            continue;
        LETO_TRY(earlier, m_state.target.call(request::GetProposal{proposal.id}).takeResult());
        // One that has been revised in Leto has another id, and is its reviser's from then on.
        const std::string_view mark = earlier.change.id.starts_with(ImportMark) ? ImportMark : UnreleasedMark;
        // An export does not tell what is unreleased.
        if (!earlier.change.id.starts_with(mark) || (mark == UnreleasedMark && !m_state.isFromPortal))
            continue;
        Wanted &wanted = m_wanted[proposalKey(mark, proposal.targets.front().address)];
        if (wanted.earlier)
            continue;
        // What this import does not cover stays in the proposal.
        for (const ItemChangeSet &set : earlier.change.sets) {
            if (const Task *task = m_state.findTask(set.address); !task || task->failed)
                wanted.sets.push_back(set);
        }
        wanted.earlier = std::move(earlier);
    }
    return {};
}

Result<> Proposer::send(const Key &key, Wanted &wanted, const std::vector<Proposal> &rejected)
{
    ProposalId id = wanted.earlier ? wanted.earlier->proposal.id : 0;
    if (wanted.sets.empty()) {
        if (!m_state.options.dryRun)
            LETO_CHECK(
                m_state.target
                    .call(request::ReviewProposal{id, Verdict::Withdraw,
                                                  toUtf8(QObject::tr("A later import has nothing left to propose"))})
                    .takeResult());
        return {};
    }
    std::ranges::sort(wanted.sets, {}, [](const ItemChangeSet &set) { return folded(set.address.toString()); });
    const Address first = wanted.sets.front().address;
    Change change =
        m_state.changeOf(key.first, key.first == ImportMark ? environmentOf(first) : first.toString(), wanted.sets);
    const std::string print = wanted.earlier || !rejected.empty() ? fingerprint(change) : std::string();
    if (const auto same = std::ranges::find(rejected, print, &Proposal::fingerprint);
        !wanted.earlier && same != rejected.end())
        return fail(ErrorKind::Conflict, QObject::tr("Proposal %1 had the same content, and was rejected"), same->id);
    if (!m_state.options.dryRun && (!wanted.earlier || wanted.earlier->proposal.fingerprint != print)) {
        LETO_TRY(proposal,
                 (wanted.earlier
                      ? m_state.target.call(request::ReviseProposal{id, std::move(change), Consent::automatic()})
                      : m_state.target.call(request::Propose{std::move(change), Consent::automatic()}))
                     .takeResult());
        id = proposal.id;
        m_state.addFindings(proposal.findings);
    }
    for (const ItemChangeSet &set : wanted.sets) {
        if (Task *task = m_state.findTask(set.address); task && !task->failed) {
            task->result.proposed = countEntries(set.entries);
            task->result.proposal = m_state.options.dryRun ? 0 : id;
        }
    }
    return {};
}

Result<> Proposer::run()
{
    if (m_state.watch.isCancelled())
        return {};
    // The store has an id by now, even if this import has made it, and a fingerprint depends on that.
    LETO_CHECK(m_state.readCatalog());
    for (Task &task : m_state.tasks) {
        if (!task.failed)
            add(task);
    }
    LETO_CHECK(findEarlier());
    LETO_TRY(rejected, listRejected(m_state.target));
    for (auto &[key, wanted] : m_wanted) {
        if (!m_state.countWritten(key.first == ImportMark ? wanted.tasks.size() : 0))
            break;
        const Result<> sent = send(key, wanted, rejected);
        if (!sent)
            LETO_CHECK(m_state.giveUp(key.first == ImportMark ? wanted.tasks : std::vector<Task *>(), sent.error()));
        if (!sent && (key.first != ImportMark || wanted.tasks.empty()))
            m_state.report.remarks.push_back(
                {wanted.tasks.empty() ? key.second : wanted.tasks.front()->incoming->address.toString(),
                 fill(QObject::tr("Its proposal is not up to date with Apollo: %1"), sent.error().message), true});
    }
    return {};
}

} // namespace leto::importer
