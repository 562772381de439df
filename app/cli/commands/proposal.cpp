#include "app/cli/change_printer.h"
#include "app/cli/finding_printer.h"
#include "app/cli/listing.h"
#include "app/cli/unattended.h"
#include "app/cli/waiting.h"
#include "app/cli/writing.h"
#include "core/model/change/digest.h"
#include "core/model/requests/schedule_requests.h"
#include "core/model/time_text.h"

namespace leto::cli {
namespace {

QString describeApproval(const Proposal &proposal)
{
    if (proposal.state != ProposalState::Open)
        return toQString(nameOf(proposal.state));
    const QString needs = fill(QObject::tr("needs %1"), describeNeeds(proposal.missingApprovals));
    if (proposal.approvers.empty())
        return proposal.lacksApproval() ? needs : QObject::tr("open");
    const QString approved = fill(QObject::tr("approved by %1"), label(proposal.approvers));
    return proposal.lacksApproval() ? fill(QStringLiteral("%1; %2"), approved, needs) : approved;
}

QString describeProgress(const Proposal &proposal)
{
    const std::optional<Schedule> &schedule = proposal.schedule;
    if (!schedule || proposal.state != ProposalState::Open)
        return describeApproval(proposal);
    return fill(schedule->held.empty() ? QObject::tr("%1, scheduled for %2") : QObject::tr("%1, held at %2"),
                describeApproval(proposal), label(schedule->time));
}

QString describeTarget(const ProposalTarget &target)
{
    const std::string address = target.address.toShortString();
    if (target.action == NamespaceAction::MakePublic || target.action == NamespaceAction::MakePrivate)
        return fill(QStringLiteral("%1 (%2)"), address, nameOf(target.action));
    if (!target.gray || target.gray == GrayAction::Trim)
        return printable(address);
    return fill(target.gray == GrayAction::Send ? QObject::tr("%1 (gray)") : QObject::tr("%1 (ends gray)"), address);
}

class ProposalListCommand : public Command {
public:
    QString summary() const override { return QObject::tr("List open proposals, newest first"); }

    void define(Syntax &syntax) override
    {
        syntax.flag("--all", m_all, QObject::tr("Also those that were released, rejected or withdrawn"));
    }

    Result<Status> run(Session &session) override
    {
        LETO_TRY(proposals,
                 session.call(
                     request::ListProposals{m_all ? std::nullopt : std::optional(ProposalState::Open), {}, INT32_MAX}));
        return printListing(session, proposals,
                            {QObject::tr("Id"), QObject::tr("Time"), QObject::tr("Author"), QObject::tr("State"),
                             QObject::tr("Namespace"), QObject::tr("Title")},
                            QObject::tr("There is no proposal to review."), cellsOf);
    }

private:
    static Table::Cells cellsOf(const Proposal &proposal)
    {
        const QString first = describeTarget(proposal.targets.at(0));
        return {std::to_string(proposal.id),
                label(proposal.created),
                label(proposal.author),
                toUtf8(describeProgress(proposal)),
                proposal.targets.size() == 1
                    ? toUtf8(first)
                    : toUtf8(fill(QObject::tr("%1 and %2 more"), first, proposal.targets.size() - 1)),
                label(proposal.title)};
    }

    bool m_all = false;
};

class ProposalCommand : public Command {
public:
    void define(Syntax &syntax) override { syntax.argument("ID", m_id, QObject::tr("The proposal")); }

protected:
    Result<Status> review(Session &session, Verdict verdict, const std::string &text,
                          const std::string &fingerprint = {}) const
    {
        LETO_TRY(proposal, session.call(request::ReviewProposal{m_id, verdict, text, fingerprint}));
        session.printDone(fill(QObject::tr("Proposal %1: %2"), m_id, describeProgress(proposal)),
                          verdict == Verdict::Approve ? proposal.findings : std::vector<Finding>());
        return Status::Done;
    }

    ProposalId m_id = 0;
};

class ProposalShowCommand : public ProposalCommand {
public:
    QString summary() const override { return QObject::tr("Print a proposal's diff and discussion"); }

