#pragma once

#include "core/identity/sign_on.h"
#include "core/protocols/router.h"

namespace leto::web {

/// Gets a browser its session, and passes the identity provider's answer on to a window that waits for it.
class WebSignIn {
public:
    /// `publicUrl` is where the provider sends browsers back to. It is read only once requests come.
    WebSignIn(SignOn &signOn, const std::string &publicUrl) : m_signOn(signOn), m_publicUrl(publicUrl) {}

    /// Answers a request for a proposal's page with the form.
    void ask(const Routed &routed, ProposalId id, const std::optional<Error> &error = {}, const std::string &user = {},
             bool asksNewPassword = false) const;
    void takePassword(const Routed &routed, ProposalId id, const wire::Parameters &fields);
    static void takeToken(const Routed &routed, ProposalId id, std::string_view token);

    void beginSso(const Routed &routed);
    void finishSso(const Routed &routed);

private:
    SignOn &m_signOn;
    const std::string &m_publicUrl;
};

/// 0 if the text is no id.
ProposalId parseProposalId(std::string_view text);
/// From any of the pages, which all lie one folder below the root, wherever a proxy has put that.
std::string pathToProposal(ProposalId id);

} // namespace leto::web
