#include "app/cli/command.h"
#include "app/cli/unattended.h"
#include "core/wire/encode.h"
#include "core/wire/schedule_routes.h"
#include "core/wire/webhook_routes.h"

namespace leto::cli {
namespace {

class RunDueCommand : public Command {
public:
    QString summary() const override
    {
        return QObject::tr("Release the proposals whose time has come, and deliver webhooks");
    }
    void define(Syntax &syntax) override
    {
        syntax.details = QObject::tr("letod and the Leto window do this by themselves. For a store that neither has "
                                     "open, run it from cron or a timer.\nThe exit status is 1 if a proposal was held "
                                     "or a delivery failed.");
    }

    Result<Status> run(Session &session) override
    {
        LETO_TRY(served, isServed(session));
        if (served) {
            session.printDone(QObject::tr("A server does this by itself."));
            return Status::Done;
        }
        LETO_CHECK(session.settings());
        session.noticeIfNoStore();
        LETO_TRY(done, session.call(request::RunDue{}));
        if (session.options.json) {
            JsonWriter json = session.beginJson();
            wire::encode(json, done);
            session.print(json);
        } else {
            LETO_CHECK(print(session, done));
        }
        return done.held.empty() && done.undelivered == 0 ? Status::Done : Status::Differences;
    }

private:
    static Result<> print(Session &session, const DueWork &done)
    {
        for (const ProposalId id : done.released)
            session.out.line(fill(QObject::tr("Released proposal %1"), id));
        for (const ProposalId id : done.held) {
            LETO_TRY(proposed, session.call(request::GetProposal{id}));
            session.out.line(
                fill(QObject::tr("Held proposal %1: %2"), id, proposed.proposal.schedule.value_or(Schedule{}).held));
        }
        if (done.delivered + done.undelivered > 0)
            session.out.line(fill(QObject::tr("Webhooks: %1 delivered, %2 failed"), done.delivered, done.undelivered));
        else if (done.released.empty() && done.held.empty() && session.out.isTerminal())
            session.out.line(QObject::tr("Nothing is due."));
        return {};
    }
};

LETO_COMMAND(RunDueCommand, "run-due", Topic::Administration);

} // namespace
} // namespace leto::cli
