#include "app/cli/change_printer.h"
#include "app/cli/command.h"
#include "app/cli/documents.h"
#include "app/cli/table.h"
#include "core/formats/plan/model_json.h"
#include "core/model/change/digest.h"
#include "core/model/items/secret_text.h"

namespace leto::cli {
namespace {

class HistoryCommand : public Command {
public:
    QString summary() const override { return QObject::tr("List the releases of a namespace or of one key"); }

    void define(Syntax &syntax) override
    {
        syntax.argument("ADDRESS", m_address, QObject::tr("The namespace"));
        syntax.argument("KEY", m_key, QObject::tr("Only the releases that changed this key, and how"));
        syntax.option("-n,--limit", "N", m_limit, QObject::tr("Only the newest N"));
        syntax.option("-r,--release", "N", m_release, QObject::tr("Only this release, with its diff"));
        syntax.flag("-p,--patch", m_patch, QObject::tr("Print the diff of each release"));
        m_section.define(syntax);
        syntax.examples = {"history shop/prod -n 10", "history shop/prod db.pool", "history shop/prod --release 3"};
    }

    Result<Status> run(Session &session) override
    {
        LETO_TRY(address, Address::parse(m_address));
        LETO_TRY(catalog, session.catalogFor(m_address));
        LETO_TRY(info, requireNamespace(catalog, address));
        if (!m_section.name.empty()) {
            LETO_TRY(state, session.read(info));
            LETO_CHECK(m_section.resolve(state, m_key ? std::span(&*m_key, 1) : std::span<std::string>()));
        }
        LETO_TRY(records, loadRecords(session, info));
        const bool withDiffs = m_patch || m_release || m_key;

        JsonWriter json = session.beginJson();
        json.beginArray();
        Table table = Table::listing(session.out,
                                     {QObject::tr("Release"), QObject::tr("Time"), QObject::tr("Author"),
                                      QObject::tr("Changes"), QObject::tr("Title"), QObject::tr("Change")});
        for (const HistoryRecord &record : records) {
            const Release &release = record.release;
            LETO_TRY(entries, withDiffs ? entriesOf(session, info, record) : std::vector<Entry>());
            if (session.options.json)
                writeRecord(json, release, withDiffs ? &entries : nullptr);
            else if (withDiffs)
                printRecord(session.out, info, release, entries);
            else
                table.add({std::to_string(release.number), label(release.time), label(release.author),
                           tonedCounts(session.out, release.counts), titleOf(session.out, release),
                           session.out.quiet(label(shortChangeId(release.changeId)))});
        }
        if (session.options.json)
            session.print(json.endArray());
        else if (records.empty())
            session.notice(m_key ? fill(QObject::tr("No release changed the key %1."), inQuotes(*m_key))
                                 : QObject::tr("There is no release yet."));
        else if (!withDiffs)
            table.print(session.out);
        return Status::Done;
    }

private:
    Result<std::vector<HistoryRecord>> loadRecords(Session &session, const NamespaceInfo &info) const
    {
        if (info.revision != 0 && m_release > info.release)
            return fail(ErrorKind::NotFound, QObject::tr("%1 has no release %2"), info.address.toShortString(),
                        *m_release);
        const auto wanted = static_cast<std::size_t>(m_release ? 1 : m_limit);
        HistoryQuery query{info.id, m_key};
        query.limit = std::min(query.limit, wanted);
        if (m_release)
            query.before = *m_release + 1;
        std::vector<HistoryRecord> records;
        LETO_CHECK(session.visitHistory(query, [&](HistoryRecord &record) {
            if (m_release && record.release.number != *m_release)
                return false;
            records.push_back(std::move(record));
            return records.size() < wanted;
        }));
        return records;
    }

    static Result<std::vector<Entry>> entriesOf(Session &session, const NamespaceInfo &info,
                                                const HistoryRecord &record)
    {
        if (record.entry)
            return std::vector{*record.entry};
        LETO_TRY(backend, session.backend());
        LETO_TRY(set, await(backend->changesOf(info.id, record.release.number)));
        return std::move(set.entries);
    }

    static void writeRecord(JsonWriter &json, const Release &release, const std::vector<Entry> *entries)
    {
        writeStampMembers(json.beginObject(), {release.number, release.author, release.time});
        json.member("title", release.title).member("origin", nameOf(release.origin)).member("id", release.changeId);
        writeJson(json.member("fingerprint", release.fingerprint).key("counts"), release.counts);
        writeCircumstances(json, recordOf(release, 0, {}));
        if (entries) {
            json.key("entries").beginArray();
            for (const Entry &entry : *entries)
                writeJson(json, masked(entry));
            json.endArray();
        }
        json.endObject();
    }

    static std::string titleOf(const Output &output, const Release &release)
    {
        return titleWithCircumstances(output, recordOf(release, 0, {}));
    }

    static void printRecord(Output &output, const NamespaceInfo &info, const Release &release,
                            std::span<const Entry> entries)
    {
        output.line(output.bold(
            toUtf8(fill(QObject::tr("Release %1: %2"), release.number, toQString(titleOf(output, release))))));
        output.line(output.quiet(
            toUtf8(fill(QObject::tr("%1, %2, change %3, fingerprint %4"), release.author, label(release.time),
                        shortChangeId(release.changeId),
                        release.fingerprint == WithheldFingerprint ? QObject::tr("withheld")
                                                                   : shortFingerprint(release.fingerprint)))));
        const auto print = info.documentKind() ? printDocumentEntry : printEntry;
        for (const Entry &entry : entries)
            print(output, entry, {}, false);
        output.line();
    }

    std::string m_address;
    std::optional<std::string> m_key;
    std::int64_t m_limit = std::numeric_limits<std::int64_t>::max();
    std::optional<ReleaseNumber> m_release;
    bool m_patch = false;
    SectionOption m_section;
};

LETO_COMMAND(HistoryCommand, "history", Topic::Releases);

} // namespace
} // namespace leto::cli
