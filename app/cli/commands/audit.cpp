#include "app/cli/command.h"
#include "app/cli/table.h"
#include "core/formats/audit_export.h"

namespace leto::cli {
enum class AuditFormat { Csv, JsonLines };
}

template<>
struct leto::EnumNames<leto::cli::AuditFormat> {
    static constexpr std::array<std::string_view, 2> values{"csv", "jsonl"};
};

namespace leto::cli {
namespace {

class AuditCommand : public Command {
public:
    QString summary() const override { return QObject::tr("List who did what, newest first"); }

    void define(Syntax &syntax) override
    {
        syntax.argument("PREFIX", m_target,
                        QObject::tr("Only what was done to this app, environment or namespace, in which any part may "
                                    "be *; or to user:NAME or group:NAME"));
        syntax.option("--user", "NAME", m_query.user, QObject::tr("Only what this user did"));
        syntax.option("--action", "ACTION", m_query.action, QObject::tr("Only this action, such as release or delete"));
        syntax.option("--since", "TIME", m_since, QObject::tr("From this time on: ISO 8601, or an age such as 2h"));
        syntax.option("--until", "TIME", m_until, QObject::tr("Up to this time"));
        syntax.option("--format", "FORMAT", m_format, QObject::tr("Export as CSV or as JSON lines"));
        syntax.option("-n,--limit", "N", m_givenLimit,
                      QObject::tr("How many records at most; 200 unless given, and all in an export"));
        syntax.examples = {"audit shop/prod --action release -n 20", "audit '*/prod' --since 30d --format csv"};
    }

    Result<Status> run(Session &session) override
    {
        if (m_format && session.options.json)
            return fail(ErrorKind::Invalid, QObject::tr("Give either --format or --json"));
        constexpr std::int64_t Usual = 200;
        m_limit = m_givenLimit.value_or(m_format ? INT32_MAX : Usual);
        LETO_TRY(records, loadRecords(session));
        const bool isCut = std::ssize(records) > m_limit;
        records.resize(records.size() - (isCut ? 1 : 0));
        if (m_format)
            session.out.data(m_format == AuditFormat::Csv ? auditAsCsv(records) : auditAsJsonLines(records));
        else if (session.options.json)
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
    static constexpr std::size_t PageSize = 5000;

    /// One more than the limit, if there is one.
    Result<std::vector<AuditRecord>> loadRecords(Session &session) const
    {
        AuditQuery query = m_query;
        if (m_target && m_target->find(':') != std::string::npos) {
            query.target = *m_target;
        } else if (m_target) {
            LETO_TRY(scope, Scope::parse(*m_target));
            query.target = scope.parts.empty() ? std::string() : scope.toString();
        }
        for (const auto &[text, time] : {std::pair(&m_since, &query.since), std::pair(&m_until, &query.until)}) {
            if (*text) {
                LETO_TRY(parsed, parsePastTime(**text, session.started));
                *time = parsed;
            }
        }
        LETO_TRY(backend, session.backend());
        std::vector<AuditRecord> records;
        while (std::ssize(records) <= m_limit) {
            query.limit = std::min(PageSize, static_cast<std::size_t>(m_limit) + 1 - records.size());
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
        for (const AuditRecord &record : records)
            writeAuditRecord(json, record);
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
    std::optional<std::string> m_since;
    std::optional<std::string> m_until;
    std::optional<AuditFormat> m_format;
    std::optional<std::int64_t> m_givenLimit;
    std::int64_t m_limit = 0;
};

LETO_COMMAND(AuditCommand, "audit", Topic::Administration);

} // namespace
} // namespace leto::cli