    Result<Status> run(Session &session) override
    {
        LETO_TRY(proposed, session.call(request::GetProposal{m_id}));
        const auto &[proposal, change] = proposed;
        std::optional<Preview> preview;
        if (proposal.state == ProposalState::Open) {
            Result<Preview> checked = session.call(request::PreviewChange{change});
            if (checked)
                preview = std::move(*checked);
            else
                session.notice(fill(QObject::tr("It cannot be released as it is: %1"), checked.error().message));
        }
        const std::vector<Finding> &findings = preview ? preview->findings : proposal.findings;
        if (session.options.json) {
            JsonWriter json = session.beginJson();
            wire::encode(json.beginObject().key("proposal"), proposal);
            writeChangeMembers(json, change, preview ? &*preview : nullptr);
            writeFindings(json, findings);
            session.print(json.endObject());
            return Status::Done;
        }
        session.out.line(fill(QObject::tr("Proposal %1: %2"), proposal.id, describeProgress(proposal)));
        if (const std::optional<Schedule> &schedule = proposal.schedule; schedule && !schedule->held.empty())
            session.out.line(fill(QObject::tr("It was not released at its time: %1"), schedule->held));
        else if (schedule)
            session.out.line(fill(QObject::tr("It will be released with the rights of %1"), schedule->releaser));
        if (!proposal.link.empty())
            session.out.line(label(proposal.link));
        printChangeHeading(session.out, change);
        printChange(session.out, change, preview ? &*preview : nullptr);
        session.notice(findings);
        Table events;
        for (const ProposalEvent &event : proposal.events)
            events.add({label(event.time), label(event.author), std::string(nameOf(event.verdict)), label(event.text)});
        events.print(session.out);
        return Status::Done;
    }
};

/// Stands behind a proposal's content, so it makes sure that this is the content that was read.
class ProposalEndorseCommand : public ProposalCommand {
public:
    void define(Syntax &syntax) override
    {
        ProposalCommand::define(syntax);
        syntax.option("--fingerprint", "DIGITS", m_fingerprint,
                      QObject::tr("Go ahead only if it has this fingerprint, as \"proposal show\" printed it"));
        syntax.flag("-y,--yes", m_yes, QObject::tr("Do not ask for confirmation"));
    }

protected:
    Output *terminalOf(Session &session) const { return m_yes ? nullptr : session.dialogue(); }

    /// The whole fingerprint, or nothing if the user declines.
    Result<std::optional<std::string>> settleContent(Session &session, const QString &question, bool trustsApproval)
    {
        LETO_TRY(proposed, session.call(request::GetProposal{m_id}));
        const Proposal &proposal = proposed.proposal;
        if (m_fingerprint && m_fingerprint != proposal.fingerprint
            && toQString(*m_fingerprint) != shortFingerprint(proposal.fingerprint))
            return fail(ErrorKind::Conflict, QObject::tr("Proposal %1 does not have the fingerprint %2"), m_id,
                        inQuotes(*m_fingerprint));
        if (Output *terminal = proposal.state == ProposalState::Open ? terminalOf(session) : nullptr) {
            LETO_TRY(confirmed, confirm(session, *terminal, proposed.change, question));
            return confirmed ? std::optional(proposal.fingerprint) : std::nullopt;
        }
        const bool wasRevised = std::ranges::count(proposal.events, Verdict::Revise, &ProposalEvent::verdict) > 0;
        if (wasRevised && !m_fingerprint && (!trustsApproval || !proposal.isApproved()))
            return fail(ErrorKind::Conflict,
                        QObject::tr("Proposal %1 has been revised. Read it, and give its --fingerprint"), m_id);
        return std::optional(proposal.fingerprint);
    }

private:
    std::optional<std::string> m_fingerprint;
    bool m_yes = false;
};

class ProposalApproveCommand : public ProposalEndorseCommand {
public:
    QString summary() const override { return QObject::tr("Approve another person's proposal"); }

    void define(Syntax &syntax) override
    {
        ProposalEndorseCommand::define(syntax);
        syntax.option("-m,--message", "TEXT", m_text, QObject::tr("A remark for the discussion"));
    }

    Result<Status> run(Session &session) override
    {
        LETO_TRY(fingerprint, settleContent(session, QObject::tr("Approve this change?"), false));
        return fingerprint ? review(session, Verdict::Approve, m_text, *fingerprint) : Status::Differences;
    }

private:
    std::string m_text;
};

class ProposalReleaseCommand : public ProposalEndorseCommand {
public:
    QString summary() const override { return QObject::tr("Release a proposal"); }

    void define(Syntax &syntax) override
    {
        ProposalEndorseCommand::define(syntax);
        defineEmergency(syntax, m_emergency);
        m_wait.define(syntax);
        m_consent.define(syntax);
    }

