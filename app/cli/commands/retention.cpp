#include "app/cli/command.h"
#include "app/cli/listing.h"
#include "core/wire/upkeep_routes.h"

namespace leto::cli {
namespace {

class RetentionListCommand : public Command {
public:
    QString summary() const override
    {
        return QObject::tr("Show how long receipts, closed proposals and audit records are kept");
    }
    void define(Syntax & /*syntax*/) override {}

    Result<Status> run(Session &session) override
    {
        LETO_TRY(all, session.call(request::ListRetention{}));
        return printListing(session, all, {QObject::tr("Records"), QObject::tr("Kept")}, {}, [](const Retention &kept) {
            return Table::Cells{
                std::string(nameOf(kept.what)),
                toUtf8(kept.days == 0 ? QObject::tr("for good") : fill(QObject::tr("%1 days"), kept.days))};
        });
    }
};

class RetentionSetCommand : public Command {
public:
    QString summary() const override { return QObject::tr("Remove old receipts, closed proposals or audit records"); }

    void define(Syntax &syntax) override
    {
        syntax.details =
            QObject::tr("It removes the older ones at once, and letod does so every hour from then on. Only the "
                        "store's owner can set it, on the store itself. Releases and the log of changes always stay.");
        syntax.argument("RECORDS", m_request.what, QObject::tr("Which"));
        syntax.option("--days", "N", m_request.days, QObject::tr("Keep them for this many days"));
        syntax.flag("--forever", m_isForever, QObject::tr("Keep them forever, as a new store does"));
        syntax.flag("--dry-run", m_request.dryRun, QObject::tr("Count what would be removed, and write nothing"));
        syntax.examples = {"retention set audit --days 400", "retention set receipts --forever"};
    }

    Result<Status> run(Session &session) override
    {
        if (m_isForever == (m_request.days > 0))
            return fail(ErrorKind::Invalid, QObject::tr("Give either --days N or --forever"));
        LETO_TRY(backend, session.backend());
        if (backend->capabilities().signIn)
            return fail(ErrorKind::Forbidden,
                        QObject::tr("Only the store's owner decides how long records are kept. Run this on the store "
                                    "itself, with letoctl -c STORE"));
        LETO_TRY(count, session.call(m_request));
        JsonWriter json = session.beginJson();
        if (session.options.json)
            session.print(json.beginObject()
                              .member("status", m_request.dryRun ? "dry-run" : "done")
                              .member("removed", count)
                              .endObject());
        else
            session.out.line(m_request.dryRun ? plural(count, QObject::tr("Dry run: this would remove %1 record."),
                                                       QObject::tr("Dry run: this would remove %1 records."))
                                              : plural(count, QObject::tr("Removed %1 record."),
                                                       QObject::tr("Removed %1 records.")));
        return Status::Done;
    }

private:
    request::SetRetention m_request;
    bool m_isForever = false;
};

LETO_COMMAND(RetentionListCommand, "retention list", Topic::Administration);
LETO_COMMAND(RetentionSetCommand, "retention set", Topic::Administration);

} // namespace
} // namespace leto::cli
