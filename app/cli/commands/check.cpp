#include "app/cli/command.h"
#include "core/model/requests/upkeep_requests.h"

namespace leto::cli {
namespace {

class CheckCommand : public Command {
public:
    QString summary() const override { return QObject::tr("Check the store for damage"); }

    void define(Syntax &syntax) override
    {
        syntax.details =
            QObject::tr("Verifies every row's checksum, and replays every namespace's log against its checkpoints and "
                        "the catalog. It changes nothing. The exit status is 1 if there is damage.");
        syntax.examples = {"check"};
    }

    Result<Status> run(Session &session) override
    {
        LETO_TRY(report, session.call(request::CheckStore{}));
        if (session.options.json) {
            JsonWriter json = session.beginJson();
            json.beginObject().member("namespaces", report.namespaces).member("releases", report.releases);
            json.member("checkpoints", report.checkpoints).key("damages").beginArray();
            for (const std::string &damage : report.damages)
                json.value(damage);
            session.print(json.endArray().endObject());
        } else {
            for (const std::string &damage : report.damages)
                session.out.line(printable(damage));
            session.out.line(
                fill(report.damages.empty()
                         ? QObject::tr("No damage found. Namespaces: %1, releases: %2, checkpoints: %3.")
                         : QObject::tr("The check found problems. Namespaces: %1, releases: %2, checkpoints: %3."),
                     report.namespaces, report.releases, report.checkpoints));
        }
        return report.damages.empty() ? Status::Done : Status::Differences;
    }
};

LETO_COMMAND(CheckCommand, "check", Topic::Administration);

} // namespace
} // namespace leto::cli
