#include "app/cli/extent.h"
#include "app/cli/writing.h"
#include "core/model/change/compose.h"

namespace leto::cli {
namespace {

class UndeleteCommand : public Command {
public:
    QString summary() const override { return QObject::tr("Restore what was deleted, with its history"); }

    void define(Syntax &syntax) override
    {
        syntax.details = QObject::tr("Undoes the latest deletion there, as long as the address is still free.");
        m_extent.define(syntax);
        m_write.define(syntax);
        syntax.examples = {"undelete shop/dev/db", "undelete --app shop"};
    }

    bool runsForEachMatch() const override { return false; }

    Result<Status> run(Session &session) override
    {
        LETO_TRY(scope, m_extent.scope());
        LETO_CHECK(session.require(Feature::Undeletion));
        LETO_TRY(catalog, session.catalog(scope));
        LETO_TRY(change, restorationOf(catalog, scope));
        return deliver(session, std::move(change), m_write);
    }

private:
    Extent m_extent;
    WriteOptions m_write;
};

LETO_COMMAND(UndeleteCommand, "undelete", Topic::Namespaces);

} // namespace
} // namespace leto::cli
