#include "app/cli/documents.h"
#include "core/compare/document_edits.h"

namespace leto::cli {
namespace {

class RollbackCommand : public Command {
public:
    QString summary() const override { return QObject::tr("Release the content of an earlier release again"); }

    void define(Syntax &syntax) override
    {
        syntax.details = QObject::tr("It makes a new release; history loses nothing.");
        syntax.argument("ADDRESS", m_address, QObject::tr("The namespace"));
        syntax.option("--to", "N", m_release, QObject::tr("The release to go back to; the first is 1")).isRequired =
            true;
        syntax.option("-k,--key", "KEY", m_keys, QObject::tr("Only this key; can be repeated"));
        m_section.define(syntax);
        m_write.define(syntax);
        syntax.examples = {"rollback shop/prod --to 3", "rollback shop/prod/app.yml --to 3 --key db.pool"};
    }

    Result<Status> run(Session &session) override
    {
        LETO_TRY(catalog, session.catalog());
        LETO_TRY(current, session.read(catalog, m_address));
        LETO_TRY(earlier, session.read(current.info, m_release));
        LETO_CHECK(m_section.resolve(current, m_keys));
        LETO_TRY(change, rollbackByKey(catalog, current, earlier, m_keys));
        return deliver(session, std::move(change), m_write);
    }

private:
    std::string m_address;
    ReleaseNumber m_release = 0;
    std::vector<std::string> m_keys;
    SectionOption m_section;
    WriteOptions m_write;
};

LETO_COMMAND(RollbackCommand, "rollback", Topic::Releases);

} // namespace
} // namespace leto::cli
