#include "app/cli/listing.h"
#include "app/cli/scopes.h"
#include "core/wire/policy_routes.h"

namespace leto::cli {
namespace {

class FreezeCommand : public Command {
public:
    QString summary() const override { return QObject::tr("Let only emergencies be released in a scope, for a time"); }

    void define(Syntax &syntax) override
    {
        syntax.argument("SCOPE", m_scope, QObject::tr("*, APP, APP/ENV or an address; any part may be *"));
        syntax
            .option("--until", "TIME", m_until,
                    QObject::tr("A date and time, local unless it has Z or an offset; or +DURATION"))
            .isRequired = true;
        syntax.option("--from", "TIME", m_from, QObject::tr("When it begins; now unless given"));
        syntax.option("-m,--reason", "TEXT", m_request.reason, QObject::tr("What those whom it stops are told"));
        syntax.examples = {"freeze '*/prod' --until +48h -m 'The sale'"};
    }

    Result<Status> run(Session &session) override
    {
        LETO_TRY(scope, parseGivenScope(m_scope));
        LETO_TRY(until, parseFutureTime(m_until, session.started));
        m_request.scope = scope;
        m_request.until = until;
        if (m_from) {
            LETO_TRY(from, parseFutureTime(*m_from, session.started));
            m_request.from = from;
        }
        LETO_TRY(added, session.call(m_request));
        if (session.options.json) {
            JsonWriter json = session.beginJson();
            wire::encode(json, added);
            session.print(json);
        } else {
            session.out.line(fill(QObject::tr("Froze %1 from %2 until %3"), scope.toString(),
                                  toLocalString(added.freeze.from), toLocalString(until)));
            for (const ProposalId id : added.schedules)
                session.out.line(fill(QObject::tr("Proposal %1 is scheduled within that time, and will be held"), id));
        }
        if (added.matchesNothing)
            noticeUnmatched(session, scope);
        return Status::Done;
    }

private:
    request::AddFreeze m_request;
    std::string m_scope;
    std::string m_until;
    std::optional<std::string> m_from;
};

class FreezesCommand : public Command {
public:
    QString summary() const override { return QObject::tr("List the freezes that have not ended"); }

    void define(Syntax &) override {}

    Result<Status> run(Session &session) override
    {
        LETO_TRY(catalog, session.catalog());
        return printListing(session, catalog.freezes,
                            {QObject::tr("Id"), QObject::tr("Scope"), QObject::tr("From"), QObject::tr("Until"),
                             QObject::tr("Author"), QObject::tr("Reason")},
                            QObject::tr("Nothing is frozen."), [](const Freeze &freeze) {
                                return Table::Cells{std::to_string(freeze.id), freeze.scope.toString(),
                                                    label(freeze.from),        label(freeze.until),
                                                    label(freeze.author),      label(freeze.reason)};
                            });
    }
};

class UnfreezeCommand : public Command {
public:
    QString summary() const override { return QObject::tr("Lift a freeze"); }

    void define(Syntax &syntax) override
    {
        syntax.argument("SCOPE", m_named, QObject::tr("The freeze's scope or, if several have that one, its id"));
    }

    Result<Status> run(Session &session) override
    {
        LETO_TRY(scope, parseGivenScope(m_named));
        LETO_TRY(catalog, session.catalog());
        std::vector<Freeze> &named = catalog.freezes;
        std::erase_if(
            named, [&](const Freeze &freeze) { return freeze.scope != scope && std::to_string(freeze.id) != m_named; });
        if (named.empty())
            return fail(ErrorKind::NotFound,
                        QObject::tr("No freeze has the scope or id %1. \"letoctl freezes\" lists them"), m_named);
        if (named.size() > 1)
            return fail(ErrorKind::Invalid,
                        QObject::tr("%1 has %2 freezes. Give the id that \"letoctl freezes\" shows"), m_named,
                        named.size());
        LETO_CHECK(session.call(request::LiftFreeze{named.front().id}));
        session.printDone(fill(QObject::tr("Lifted the freeze of %1"), named.front().scope.toString()));
        return Status::Done;
    }

private:
    std::string m_named;
};

LETO_COMMAND(FreezeCommand, "freeze", Topic::Proposals);
LETO_COMMAND(FreezesCommand, "freezes", Topic::Proposals);
LETO_COMMAND(UnfreezeCommand, "unfreeze", Topic::Proposals);

} // namespace
} // namespace leto::cli
