#include "core/service/proposals/same_change.h"

#include "core/model/change/digest.h"
#include "core/model/items/secret_text.h"
#include "core/service/proposals/proposals.h"
#include "core/service/secrets/secret_sources.h"
#include "core/store/tables/proposal_tables.h"

namespace leto::service {
namespace {

bool isSameSecret(const Call &call, const Item &a, const Item &b)
{
    if (!a.isSecret() || !b.isSecret() || a.value.isUnmarking() != b.value.isUnmarking() || wasPlain(a) != wasPlain(b))
        return false;
    const Result<OpenedSecret> first = openSecret(call.ledger, a);
    const Result<OpenedSecret> second = openSecret(call.ledger, b);
    return first && second && first->source.mayReveal(call) && second->source.mayReveal(call)
        && first->value == second->value;
}

/// Whether the change has the proposal's fingerprint once its secrets are sealed as the proposal's are.
Result<bool> differsOnlyInSealing(Call &call, const Change &sent, const Proposal &proposal)
{
    LETO_TRY(proposed, loadProposedChange(call, proposal));
    // Sealing repeats under the same id.
    Change again = sent;
    again.id = proposed.id;
    LETO_TRY(sealed, withSecretsKept(call, again));
    Change &change = sealed ? *sealed : again;
    for (std::size_t i = 0; i < change.sets.size(); ++i) {
        std::vector<Entry> &entries = change.sets[i].entries;
        const std::vector<Entry> &theirs = proposed.sets.at(i).entries;
        if (entries.size() != theirs.size())
            return false;
        for (std::size_t k = 0; k < entries.size(); ++k) {
            for (const auto side : {&Entry::base, &Entry::wanted}) {
                ItemPtr &item = entries[k].*side;
                if (const ItemPtr &other = theirs[k].*side; item && other && isSameSecret(call, *item, *other))
                    item = withValue(*item, other->value);
            }
        }
    }
    return fingerprint(change) == proposal.fingerprint;
}

} // namespace

Result<std::optional<Proposal>> findProposalWithContent(Call &call, const SealingStage &sealing)
{
    const Change &change = sealing.change();
    LETO_TRY(open, call.ledger.recent<store::OpenProposals>());
    std::optional<Proposal> found;
    std::string print;
    for (const store::OpenProposals::Outline &outline : open->all) {
        if (!std::ranges::equal(outline.addresses, change.sets, {}, {}, &ItemChangeSet::address))
            continue;
        if (print.empty())
            print = fingerprint(change);
        if (outline.fingerprint != print && !sealing.hasSecrets())
            continue;
        Result<Proposal> proposal = findProposal(call, outline.id);
        if (!proposal || proposal->state != ProposalState::Open
            || (proposal->fingerprint != print
                && !differsOnlyInSealing(call, sealing.sent(), *proposal).value_or(false)))
            continue;
        if (!found || (proposal->isApproved() && !found->isApproved()))
            found = std::move(*proposal);
    }
    return found;
}

} // namespace leto::service
