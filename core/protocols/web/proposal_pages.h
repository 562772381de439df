#pragma once

#include "core/protocols/web/web_sign_in.h"

namespace leto::web {

/// A proposal's page, for approvers who lack the window. It makes the same calls to the service. Thread-safe.
class ProposalPages {
public:
    ProposalPages(Core &core, SignOn &signOn, const std::string &publicUrl) : m_core(core), m_signIn(signOn, publicUrl)
    {
    }

    std::vector<Endpoint> endpoints();

private:
    /// With what went wrong in the review that was just sent, and its comment.
    void show(const Routed &routed, ProposalId id, const std::optional<Error> &error = {},
              const std::string &comment = {});
    void takeForm(const Routed &routed, ProposalId id);
    void review(const Routed &routed, const request::ReviewProposal &request);
    void signOut(const Routed &routed, ProposalId id);

    Core &m_core;
    WebSignIn m_signIn;
};

} // namespace leto::web
