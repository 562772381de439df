#include "core/client/apollo/portal.h"
#include "core/importer/reconcile.h"
#include "core/importer/transfer.h"
#include "core/model/compose.h"
#include "core/model/digest.h"

namespace leto::importer {
namespace {

constexpr std::size_t RejectionsRemembered = 1000;

std::pair<std::string_view, std::string> offerKey(std::string_view mark, const Address &address)
{
    return {mark, folded(mark == ImportMark ? environmentOf(address) : address.toString())};
}

} // namespace

void Transfer::addOffers(Offers &offers, Task &task)
{
    const Incoming &incoming = *task.incoming;
    const bool waits = task.proposes && (!task.exists() || !task.entries.empty() || task.releasesEmpty());
    if (waits) {
        Offer &offer = offers[offerKey(ImportMark, incoming.address)];
        offer.sets.push_back(task.changeSet());
        offer.tasks.push_back(&task);
    }
    if (!incoming.unreleased)
        return;
    if (waits)
        return remark(task,
                      QObject::tr("Its unreleased edits come with the next import, once the proposal is released"));

    const std::vector<Entry> entries = reconcile({incoming.items}, task.state.items, *incoming.unreleased);
    Snapshot outcome = task.state.items;
    outcome.apply(entries);
    std::vector<std::string> left = portal::differingKeys(incoming.items, *incoming.unreleased);
    std::erase_if(
        left, [&](const std::string &key) { return portal::agree(outcome.find(key), incoming.unreleased->find(key)); });
    if (!left.empty())
        remark(task,
               fill(QObject::tr("Unreleased edits are left out where Leto has its own: %1"), portal::nameKeys(left)));
    if (!entries.empty())
        offers[offerKey(UnreleasedMark, incoming.address)] = {{editOf(task.state.info, entries)}, {&task}};
}

Result<> Transfer::findEarlierOffers(Offers &offers)
{
    for (const Proposal &proposal : m_catalog.proposals) {
        const auto isOurs = [&](const ProposalTarget &target) {
            return findTask(target.address) || offers.contains(offerKey(ImportMark, target.address));
        };
        if (std::ranges::none_of(proposal.targets, isOurs))
            continue;
        LETO_TRY(earlier, m_target.call(request::GetProposal{proposal.id}).takeResult());
        // One that has been revised in Leto has another id, and is its reviser's from then on.
        const std::string_view mark = earlier.change.id.starts_with(ImportMark) ? ImportMark : UnreleasedMark;
        // An export does not tell what is unreleased.
        if (!earlier.change.id.starts_with(mark) || (mark == UnreleasedMark && !m_isFromPortal))
            continue;
        Offer &offer = offers[offerKey(mark, proposal.targets.front().address)];
        if (offer.earlier)
            continue;
        // What this import does not cover stays in the proposal.
        for (const ItemChangeSet &set : earlier.change.sets) {
            if (const Task *task = findTask(set.address); !task || task->failed)
                offer.sets.push_back(set);
        }
        offer.earlier = std::move(earlier);
    }
    return {};
}

Result<> Transfer::deliver(const Offers::key_type &key, Offer &offer, const std::vector<Proposal> &rejected)
{
    ProposalId id = offer.earlier ? offer.earlier->proposal.id : 0;
    if (offer.sets.empty()) {
        if (!m_options.dryRun)
            LETO_CHECK(
                m_target
                    .call(request::ReviewProposal{id, Verdict::Withdraw,
                                                  toUtf8(QObject::tr("A later import has nothing left to propose"))})
                    .takeResult());
        return {};
    }
    std::ranges::sort(offer.sets, {}, [](const ItemChangeSet &set) { return folded(set.address.toString()); });
    const Address first = offer.sets.front().address;
    Change change = changeOf(key.first, key.first == ImportMark ? environmentOf(first) : first.toString(), offer.sets);
    const std::string print = offer.earlier || !rejected.empty() ? fingerprint(change) : std::string();
    if (const auto same = std::ranges::find(rejected, print, &Proposal::fingerprint);
        !offer.earlier && same != rejected.end())
        return fail(ErrorKind::Conflict, QObject::tr("Proposal %1 had the same content, and was rejected"), same->id);
    if (!m_options.dryRun && (!offer.earlier || offer.earlier->proposal.fingerprint != print)) {
        LETO_TRY(proposal,
                 (offer.earlier ? m_target.call(request::ReviseProposal{id, std::move(change)})
                                : m_target.call(request::Propose{std::move(change)}))
                     .takeResult());
        id = proposal.id;
    }
    for (const ItemChangeSet &set : offer.sets) {
        if (Task *task = findTask(set.address); task && !task->failed) {
            task->result.proposed = countEntries(set.entries);
            task->result.proposal = m_options.dryRun ? 0 : id;
        }
    }
    return {};
}

Result<> Transfer::propose()
{
    if (m_watch.isCancelled())
        return {};
    // The store has an id by now, even if this import has made it, and a fingerprint depends on that.
    LETO_TRY(catalog, m_target.catalog().takeResult());
    m_catalog = std::move(catalog);
    Offers offers;
    for (Task &task : m_tasks) {
        if (!task.failed)
            addOffers(offers, task);
    }
    LETO_CHECK(findEarlierOffers(offers));
    LETO_TRY(rejected,
             m_target.call(request::ListProposals{ProposalState::Rejected, {}, RejectionsRemembered}).takeResult());
    for (auto &[key, offer] : offers) {
        if (!m_watch.step(ImportStage::Writing, std::min(m_written, m_tasks.size()), m_tasks.size()))
            break;
        m_written += key.first == ImportMark ? offer.tasks.size() : 0;
        const Result<> delivered = deliver(key, offer, rejected);
        if (!delivered)
            LETO_CHECK(giveUp(key.first == ImportMark ? offer.tasks : std::vector<Task *>(), delivered.error()));
        if (!delivered && (key.first != ImportMark || offer.tasks.empty()))
            m_report.remarks.push_back(
                {offer.tasks.empty() ? key.second : offer.tasks.front()->incoming->address.toString(),
                 fill(QObject::tr("Its proposal is not up to date with Apollo: %1"), delivered.error().message), true});
    }
    return {};
}

} // namespace leto::importer
