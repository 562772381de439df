#include "app/cli/command.h"
#include "app/cli/finding_printer.h"
#include "app/cli/secret_input.h"
#include "app/cli/table.h"
#include "core/importer/apollo_import.h"

#include <QElapsedTimer>

namespace leto::cli {
namespace {

/// One line that is written over on a terminal, and a line now and then in a log.
class ImportMeter {
public:
    explicit ImportMeter(Output &output) : m_output(output) { m_sinceShown.start(); }

    void show(const ImportProgress &progress)
    {
        const bool isNewStage = std::exchange(m_stage, progress.stage) != progress.stage;
        if (!isNewStage && !m_sinceShown.hasExpired(m_output.isTerminal() ? 100 : 5000))
            return;
        m_sinceShown.restart();
        const QString text = progress.total == 0
            ? describe(progress.stage)
            : fill(QObject::tr("%1: %2 of %3"), describe(progress.stage), progress.done, progress.total);
        clear();
        m_output.write(toUtf8(text) + (m_output.isTerminal() ? "" : "\n"));
        std::ignore = m_output.flush();
    }

    void clear()
    {
        if (m_output.isTerminal())
            m_output.write("\r\x1b[K");
    }

private:
    Output &m_output;
    QElapsedTimer m_sinceShown;
    std::optional<ImportStage> m_stage;
};

class ImportApolloCommand : public Command {
public:
    QString summary() const override { return QObject::tr("Import an Apollo portal, or its export"); }

    void define(Syntax &syntax) override
    {
        syntax.details = QObject::tr(
            "From a portal, what is released becomes a release and unreleased edits become a proposal. APOLLO_TOKEN "
            "holds an Open API token, unless --user is given. An export holds Apollo's working copy, so it arrives as "
            "proposals.\nRun it again to pick up later changes; edits made in Leto meanwhile are kept. It ends by "
            "comparing both sides, and the exit status is 1 if they differ.");
        syntax.argument("SOURCE", m_source.location,
                        QObject::tr("The portal's URL, an exported zip or its folder, or the file of one namespace"));
        syntax.option("--user", "NAME", m_source.user,
                      QObject::tr("Sign in to the portal, with the password on standard input"));
        syntax.option("--only", "SCOPE", m_only, QObject::tr("Take only this app, environment or namespace"));
        syntax.option("--to", "ADDRESS", m_to, QObject::tr("Where the file of one namespace goes"));
        syntax.option("--encoding", "NAME", m_source.encoding,
                      QObject::tr("An export's encoding, such as GBK, if it is not UTF-8"));
        syntax.flag("--release", m_options.release, QObject::tr("Release an export instead of proposing it"));
        syntax.flag("--overwrite", m_options.overwrite,
                    QObject::tr("Take Apollo's side also where Leto has been edited since"));
        syntax.flag("--dry-run", m_options.dryRun, QObject::tr("Show what would be done, and write nothing"));
        syntax.flag("-y,--yes", m_yes, QObject::tr("Accepted for scripts: the import never asks"));
        syntax.examples = {"import-apollo https://apollo.example.com --user ada --dry-run",
                           "import-apollo export.zip --release", "import-apollo db.yaml --to shop/dev/db.yaml"};
    }

