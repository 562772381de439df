#include "core/protocols/web/proposal_pages.h"

#include "core/formats/report/standings.h"
#include "core/protocols/web/browser.h"
#include "core/protocols/web/markup.h"
#include "core/service/access/account_handlers.h"
#include "core/service/handlers.h"
#include "core/service/proposals/proposals.h"

namespace leto::web {
namespace {

/// Checks an open proposal against the present releases, and notes beside its entries how each would fare.
QStringList warningsFor(Call &call, Change &change)
{
    QStringList warnings;
    for (const ItemChangeSet &set : change.sets) {
        if (const Freeze *freeze = findFreeze(call.access().freezes, set.address, call.now))
            warnings << describeFreeze(*freeze);
    }
    warnings.removeDuplicates();
    const Result<Preview> preview = service::handle(call, request::PreviewChange{change});
    if (const Result<> merges = preview ? refuseConflicts(*preview) : Failure(preview.error()); !merges)
        warnings << fill(QObject::tr("It cannot be released as it is: %1"), merges.error().message);
    if (!preview)
        return warnings;
    noteStandings(change, *preview);
    for (const Finding &finding : preview->findings)
        warnings << describeFinding(finding);
    return warnings;
}

ProposalView completeView(Call &call, ProposalId id, ProposalView view)
{
    view.user = call.user();
    Result<ProposedChange> proposed = service::handle(call, request::GetProposal{id});
    if (!proposed) {
        view.error = proposed.error();
        return view;
    }
    const Proposal &proposal = proposed->proposal;
    view.mayComment = service::requireOnAll(call, Role::Modify, proposal).has_value();
    view.mayReject = service::requireOnAll(call, Role::Release, proposal) && !sameName(proposal.author, call.user());
    if (proposal.state == ProposalState::Open)
        view.warnings = warningsFor(call, proposed->change);
    view.proposed = std::move(*proposed);
    return view;
}

} // namespace

std::vector<Endpoint> ProposalPages::endpoints()
{
    const auto idOf = [](const Routed &routed) { return parseProposalId(fieldOf(routed.parameters, "id")); };
    return {
        {"GET", "/proposals/{id}", Credential::Cookie, 0,
         [=, this](const Routed &routed) { show(routed, idOf(routed)); }},
        {"POST", "/proposals/{id}", Credential::Cookie, request::ReviewProposal::traits.bodyLimit,
         [=, this](const Routed &routed) { takeForm(routed, idOf(routed)); }},
        {"GET", "/sso/start", Credential::None, 0, [this](const Routed &routed) { m_signIn.beginSso(routed); }},
        {"GET", std::string(SignOnCallbackPath), Credential::None, 0,
         [this](const Routed &routed) { m_signIn.finishSso(routed); }},
    };
}

void ProposalPages::show(const Routed &routed, ProposalId id, const std::optional<Error> &error,
                         const std::string &comment)
{
    if (routed.caller.tokenHash.empty())
        return m_signIn.ask(routed, id, error);
    const ProposalView view{
        .formKey = formKeyFor(cookieOf(routed.request, Cookie::Session)), .error = error, .comment = comment};
    m_core.run(
        request::Lane::SlowRead, routed.caller,
        [id, view](Call &call) -> Result<http::Response> { return proposalPage(completeView(call, id, view)); },
        [this, routed, id](const Result<http::Response> &page) {
            if (page)
                routed.exchange->respond(*page);
            else if (page.error().kind == ErrorKind::Unauthenticated)
                m_signIn.ask(routed, id, page.error());
            else
                routed.exchange->respond(errorPage(page.error(), pathToProposal(id)));
        });
}

void ProposalPages::takeForm(const Routed &routed, ProposalId id)
{
    const wire::Parameters fields = wire::parseQuery(routed.request.body);
    const std::string action = fieldOf(fields, "action");
    const bool signsIn = action == "sign-in" || action == "use-token";
    if (!isOwnForm(routed.request, fields, signsIn ? Cookie::Form : Cookie::Session))
        return routed.exchange->respond(errorPage(
            {ErrorKind::Forbidden, QObject::tr("This form is from another site, or is out of date. Nothing was done")},
            pathToProposal(id)));
    if (action == "sign-in")
        return m_signIn.takePassword(routed, id, fields);
    if (action == "use-token")
        return WebSignIn::takeToken(routed, id, fieldOf(fields, "token"));
    if (action == "sign-out")
        return signOut(routed, id);
    const std::optional<Verdict> verdict = fromName<Verdict>(action);
    if (!verdict)
        return show(routed, id,
                    Error{ErrorKind::Invalid, QObject::tr("A review can comment, approve, reject or withdraw")});
    // Browsers send each line end as two characters.
    const std::string text =
        QByteArray::fromStdString(fieldOf(fields, "text")).replace("\r\n", "\n").trimmed().toStdString();
    review(routed, {id, *verdict, text, fieldOf(fields, "fingerprint")});
}

void ProposalPages::review(const Routed &routed, const request::ReviewProposal &request)
{
    m_core.run(
        request::Lane::Write, routed.caller, [request](Call &call) { return service::handle(call, request); },
        [this, routed, request](const Result<Proposal> &reviewed) {
            if (reviewed)
                return routed.exchange->respond(redirectTo(pathToProposal(request.id)));
            show(routed, request.id, reviewed.error(), request.text);
        });
}

void ProposalPages::signOut(const Routed &routed, ProposalId id)
{
    m_core.run(
        request::Lane::Write, routed.caller, [](Call &call) { return service::handle(call, request::SignOut{}); },
        [routed, id](const Result<> &ended) {
            if (!ended && ended.error().kind != ErrorKind::Unauthenticated)
                return routed.exchange->respond(errorPage(ended.error(), pathToProposal(id)));
            WebSignIn::takeToken(routed, id, {});
        });
}

} // namespace leto::web
