#include "app/desktop/workspace/workspace.h"

// The part of Workspace that moves edits from drafts to a proposal, and back.
namespace leto {

Reply<Proposal> Workspace::propose(Change change, Consent accept)
{
    return settledAfter(m_backend->call(request::Propose{std::move(change), std::move(accept)}));
}

Reply<Proposal> Workspace::revise(ProposalId id, Change change, Consent accept)
{
    return settledAfter(m_backend->call(request::ReviseProposal{id, std::move(change), std::move(accept)}));
}

void Workspace::dropFromDrafts(const Change &change)
{
    const std::vector<DraftPtr> drafts = draftsOf(change);
    for (std::size_t i = 0; i < drafts.size(); ++i) {
        if (!drafts[i])
            continue;
        std::vector<std::string> keys;
        for (const Entry &entry : change.sets[i].entries) {
            if (sameItem(drafts[i]->table().find(entry.key()), entry.wanted))
                keys.push_back(entry.key());
        }
        drafts[i]->revert(std::move(keys));
    }
}

std::size_t Workspace::copyToDrafts(const Change &change)
{
    std::size_t leftOut = 0;
    for (const ItemChangeSet &set : change.sets) {
        const DraftPtr draft = obtainDraft(set.namespaceId, set.address);
        draft->finishEditing();
        std::unordered_map<std::string, ItemPtr> edited;
        for (const Entry &entry : draft->changeSet().entries)
            edited.emplace(entry.key(), entry.wanted);
        std::vector<bool> taken;
        for (const Entry &entry : set.entries) {
            const auto own = edited.find(entry.key());
            taken.push_back(own == edited.end());
            leftOut += own != edited.end() && !sameItem(own->second, entry.wanted) ? 1 : 0;
        }
        draft->take(tr("Copy a proposal"), selectEntries(set.entries, taken), change.origin);
    }
    return leftOut;
}

void Workspace::setRevising(std::optional<ProposalId> id)
{
    m_revising = id;
    emit catalogChanged();
}

void Workspace::dropSpentRevision()
{
    // Edits that are made after these were discarded must not replace the proposal.
    const Proposal *proposal = revising();
    if (proposal && std::ranges::none_of(openDrafts(), [proposal](const DraftPtr &draft) {
            return std::ranges::count(proposal->targets, draft->address(), &ProposalTarget::address) > 0;
        }))
        setRevising({});
}

const Proposal *Workspace::revising() const
{
    const auto found = std::ranges::find(m_catalog.proposals, m_revising.value_or(0), &Proposal::id);
    return found == m_catalog.proposals.end() ? nullptr : &*found;
}

} // namespace leto
