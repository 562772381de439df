#include "core/protocols/web/web_sign_in.h"

#include "core/identity/oidc/oidc_provider.h"
#include "core/protocols/web/browser.h"
#include "core/protocols/web/markup.h"
#include "core/service/access/credentials.h"

namespace leto::web {
namespace {

std::string stateForPage(ProposalId id, std::string_view verifier)
{
    return "page." + std::to_string(id) + '.' + formKeyFor(verifier);
}

http::Response withSession(const Caller &caller, ProposalId id, std::string_view token)
{
    http::Response response = redirectTo(pathToProposal(id));
    setCookie(response, caller, Cookie::Session, token);
    return response;
}

/// The code is of no use without the verifier, which only that window has.
http::Response passToWindow(std::uint16_t port, const wire::Parameters &query)
{
    FormFields fields;
    for (const char *name : {"state", "code", "error", "error_description"}) {
        if (const std::string value = fieldOf(query, name); !value.empty())
            fields.emplace_back(name, toQString(value));
    }
    return redirectTo("http://127.0.0.1:" + std::to_string(port) + "/?" + encodeForm(fields).toStdString());
}

} // namespace

ProposalId parseProposalId(std::string_view text)
{
    return std::max<ProposalId>(0, toQString(text).toLongLong());
}

std::string pathToProposal(ProposalId id)
{
    return proposalLink("..", id);
}

void WebSignIn::ask(const Routed &routed, ProposalId id, const std::optional<Error> &error, const std::string &user,
                    bool asksNewPassword) const
{
    // A second tab must not void the form in the first.
    const std::string known = cookieOf(routed.request, Cookie::Form);
    const std::string cookie = known.empty() ? newTokenSecret() : known;
    http::Response response =
        signInPage({formKeyFor(cookie), m_signOn.methods(), m_publicUrl + "/sso/start?proposal=" + std::to_string(id),
                    error, user, asksNewPassword});
    setCookie(response, routed.caller, Cookie::Form, cookie);
    if (!routed.caller.tokenHash.empty() && error && error->kind == ErrorKind::Unauthenticated)
        setCookie(response, routed.caller, Cookie::Session, {});
    routed.exchange->respond(std::move(response));
}

void WebSignIn::takePassword(const Routed &routed, ProposalId id, const wire::Parameters &fields)
{
    const request::SignIn request{toUtf8(toQString(fieldOf(fields, "user")).trimmed()), fieldOf(fields, "password"),
                                  fieldOf(fields, "new")};
    if (request.newPassword != fieldOf(fields, "again"))
        return ask(routed, id, Error{ErrorKind::Invalid, QObject::tr("The two passwords differ")}, request.user, true);
    m_signOn.handle(routed.caller, request,
                    [this, routed, id, user = request.user,
                     replaces = !request.newPassword.empty()](const Result<IssuedToken> &token) {
                        if (token)
                            return routed.exchange->respond(withSession(routed.caller, id, token->secret));
                        ask(routed, id, token.error(), user, replaces || token.error().kind == ErrorKind::Forbidden);
                    });
}

void WebSignIn::takeToken(const Routed &routed, ProposalId id, std::string_view token)
{
    constexpr qsizetype LongestToken = 1024;
    routed.exchange->respond(withSession(routed.caller, id, toUtf8(toQString(token).trimmed().left(LongestToken))));
}

void WebSignIn::beginSso(const Routed &routed)
{
    const ProposalId id = parseProposalId(fieldOf(wire::parseQuery(routed.request.query()), "proposal"));
    const std::string verifier = newTokenSecret();
    m_signOn.beginCodeFlow(routed.caller, challengeOf(verifier), stateForPage(id, verifier),
                           [routed, id, verifier](const Result<BrowserSignIn> &begun) {
                               if (!begun)
                                   return routed.exchange->respond(errorPage(begun.error(), pathToProposal(id)));
                               http::Response response = redirectTo(begun->url);
                               setCookie(response, routed.caller, Cookie::Verifier, verifier);
                               routed.exchange->respond(std::move(response));
                           });
}

void WebSignIn::finishSso(const Routed &routed)
{
    const wire::Parameters query = wire::parseQuery(routed.request.query());
    const std::string state = fieldOf(query, "state");
    if (const std::optional<std::uint16_t> port = SignOn::windowPortIn(state))
        return routed.exchange->respond(passToWindow(*port, query));

    const ProposalId id = parseProposalId(toUtf8(toQString(state).section(u'.', 1, 1)));
    const std::string verifier = cookieOf(routed.request, Cookie::Verifier);
    const auto conclude = [routed, id](const Result<IssuedToken> &token) {
        http::Response response =
            token ? withSession(routed.caller, id, token->secret) : errorPage(token.error(), pathToProposal(id));
        setCookie(response, routed.caller, Cookie::Verifier, {});
        routed.exchange->respond(std::move(response));
    };
    if (verifier.empty() || state != stateForPage(id, verifier))
        return conclude(
            fail(ErrorKind::Forbidden, QObject::tr("This sign-in was not begun in this browser, or took too long")));
    if (const std::string error = fieldOf(query, "error"); !error.empty())
        return conclude(fail(ErrorKind::Unauthenticated, QObject::tr("The identity provider refused: %1"), error));
    m_signOn.handle(routed.caller, request::FinishBrowserSignIn{fieldOf(query, "code"), verifier}, conclude);
}

} // namespace leto::web
