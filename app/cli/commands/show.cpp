#include "app/cli/change_printer.h"
#include "app/cli/finding_printer.h"
#include "app/cli/secrets.h"
#include "app/cli/writing.h"
#include "core/checks/entry_findings.h"
#include "core/formats/report/report.h"

namespace leto::cli {
enum class PlanView { Text, Markdown, Html };
} // namespace leto::cli

template<>
struct leto::EnumNames<leto::cli::PlanView> {
    static constexpr std::array<std::string_view, 3> values{"text", "markdown", "html"};
};

namespace leto::cli {
namespace {

class ShowCommand : public Command {
public:
    QString summary() const override { return QObject::tr("Print the diff in a plan file"); }

    void define(Syntax &syntax) override
    {
        syntax.details = QObject::tr("It needs no store. With --check or -c it also says whether each entry still "
                                     "applies, and exits with 3 if one conflicts.\nThe fingerprint stands for what the "
                                     "plan does. The release records it, so history tells whether what went live is "
                                     "what you read.");
        syntax.argument("PLAN", m_paths, QObject::tr("A .letoplan file; several are shown as one change"));
        syntax.option("-f,--format", "FORMAT", m_view, QObject::tr("How to print it"));
        syntax.flag("--check", m_check, QObject::tr("Check it against the store"));
        syntax.examples = {"show sale.letoplan --check", "show sale.letoplan --format markdown"};
    }

    Result<Status> run(Session &session) override
    {
        if (session.options.json && m_view != PlanView::Text)
            return fail(ErrorKind::Invalid, QObject::tr("--json cannot be used with another --format"));
        LETO_TRY(change, loadPlans(m_paths));
        if (!m_check && !session.options.target) {
            print(session, std::move(change), nullptr);
            return Status::Done;
        }
        LETO_TRY(backend, session.backend());
        const Result<Preview> preview = await(backend->preview(change));
        if (Result<Change> sealed = sealSecretKeys(session, change))
            change = std::move(*sealed);
        // A plan that cannot be checked is still worth reading.
        if (preview || !session.options.json)
            print(session, std::move(change), preview ? &*preview : nullptr);
        if (!preview)
            return Failure(preview.error());
        if (!session.options.json)
            printVerdict(session, *preview);
        return preview->conflicts.empty() ? Status::Done : Status::Conflict;
    }

private:
    void print(Session &session, Change change, const Preview *preview) const
    {
        const std::vector<Finding> findings = preview ? preview->findings : findOffline(change);
        if (session.options.json) {
            JsonWriter json = session.beginJson();
            writeChangeMembers(json.beginObject(), change, preview);
            writeFindings(json, findings);
            session.print(json.endObject());
        } else if (m_view == PlanView::Text) {
            printChangeHeading(session.out, change);
            printChange(session.out, change, preview);
        } else {
            if (preview && !preview->submitted)
                noteStandings(change, *preview);
            session.out.data(m_view == PlanView::Html ? htmlReport(change) : markdownReport(change));
        }
        session.notice(findings);
    }

    void printVerdict(Session &session, const Preview &preview) const
    {
        Output &output = m_view == PlanView::Text ? session.out : session.err;
        if (preview.submitted) {
            output.line(QObject::tr("This plan has been submitted already."));
        } else if (const Result<> clean = refuseConflicts(preview); clean) {
            output.line(QObject::tr("This plan applies cleanly."));
        } else {
            output.line(clean.error().message);
            printConflicts(output, preview.conflicts);
        }
    }

    std::vector<QString> m_paths;
    PlanView m_view = PlanView::Text;
    bool m_check = false;
};

LETO_COMMAND(ShowCommand, "show", Topic::Plans);

} // namespace
} // namespace leto::cli
