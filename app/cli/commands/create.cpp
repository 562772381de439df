#include "app/cli/writing.h"
#include "core/formats/namespace_file.h"
#include "core/model/change/compose.h"

namespace leto::cli {
namespace {

class CreateCommand : public Command {
public:
    QString summary() const override { return QObject::tr("Create an empty namespace"); }

    void define(Syntax &syntax) override
    {
        syntax.details = QObject::tr(
            "The app, environment and cluster are created too. A name that ends in .yaml, .yml, .json, .xml or .txt "
            "makes a namespace that holds one document. So does one that ends in .toml, .ini, .env, .conf or .cfg, if "
            "it is a document in another environment; the first of those is made by apply --create.");
        syntax.argument("ADDRESS", m_addresses, QObject::tr("Where to create it"));
        m_write.define(syntax);
        syntax.examples = {"create shop/dev shop/prod", "create shop/prod/east/logging.yaml"};
    }

    Result<Status> run(Session &session) override
    {
        LETO_TRY(catalog, session.catalog());
        std::vector<ItemChangeSet> sets;
        for (const std::string &text : m_addresses) {
            LETO_TRY(address, Address::parse(text));
            if (const NamespaceInfo *existing = catalog.find(address))
                return fail(ErrorKind::Conflict, QObject::tr("%1 exists already"), existing->address.toShortString());
            sets.push_back(creationOf(address, {}, formAt(catalog, address, false).isChosen));
        }
        return deliver(session, makeChange(catalog, std::move(sets)), m_write);
    }

private:
    std::vector<std::string> m_addresses;
    WriteOptions m_write;
};

LETO_COMMAND(CreateCommand, "create", Topic::Namespaces);

} // namespace
} // namespace leto::cli
