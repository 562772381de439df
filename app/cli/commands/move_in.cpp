#include "app/cli/command.h"
#include "app/cli/writing.h"
#include "core/client/moving.h"

namespace leto::cli {
namespace {

class MoveInCommand : public Command {
public:
    QString summary() const override
    {
        return QObject::tr("Promote everything from another connection, as one change");
    }

    void define(Syntax &syntax) override
    {
        syntax.details = QObject::tr(
            "Each namespace keeps its address, and each document its text. The source stays as it is. Run it "
            "again to bring over what has changed there; it deletes nothing.");
        syntax.argument("SOURCE", m_source, QObject::tr("As for -c. Its credential is LETO_FROM_TOKEN"));
        syntax.argument("PREFIX", m_prefix, QObject::tr("Only APP, APP/ENV or an address; any part may be *"));
        m_write.define(syntax);
        syntax.examples = {"move-in git+https://git.example.com/ops/config.git --dry-run",
                           "move-in nacos+https://nacos.example.com:8848 '*/dev'"};
    }

    bool runsForEachMatch() const override { return false; }

    Result<Status> run(Session &session) override
    {
        LETO_TRY(scope, Scope::parse(m_prefix.value_or("")));
        LETO_TRY(other, session.otherStore(m_source, QStringLiteral("SOURCE")));
        LETO_TRY(source, other->backend());
        LETO_TRY(target, session.backend());
        LETO_TRY(catalog, session.catalog(scope));
        LETO_TRY(move, composeMove(*source, {*target, catalog}, scope));
        for (const std::string &note : move.notes)
            session.notice(toQString(note));
        if (!move.change.sets.empty())
            return deliver(session, std::move(move.change), m_write);
        session.printDone(QObject::tr("The store has all of it already."));
        return Status::Done;
    }

private:
    QString m_source;
    std::optional<std::string> m_prefix;
    WriteOptions m_write;
};

LETO_COMMAND(MoveInCommand, "move-in", Topic::Environments);

} // namespace
} // namespace leto::cli
