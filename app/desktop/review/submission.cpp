#include "app/desktop/review/submission.h"

#include "app/desktop/workspace/rights.h"
#include "core/model/change/validate.h"

#include <ranges>

namespace leto {
namespace {

auto findingsOfKind(const std::vector<Finding> &findings, FindingKind kind)
{
    return findings | std::views::filter([kind](const Finding &finding) { return finding.kind == kind; });
}

bool isAmong(const Finding &finding, const std::vector<Finding> &findings)
{
    return std::ranges::any_of(findings, [&](const Finding &other) {
        return other.kind == finding.kind && other.address == finding.address && other.keys == finding.keys
            && other.names == finding.names;
    });
}

} // namespace

Submission::Submission(Workspace *workspace) : m_workspace(workspace), m_check(workspace)
{
    connect(&m_check, &LivePreview::arrived, this, &Submission::takePreview);
    if (workspace)
        connect(workspace, &Workspace::catalogChanged, this, &Submission::changed);
}

void Submission::setChange(std::vector<ProposalTarget> targets, std::function<Change()> change)
{
    m_targets = std::move(targets);
    if (m_state != State::Sending)
        m_state = State::Ready;
    m_check.setChange(m_targets.empty() ? nullptr : std::move(change));
    emit changed();
}

QStringList Submission::protectedEnvironments() const
{
    QStringList names;
    for (const ProposalTarget &target : m_targets) {
        const QString name = toQString(target.address.env);
        if (m_workspace && m_workspace->catalog().isProtected(target.address.env)
            && !names.contains(name, Qt::CaseInsensitive))
            names.append(name);
    }
    return names;
}

bool Submission::isAllGray() const
{
    return !m_targets.empty()
        && std::ranges::all_of(m_targets, [](const ProposalTarget &target) { return target.gray == GrayAction::Send; });
}

QString Submission::fitTitle(QString title) const
{
    const auto limit = static_cast<qsizetype>(m_workspace ? m_workspace->backend().capabilities().limits.title : 0);
    if (limit == 0 || title.size() <= limit)
        return title;
    return title.left(title[limit - 1].isLowSurrogate() ? limit - 2 : limit - 1) + u'…';
}

void Submission::setAccepted(FindingKind kind, bool accepted)
{
    if (accepted)
        m_accepted.insert(kind);
    else
        m_accepted.erase(kind);
    setState(isWaiting() ? State::Ready : m_state);
}

std::vector<Finding> Submission::findingsOf(const Preview &preview) const
{
    return preview.submitted ? std::vector<Finding>() : preview.findings;
}

void Submission::takePreview()
{
    const std::vector<Finding> before = std::exchange(m_findings, findingsOf(*m_check.preview()));
    std::erase_if(m_accepted, [&](FindingKind kind) {
        return !std::ranges::equal(findingsOfKind(before, kind), findingsOfKind(m_findings, kind));
    });
    emit changed();
    emit checked(*m_check.preview());
    if (m_state == State::AwaitingConsent && before != m_findings)
        setState(State::Ready);
    else if (m_state == State::Checking || m_state == State::AwaitingConfirmation)
        advance();
}

bool Submission::hasNoEffect() const
{
    const Preview *preview = m_check.preview();
    return preview && !preview->sets.empty() && preview->conflicts.empty()
        && std::ranges::all_of(preview->sets, &ItemChangeSet::isIdle);
}

Submission::Route Submission::usualRoute() const
{
    const bool proposes = m_workspace && m_workspace->backend().capabilities().has(Feature::Proposing)
        && (revisedProposal() || whyNot(Route::Submit) != whyUnreachable(*m_workspace));
    return proposes ? Route::Propose : Route::Submit;
}

QString Submission::whyNotRelease() const
{
    const auto sharing = std::ranges::find_if(m_targets, [](const ProposalTarget &target) {
        return target.action == NamespaceAction::MakePublic || target.action == NamespaceAction::MakePrivate;
    });
    return sharing == m_targets.end() ? leto::whyNot(*m_workspace, Role::Release, addressesOf(m_targets))
                                      : leto::whyNot(*m_workspace, Role::Admin, Scope{{sharing->address.app}});
}

QString Submission::whyNot(Route route) const
{
    if (!m_workspace)
        return tr("No store is open.");
    const std::vector<Address> addresses = addressesOf(m_targets);
    if (route == Route::Propose) {
        const QString missing = leto::whyNot(*m_workspace, Feature::Proposing);
        return missing.isEmpty() ? leto::whyNot(*m_workspace, Role::Modify, addresses) : missing;
    }
    if (QString denial = whyNotRelease(); !denial.isEmpty())
        return denial;
    const QString policy = hasNoEffect() ? QString() : whyNotSubmit(*m_workspace, addresses);
    if (route != Route::Emergency)
        return policy;
    return policy.isEmpty() ? tr("This needs no approval.") : leto::whyNot(*m_workspace, Role::Admin, addresses);
}

QString Submission::whyFrozen() const
{
    return hasNoEffect() ? QString() : leto::whyFrozen(m_workspace->catalog(), addressesOf(m_targets));
}

bool Submission::lacksApproval() const
{
    return !whyApprovalIsNeeded(m_workspace->catalog(), addressesOf(m_targets)).isEmpty();
}

bool Submission::canStart(Route route) const
{
    return m_state != State::Sending && !m_targets.empty() && whyNot(route).isEmpty() && m_workspace->hasCatalog();
}

bool Submission::isWaiting() const
{
    return m_state == State::Checking || m_state == State::AwaitingConsent || m_state == State::AwaitingConfirmation;
}

void Submission::start(std::optional<Route> route)
{
    if (m_state == State::OutcomeUnknown && route.value_or(m_attempt.route) == m_attempt.route)
        return sendAgain();
    if (!canStart(route.value_or(usualRoute())))
        return;
    m_chosen = route;
    m_confirmation.reset();
    m_seen = m_findings;
    if (m_check.error())
        m_check.refresh();
    advance();
}

void Submission::confirm(const std::string &reason)
{
    if (m_state != State::AwaitingConfirmation || (route() == Route::Emergency && reason.empty()))
        return;
    m_confirmation = route() == Route::Emergency ? reason : std::string();
    advance();
}

void Submission::cancel()
{
    if (isWaiting())
        setState(State::Ready);
}

QString Submission::obstacle() const
{
    if (QString reason = m_obstacle ? m_obstacle() : QString(); !reason.isEmpty())
        return reason;
    const Result<> fits = m_workspace->backend().capabilities().limits.checkTitle(m_title);
    const Result<> valid = fits ? validateLabel(tr("The title"), m_title) : fits;
    return valid ? whyNot(route()) : valid.error().message;
}

QString Submission::objectionOfPreview() const
{
    if (m_check.error())
        return m_check.error()->message;
    if (!findingsOfKind(m_findings, FindingKind::Unreleased).empty())
        return tr("Nothing was submitted, because it would release edits by others that are not ticked.");
    return {};
}

void Submission::advance()
{
    // Looking for an obstacle can bring in a newer change, which ends the wait for the old one.
    const State before = m_state;
    const QString hindrance = obstacle();
    if (m_state != before)
        return;
    if (!hindrance.isEmpty())
        return stop(hindrance);
    if (!m_check.isBusy()) {
        if (const QString reason = objectionOfPreview(); !reason.isEmpty())
            return stop(reason);
        if (std::ranges::any_of(m_findings, [this](const Finding &f) { return f.needsConsent && !isAccepted(f.kind); }))
            return setState(State::AwaitingConsent);
        if (m_findings != m_seen
            && !std::ranges::all_of(m_findings, [this](const Finding &finding) { return isAmong(finding, m_seen); }))
            return stop(tr("Nothing was sent yet. Read above what else this change does, and then send it again."));
    }
    // The question does not wait for the check, so that the user's next key finds it there.
    const bool asks = route() == Route::Emergency || (route() == Route::Submit && !protectedEnvironments().isEmpty());
    if (asks && !m_confirmation)
        return setState(State::AwaitingConfirmation);
    if (m_check.isBusy())
        return setState(State::Checking);

    const Proposal *revised = route() == Route::Propose ? revisedProposal() : nullptr;
    m_attempt = {route(), m_check.change(), m_confirmation.value_or(""), Consent::to(m_check.preview()->findings),
                 revised ? revised->id : 0};
    m_attempt.change.title = m_title.empty() && revised ? revised->title : m_title;
    m_attempt.change.description = m_description;
    // A server would suggest the same, but in English.
    if (m_attempt.change.title.empty())
        m_attempt.change.title = toUtf8(fitTitle(toQString(suggestTitle(m_attempt.change))));
    sendAgain();
}

void Submission::stop(const QString &reason)
{
    setState(State::Ready);
    emit stopped(reason);
}

void Submission::sendAgain()
{
    if (m_state == State::Sending)
        return;
    setState(State::Sending);
    send(m_attempt);
}

void Submission::send(const Attempt &attempt)
{
    if (attempt.route == Route::Propose)
        finish(m_workspace->propose(attempt.change, attempt.consent));
    else
        finish(m_workspace->submit(attempt.change, attempt.emergency, attempt.consent));
}

void Submission::finish(const Reply<Receipt> &reply)
{
    whenDone(reply, this, [this](Result<Receipt> receipt) {
        if (!receipt)
            return finishWith(receipt.error());
        std::erase_if(receipt->findings, [this](const Finding &finding) {
            return finding.kind != FindingKind::HiddenByGray && finding.kind != FindingKind::HiddenByOverride
                && isAmong(finding, m_seen);
        });
        setState(State::Done);
        emit released(*receipt);
    });
}

void Submission::finish(const Reply<Proposal> &reply)
{
    whenDone(reply, this, [this](const Result<Proposal> &proposal) {
        if (!proposal)
            return finishWith(proposal.error());
        setState(State::Done);
        emit proposed(*proposal);
    });
}

void Submission::finishWith(const Error &error)
{
    m_check.refresh();
    setState(error.kind == ErrorKind::OutcomeUnknown ? State::OutcomeUnknown : State::Ready);
    emit failed(error);
}

void Submission::setState(State state)
{
    m_state = state;
    emit changed();
}

} // namespace leto