    Result<Status> run(Session &session) override
    {
        LETO_CHECK(completeSource(session));
        LETO_TRY(backend, session.backend());
        ImportMeter meter(session.err);
        const ApolloImport import(*backend, m_source, m_options, std::bind_front(&ImportMeter::show, &meter));
        const Result<ImportReport> report = await(import.result());
        meter.clear();
        if (!report && report.error().kind == ErrorKind::Unauthenticated && m_source.isPortal()
            && m_source.user.empty())
            return withHint(report.error(), QObject::tr("For Apollo, put a token in APOLLO_TOKEN or give --user."));
        LETO_CHECK(report);
        if (session.options.json)
            printJson(session, *report);
        else
            printText(session.out, *report);
        session.notice(report->findings);
        return report->hasDifferences() ? Status::Differences : Status::Done;
    }

private:
    Result<> completeSource(Session &session)
    {
        LETO_TRY(scope, Scope::parse(m_only));
        m_options.scope = std::move(scope);
        if (m_to) {
            LETO_TRY(address, Address::parse(*m_to));
            m_source.address = std::move(address);
        }
        m_source.token = qgetenv("APOLLO_TOKEN").toStdString();
        m_source.allowPlainHttp = session.options.allowPlainHttp;
        m_source.caFile = session.options.caFile;
        if (m_source.isPortal() && !m_source.user.empty()) {
            LETO_TRY(password, readSecret(session, QObject::tr("Password for Apollo:")));
            m_source.password = std::move(password);
        }
        return {};
    }

    static void writeCounts(JsonWriter &json, std::string_view name, const std::optional<EntryCounts> &counts)
    {
        if (!counts)
            return;
        json.key(name).beginObject().member("creates", counts->creates).member("updates", counts->updates);
        json.member("deletes", counts->deletes).endObject();
    }

    void printJson(Session &session, const ImportReport &report) const
    {
        JsonWriter json = session.beginJson();
        json.beginObject().member("dryRun", m_options.dryRun).member("items", report.itemCount);
        json.member("accessKeys", report.accessKeys).member("alike", report.alike).key("namespaces").beginArray();
        for (const ImportedNamespace &imported : report.namespaces) {
            json.beginObject(JsonStyle::Inline).member("address", imported.address.toString());
            json.member("created", imported.created).member("gray", imported.changesGray);
            writeCounts(json, "released", imported.released);
            writeCounts(json, "proposed", imported.proposed);
            if (imported.proposal != 0)
                json.member("proposal", imported.proposal);
            json.endObject();
        }
        json.endArray().key("remarks").beginArray();
        for (const ImportRemark &remark : report.remarks) {
            json.beginObject(JsonStyle::Inline).member("place", remark.place).member("message", remark.message);
            json.member("difference", remark.isDifference).endObject();
        }
        writeFindings(json.endArray(), report.findings);
        session.print(json.endObject());
    }

    void printText(Output &output, const ImportReport &report) const
    {
        Table table;
        for (const ImportedNamespace &imported : report.namespaces) {
            if (imported.isWritten())
                table.add({label(imported.address.toString()), toUtf8(describe(imported))});
        }
        table.print(output);
        if (report.accessKeys > 0)
            output.line(fill(QObject::tr("Access keys added or changed: %1"), report.accessKeys));
        std::optional<bool> heading;
        for (const ImportRemark &remark : report.remarks) {
            if (std::exchange(heading, remark.isDifference) != remark.isDifference)
                output.line(output.bold(
                    toUtf8(remark.isDifference ? QObject::tr("Differences:") : QObject::tr("Not imported:"))));
            output.line("  " + (remark.place.empty() ? "" : label(remark.place) + ": ") + toUtf8(remark.message));
        }
        output.line(fill(m_options.dryRun ? QObject::tr(
                             "Dry run: nothing was written. %1 of %2 namespaces (%3 items) would be as in Apollo.")
                                          : QObject::tr("%1 of %2 namespaces (%3 items) are as in Apollo."),
                         report.alike, report.namespaces.size(), report.itemCount));
        if (std::ranges::any_of(report.namespaces, &ImportedNamespace::proposal))
            output.line(QObject::tr("Clients do not see what is proposed until it is released: letoctl proposal list"));
    }

    ApolloSource m_source;
    ImportOptions m_options;
    std::string m_only;
    std::optional<std::string> m_to;
    bool m_yes = false;
};

LETO_COMMAND(ImportApolloCommand, "import-apollo", Topic::Administration);

} // namespace
} // namespace leto::cli
