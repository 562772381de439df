#include "app/cli/extent.h"
#include "app/cli/writing.h"
#include "core/model/change/compose.h"

namespace leto::cli {
namespace {

class DeleteCommand : public Command {
public:
    QString summary() const override { return QObject::tr("Delete a namespace, cluster, environment or app"); }

    void define(Syntax &syntax) override
    {
        syntax.details =
            QObject::tr("Its history stays, and undelete restores it, except on Nacos. In a script it needs --yes. To "
                        "delete a key, use set with --delete.");
        m_extent.define(syntax);
        m_write.define(syntax);
        syntax.examples = {"delete shop/dev/db", "delete --env shop/staging --yes"};
    }

    bool runsForEachMatch() const override { return false; }

    Result<Status> run(Session &session) override
    {
        LETO_TRY(scope, m_extent.scope());
        LETO_TRY(catalog, session.catalog(scope));
        LETO_TRY(change, deletionOf(catalog, scope));
        if (m_write.submits() && !m_write.yes && !session.dialogue())
            return fail(ErrorKind::Invalid, QObject::tr("There is no terminal to confirm on. To delete %1, add --yes."),
                        scope.toString());
        return deliver(session, std::move(change), m_write);
    }

private:
    Extent m_extent;
    WriteOptions m_write;
};

LETO_COMMAND(DeleteCommand, "delete", Topic::Namespaces);

} // namespace
} // namespace leto::cli
