#include "app/cli/listing.h"

namespace leto::cli {
namespace {

class LocksCommand : public Command {
public:
    QString summary() const override { return QObject::tr("Show who holds the store's lock"); }
    void define(Syntax &) override {}

    Result<Status> run(Session &session) override
    {
        LETO_TRY(holders, session.call(request::ListLocks{}));
        return printListing(session, holders, {QObject::tr("Holder"), QObject::tr("Since")},
                            QObject::tr("No lock is held."), [](const LockHolder &holder) {
                                return Table::Cells{label(holder.description), label(holder.since)};
                            });
    }
};

LETO_COMMAND(LocksCommand, "locks", Topic::Administration);

} // namespace
} // namespace leto::cli
