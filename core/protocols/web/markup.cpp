#include "core/protocols/web/markup.h"

#include "core/formats/report/html.h"
#include "core/formats/report/report.h"
#include "core/model/limits.h"
#include "core/protocols/web/browser.h"
#include "core/wire/encode.h"

namespace leto::web {
namespace {

struct Html {
    std::string markup;
};

QString asMarkup(const Html &html)
{
    return toQString(html.markup);
}

QString asMarkup(std::string_view text)
{
    return toQString(escapeHtml(text));
}

QString asMarkup(const QString &text)
{
    return asMarkup(toUtf8(text));
}

/// Fills %1, %2... of markup with text. Only what is wrapped in Html goes in as it is.
template<typename... Arguments>
std::string html(const char *pattern, const Arguments &...arguments)
{
    return toUtf8(fill(QString::fromLatin1(pattern), asMarkup(arguments)...));
}

int statusOf(const std::optional<Error> &error)
{
    // With 401, a browser would expect a scheme of its own to sign in with.
    return !error ? 200 : error->kind == ErrorKind::Unauthenticated ? 403 : wire::httpStatusOf(error->kind);
}

std::string noticeOf(const std::optional<Error> &error)
{
    return error ? html(R"(<p class="notice delete" role="alert">%1</p>)", error->message) : std::string();
}

std::string formOf(std::string_view key, const std::string &content)
{
    return html(R"(<form method="post"><input type="hidden" name="key" value="%1">)", key) + content + "</form>\n";
}

std::string buttonOf(std::string_view action, const QString &text, bool isMain = false)
{
    return html(R"(<button name="action" value="%1" class="%2">%3</button>)", action,
                std::string_view(isMain ? "main" : ""), text);
}

std::string passwordField(const QString &label, std::string_view name, std::string_view completion)
{
    return html(R"(<label>%1<input type="password" name="%2" autocomplete="%3" required></label>)", label, name,
                completion);
}

QString describeState(const Proposal &proposal)
{
    if (proposal.state != ProposalState::Open)
        return toQString(nameOf(proposal.state));
    if (proposal.lacksApproval())
        return fill(QObject::tr("needs %1"), describeNeeds(proposal.missingApprovals));
    return proposal.isApproved() ? QObject::tr("approved, and not released yet") : QObject::tr("open");
}

std::vector<ReportFact> factsOfProposal(const Proposal &proposal)
{
    std::vector<ReportFact> facts;
    const auto add = [&facts](const QString &name, const QString &value) {
        facts.emplace_back(toUtf8(name), toUtf8(value));
    };
    add(QObject::tr("Proposed"), toLocalString(proposal.created));
    add(QObject::tr("State"), describeState(proposal));
    QStringList approvers;
    for (const std::string &approver : proposal.approvers)
        approvers << toQString(approver);
    if (!approvers.isEmpty())
        add(QObject::tr("Approved by"), approvers.join(u", "));
    if (const std::optional<Schedule> &schedule = proposal.schedule)
        add(schedule->held.empty() ? QObject::tr("Scheduled") : QObject::tr("Held"),
            schedule->held.empty() ? toLocalString(schedule->time) : toQString(schedule->held));
    return facts;
}

std::string discussionOf(const Proposal &proposal)
{
    const std::array deeds{QObject::tr("commented"),    QObject::tr("approved"),       QObject::tr("rejected"),
                           QObject::tr("withdrew it"),  QObject::tr("revised it"),     QObject::tr("released it"),
                           QObject::tr("scheduled it"), QObject::tr("unscheduled it"), QObject::tr("had it held")};
    static_assert(std::tuple_size_v<decltype(deeds)> == EnumNames<Verdict>::values.size());
    std::string out = proposal.events.empty() ? std::string() : html("<h2>%1</h2>\n", QObject::tr("Discussion"));
    for (const ProposalEvent &event : proposal.events)
        out += html(
            R"(<div class="event"><strong>%1</strong> %2 <span class="quiet">%3</span><div class="prose">%4</div></div>)",
            event.author, deeds.at(static_cast<std::size_t>(event.verdict)), toLocalString(event.time), event.text);
    return out;
}

/// Why an open proposal has no button to approve it.
QString whyNoApproval(const ProposalView &view, const Proposal &proposal)
{
    if (sameName(view.user, proposal.author))
        return QObject::tr("Another person must approve your proposal.");
    if (std::ranges::count(proposal.approvers, view.user) > 0)
        return QObject::tr("You have approved it.");
    if (!view.mayReject)
        return QObject::tr("Approving takes the role release on all of its namespaces.");
    return proposal.lacksApproval() ? QObject::tr("The approval that it needs is not yours to give.") : QString();
}

std::string reviewFormOf(const ProposalView &view, const Proposal &proposal)
{
    const bool isOpen = proposal.state == ProposalState::Open;
    const bool mayApprove = proposal.yourApproval != ApprovalEffect::None;
    const std::string why =
        isOpen && !mayApprove ? html(R"(<p class="quiet">%1</p>)", whyNoApproval(view, proposal)) : std::string();
    if (!view.mayComment)
        return why;
    return formOf(
               view.formKey,
               html(
                   R"(<input type="hidden" name="fingerprint" value="%1"><label>%2<textarea name="text" rows="3" maxlength="%3">%4</textarea></label>)",
                   proposal.fingerprint, QObject::tr("Your comment"), std::to_string(limits::RemarkCharacters),
                   view.comment)
                   + R"(<div class="buttons">)" + (mayApprove ? buttonOf("approve", QObject::tr("Approve"), true) : "")
                   + (isOpen && view.mayReject ? buttonOf("reject", QObject::tr("Reject")) : "")
                   + buttonOf("comment", QObject::tr("Comment")) + "</div>")
        + why;
}

} // namespace

http::Response signInPage(const SignInView &view)
{
    std::string body = html("<h1>%1</h1>", QObject::tr("Sign in to Leto")) + noticeOf(view.error);
    if (view.methods.sso)
        body += html(R"(<p><a class="button main" href="%1">%2</a></p>)", view.ssoUrl, QObject::tr("Sign in with SSO"));
    std::string fields =
        html(
            R"(<label>%1<input name="user" value="%2" autocomplete="username" autocapitalize="none" required></label>)",
            QObject::tr("User name"), view.user)
        + passwordField(QObject::tr("Password"), "password", "current-password");
    if (view.asksNewPassword)
        fields += passwordField(QObject::tr("New password"), "new", "new-password")
            + passwordField(QObject::tr("New password again"), "again", "new-password");
    const std::string byPassword =
        formOf(view.formKey, fields + buttonOf("sign-in", QObject::tr("Sign in"), !view.methods.sso));
    const auto foldedAway = [](const QString &summary, const std::string &content) {
        return html("<details><summary>%1</summary>%2</details>", summary, Html{content});
    };
    body += view.methods.sso && view.user.empty() ? foldedAway(QObject::tr("Use a password"), byPassword) : byPassword;
    body += foldedAway(
        QObject::tr("Use a token"),
        formOf(view.formKey,
               passwordField(QObject::tr("Token"), "token", "off") + buttonOf("use-token", QObject::tr("Sign in"))));
    return pageResponse(statusOf(view.error), toUtf8(QObject::tr("Sign in to Leto")),
                        R"(<main class="narrow">)" + body + "</main>\n");
}

http::Response proposalPage(const ProposalView &view)
{
    const Proposal *proposal = view.proposed ? &view.proposed->proposal : nullptr;
    const QString name = proposal ? fill(QObject::tr("Proposal %1"), proposal->id) : QStringLiteral("Leto");
    std::string body = html(R"(<header><span><strong>%1</strong><br><span class="quiet">%2</span></span>)", name,
                            fill(QObject::tr("Signed in as %1"), view.user));
    if (proposal)
        body += html(R"(<a class="button" href="leto://open?proposal=%1">%2</a>)",
                     QByteArray::fromStdString(proposal->link).toPercentEncoding().toStdString(),
                     QObject::tr("Open in Leto"));
    body += formOf(view.formKey, buttonOf("sign-out", QObject::tr("Sign out"))) + "</header>\n<main>"
        + noticeOf(view.error);
    if (proposal) {
        for (const QString &warning : view.warnings)
            body += html(R"(<p class="notice update">%1</p>)", warning);
        body += htmlReportBody(view.proposed->change, factsOfProposal(*proposal)) + discussionOf(*proposal)
            + reviewFormOf(view, *proposal);
    }
    return pageResponse(statusOf(view.error), toUtf8(name) + (proposal ? ": " + proposal->title : ""),
                        body + "</main>\n");
}

http::Response errorPage(const Error &error, const std::string &retryUrl)
{
    const std::string retry = retryUrl.empty()
        ? std::string()
        : html(R"(<p><a class="button" href="%1">%2</a></p>)", retryUrl, QObject::tr("Start again"));
    return pageResponse(statusOf(error), "Leto",
                        R"(<main class="narrow"><h1>Leto</h1>)" + noticeOf(error) + retry + "</main>\n");
}

} // namespace leto::web
