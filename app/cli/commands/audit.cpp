#include "app/cli/command.h"
#include "app/cli/table.h"

namespace leto::cli {
namespace {

class AuditCommand : public Command {
public:
    QString summary() const override { return QObject::tr("List who did what, newest first"); }

    void define(Syntax &syntax) override
    {
        syntax.argument("PREFIX", m_target,
                        QObject::tr("Only what was done to this app, environment or namespace; any part may be *"));
        syntax.option("--user", "NAME", m_query.user, QObject::tr("Only what this user did"));
        syntax.option("--action", "ACTION", m_query.action, QObject::tr("Only this action, such as release or delete"));
        syntax.option("-n,--limit", "N", m_limit, QObject::tr("How many records at most; 200 unless given"));
        syntax.examples = {"audit shop/prod --action release -n 20"};
    }

    Result<Status> run(Session &session) override
    {
        LETO_TRY(records, loadRecords(session));
        const bool isCut = std::ssize(records) > m_limit;
        records.resize(records.size() - (isCut ? 1 : 0));
        if (session.options.json)
            printJson(session, records);
        else if (records.empty())
            session.notice(QObject::tr("No record matches."));
        else
            printTable(session.out, records);
        LETO_CHECK(session.out.flush());
        if (isCut)
            session.notice(fill(QObject::tr("These are the newest %1. For more, raise --limit."), m_limit));
        return Status::Done;
    }

private:
    /// One more than the limit, if there is one.
    Result<std::vector<AuditRecord>> loadRecords(Session &session) const
    {
        AuditQuery query = m_query;
        if (m_target) {
            LETO_TRY(scope, Scope::parse(*m_target));
            query.target = scope.parts.empty() ? std::string() : scope.toString();
        }
        LETO_TRY(backend, session.backend());
        std::vector<AuditRecord> records;
        while (std::ssize(records) <= m_limit) {
            query.limit = std::min(m_query.limit, static_cast<std::size_t>(m_limit) + 1 - records.size());
            LETO_TRY(page, await(backend->audit(query)));
            if (page.empty())
                break;
            query.before = page.back().id;
            std::ranges::move(page, std::back_inserter(records));
        }
        return records;
    }

    static void printJson(Session &session, std::span<const AuditRecord> records)
    {
        JsonWriter json = session.beginJson();
        json.beginArray();
        for (const AuditRecord &record : records) {
            json.beginObject(JsonStyle::Inline).member("id", record.id).member("time", toIsoString(record.time));
            json.member("user", record.user).member("source", record.source).member("action", record.action);
            json.member("target", record.target).member("detail", record.detail).endObject();
        }
        session.print(json.endArray());
    }

    static void printTable(Output &output, std::span<const AuditRecord> records)
    {
        Table table = Table::listing(output,
                                     {QObject::tr("Time"), QObject::tr("User"), QObject::tr("From"),
                                      QObject::tr("Action"), QObject::tr("Target"), QObject::tr("Detail")});
        for (const AuditRecord &record : records)
            table.add({label(record.time), label(record.user), label(record.source), label(record.action),
                       label(record.target), label(record.detail)});
        table.print(output);
    }

    std::optional<std::string> m_target;
    AuditQuery m_query;
    std::int64_t m_limit = 200;
};

LETO_COMMAND(AuditCommand, "audit", Topic::Administration);

} // namespace
} // namespace leto::cli
