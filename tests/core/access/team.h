#pragma once

#include "tests/core/guard/stage.h"

/// Short ways to act as the members of a team.
namespace leto::test {

using Names = std::vector<std::string>;

inline Result<Proposal> approve(Backend &backend, const Proposal &proposal)
{
    return ask(backend, request::ReviewProposal{proposal.id, Verdict::Approve, {}, proposal.fingerprint});
}

inline Result<Receipt> ship(Backend &backend, const Proposal &proposal, const std::string &emergency = {})
{
    return ask(backend, request::ReleaseProposal{proposal.id, proposal.fingerprint, emergency});
}

inline Result<Proposal> scheduleIn(Backend &backend, const Proposal &proposal, std::chrono::hours delay)
{
    return ask(backend, request::ScheduleProposal{proposal.id, proposal.fingerprint, currentTime() + delay});
}

/// With consent to whatever it finds.
inline Result<Proposal> propose(Backend &backend, const Change &change)
{
    return ask(backend, request::Propose{change, Consent::automatic()});
}

inline Result<Receipt> submit(Backend &backend, const Change &change, const std::string &emergency = {})
{
    return ask(backend, request::Submit{change, emergency, Consent::automatic()});
}

inline Proposal proposalOf(Backend &backend, ProposalId id)
{
    return must(ask(backend, request::GetProposal{id})).proposal;
}

inline void addGroup(Backend &admin, const std::string &name, const Names &members)
{
    must(ask(admin, request::AddGroup{name}));
    must(ask(admin, request::ChangeMembers{name, members}));
}

/// The change of one key, from what is released now. A null `wanted` deletes it.
inline Change changeOfKey(Backend &backend, std::string_view address, const std::string &key, ItemPtr wanted)
{
    const NamespaceState state = stateOf(backend, address);
    return makeChange(catalogOf(backend), {editOf(state.info, {{state.items.find(key), std::move(wanted)}})});
}

} // namespace leto::test
