#include "app/cli/change_printer.h"
#include "app/cli/command.h"
#include "app/cli/table.h"
#include "core/formats/plan/model_json.h"
#include "core/model/items/secret_text.h"
#include "core/model/requests/activity_requests.h"
#include "core/wire/encode.h"

namespace leto::cli {
namespace {

class LogCommand : public Command {
public:
    QString summary() const override { return QObject::tr("List changes across all apps, newest first"); }

    void define(Syntax &syntax) override
    {
        syntax.details = QObject::tr("A change can touch many namespaces, and is listed once. revert takes its id.");
        syntax.argument("PREFIX", m_prefix,
                        QObject::tr("Only changes to APP, APP/ENV or an address; any part may be *"));
        syntax.option("--since", "TIME", m_since, QObject::tr("From this time on: ISO 8601, or an age such as 2h"));
        syntax.option("--until", "TIME", m_until, QObject::tr("Up to this time"));
        syntax.option("--user", "NAME", m_query.person, QObject::tr("Only what this person wrote or released"));
        syntax.option("-k,--key", "KEY", m_query.key, QObject::tr("Only changes to this key"));
        syntax.option("--change", "ID", m_change, QObject::tr("Only this change, with its diff"));
        syntax.flag("-p,--patch", m_patch, QObject::tr("Print the diff of each change"));
        syntax.option("-n,--limit", "N", m_limit, QObject::tr("How many at most; 200 unless given"));
        syntax.examples = {"log '*/prod' --since 1h", "log shop --key db.pool --patch", "log --change 3f2a9c1e"};
    }

    Result<Status> run(Session &session) override
    {
        LETO_TRY(records, m_change ? std::vector{ChangeRecord{.changeId = *m_change}} : loadRecords(session));
        JsonWriter json = session.beginJson();
        json.beginArray();
        Table table = Table::listing(session.out,
                                     {QObject::tr("Change"), QObject::tr("Time"), QObject::tr("Author"),
                                      QObject::tr("Where"), QObject::tr("Entries"), QObject::tr("Title")});
        const bool withDiffs = m_patch || m_change;
        for (ChangeRecord &listed : records) {
            LETO_TRY(full,
                     withDiffs ? session.call(request::GetActivity{listed.changeId})
                               : RecordedChange{std::move(listed), {}});
            const ChangeRecord &record = full.record;
            if (session.options.json)
                writeRecord(json, full);
            else if (withDiffs)
                printRecord(session.out, full);
            else
                table.add({label(shortChangeId(record.changeId)), label(record.time), label(record.author),
                           toUtf8(describePlaces(record)), tonedCounts(session.out, record.counts()),
                           titleWithCircumstances(session.out, record)});
        }
        if (session.options.json)
            session.print(json.endArray());
        else if (records.empty())
            session.notice(QObject::tr("No change matches."));
        else if (!withDiffs)
            table.print(session.out);
        LETO_CHECK(session.out.flush());
        if (m_isCut)
            session.notice(fill(QObject::tr("These are the newest %1. For more, raise --limit."), m_limit));
        return Status::Done;
    }

private:
    Result<std::vector<ChangeRecord>> loadRecords(Session &session)
    {
        LETO_TRY(scope, Scope::parse(m_prefix.value_or("")));
        m_query.scope = scope;
        for (const auto &[text, time] : {std::pair(&m_since, &m_query.since), std::pair(&m_until, &m_query.until)}) {
            if (*text) {
                LETO_TRY(parsed, parsePastTime(**text, session.started));
                *time = parsed;
            }
        }
        std::vector<ChangeRecord> records;
        do {
            m_query.limit = std::min<std::size_t>(m_limit - records.size(), ActivityQuery().limit);
            LETO_TRY(page, session.call(request::ListActivity{m_query}));
            std::ranges::move(page.changes, std::back_inserter(records));
            m_query.before = page.next;
        } while (m_query.before && std::ssize(records) < m_limit);
        m_isCut = m_query.before.has_value();
        if (records.empty()) {
            LETO_CHECK(session.settings());
            session.noticeIfNoStore();
        }
        return records;
    }

    static void writeRecord(JsonWriter &json, const RecordedChange &full)
    {
        const ChangeRecord &record = full.record;
        json.beginObject().member("change", record.changeId).member("time", wire::formatTime(record.time));
        json.member("author", record.author).member("title", record.title).member("origin", nameOf(record.origin));
        writeCircumstances(json, record);
        writeJson(json.key("counts"), record.counts());
        json.key("namespaces").beginArray();
        for (std::size_t i = 0; i < record.outcomes.size(); ++i) {
            json.beginObject(full.change.sets.empty() ? JsonStyle::Inline : JsonStyle::Pretty);
            writeOutcomeMembers(json, record.outcomes[i]);
            if (i < full.change.sets.size()) {
                json.key("entries").beginArray();
                for (const Entry &entry : full.change.sets[i].entries)
                    writeJson(json, masked(entry));
                json.endArray();
            }
            json.endObject();
        }
        json.endArray().endObject();
    }

    static void printRecord(Output &output, const RecordedChange &full)
    {
        const ChangeRecord &record = full.record;
        output.line(output.bold(toUtf8(fill(QObject::tr("Change %1: %2"), shortChangeId(record.changeId),
                                            toQString(titleWithCircumstances(output, record))))));
        output.line(output.quiet(label(record.author) + ", " + label(record.time)));
        printChange(output, full.change);
    }

    std::optional<std::string> m_prefix;
    std::optional<std::string> m_since;
    std::optional<std::string> m_until;
    std::optional<std::string> m_change;
    ActivityQuery m_query;
    std::int64_t m_limit = 200;
    bool m_patch = false;
    bool m_isCut = false;
};

LETO_COMMAND(LogCommand, "log", Topic::Releases);

} // namespace
} // namespace leto::cli