    Result<Status> run(Session &session) override
    {
        LETO_CHECK(m_wait.checkPossible(session));
        LETO_TRY(fingerprint, settleContent(session, QObject::tr("Release this change?"), true));
        if (!fingerprint)
            return Status::Differences;
        Receipt receipt;
        const auto release = [&](const Consent &accept) -> Result<> {
            const auto finishing = session.finishBeforeExit();
            LETO_TRY(released, session.call(request::ReleaseProposal{m_id, *fingerprint, m_emergency, accept}));
            receipt = std::move(released);
            return printReceipt(session, receipt);
        };
        LETO_TRY(isDone, m_consent.send(terminalOf(session), release));
        return isDone ? waitForInstances(session, receipt, m_wait) : Status::Differences;
    }

private:
    std::string m_emergency;
    WaitOptions m_wait;
    ConsentOptions m_consent;
};

class ProposalScheduleCommand : public ProposalEndorseCommand {
public:
    QString summary() const override { return QObject::tr("Schedule a proposal's release"); }
    void define(Syntax &syntax) override
    {
        ProposalEndorseCommand::define(syntax);
        syntax.argument("TIME", m_time,
                        QObject::tr("A date and time, local unless it has Z or an offset; or +DURATION"));
        m_consent.define(syntax);
        syntax.details = QObject::tr("It goes out with your rights as they are then. If it no longer merges, needs new "
                                     "consent, or the right or its approval is gone, it is held and says why. Revising "
                                     "it voids the schedule.");
        syntax.examples = {"proposal schedule 7 '2027-03-01 08:00'", "proposal schedule 7 +90m"};
    }

    Result<Status> run(Session &session) override
    {
        LETO_TRY(time, parseFutureTime(m_time, currentTime()));
        LETO_TRY(fingerprint,
                 settleContent(session, fill(QObject::tr("Release this change at %1?"), label(time)), true));
        if (!fingerprint)
            return Status::Differences;
        const auto schedule = [&](const Consent &accept) -> Result<> {
            LETO_TRY(proposal, session.call(request::ScheduleProposal{m_id, *fingerprint, time, accept}));
            session.printDone(fill(QStringLiteral("%1 (%2)"),
                                   fill(QObject::tr("Proposal %1: %2"), m_id, describeProgress(proposal)),
                                   toIsoString(time)),
                              proposal.findings);
            noticeIfUnattended(session);
            return {};
        };
        LETO_TRY(isDone, m_consent.send(terminalOf(session), schedule));
        return isDone ? Status::Done : Status::Differences;
    }

private:
    std::string m_time;
    ConsentOptions m_consent;
};

class ProposalUnscheduleCommand : public ProposalCommand {
public:
    QString summary() const override { return QObject::tr("Cancel a proposal's schedule"); }

    Result<Status> run(Session &session) override
    {
        LETO_TRY(proposal, session.call(request::UnscheduleProposal{m_id}));
        session.printDone(fill(QObject::tr("Proposal %1: %2"), m_id, describeProgress(proposal)));
        return Status::Done;
    }
};

template<Verdict Given>
class ProposalRemarkCommand : public ProposalCommand {
public:
    QString summary() const override
    {
        if (Given == Verdict::Comment)
            return QObject::tr("Add to a proposal's discussion");
        return Given == Verdict::Reject ? QObject::tr("Reject a proposal") : QObject::tr("Withdraw your own proposal");
    }

    void define(Syntax &syntax) override
    {
        ProposalCommand::define(syntax);
        syntax.option("-m,--message", "TEXT", m_text, QObject::tr("A remark for the discussion")).isRequired =
            Given == Verdict::Comment;
    }

    Result<Status> run(Session &session) override { return review(session, Given, m_text); }

private:
    std::string m_text;
};
using ProposalCommentCommand = ProposalRemarkCommand<Verdict::Comment>;
using ProposalRejectCommand = ProposalRemarkCommand<Verdict::Reject>;
using ProposalWithdrawCommand = ProposalRemarkCommand<Verdict::Withdraw>;

LETO_COMMAND(ProposalApproveCommand, "proposal approve", Topic::Proposals);
LETO_COMMAND(ProposalCommentCommand, "proposal comment", Topic::Proposals);
LETO_COMMAND(ProposalListCommand, "proposal list", Topic::Proposals);
LETO_COMMAND(ProposalRejectCommand, "proposal reject", Topic::Proposals);
LETO_COMMAND(ProposalReleaseCommand, "proposal release", Topic::Proposals);
LETO_COMMAND(ProposalScheduleCommand, "proposal schedule", Topic::Proposals);
LETO_COMMAND(ProposalShowCommand, "proposal show", Topic::Proposals);
LETO_COMMAND(ProposalUnscheduleCommand, "proposal unschedule", Topic::Proposals);
LETO_COMMAND(ProposalWithdrawCommand, "proposal withdraw", Topic::Proposals);

} // namespace
} // namespace leto::cli
