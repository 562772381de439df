#include "app/cli/command.h"
#include "app/cli/table.h"

namespace leto::cli {
namespace {

class ListCommand : public Command {
public:
    QString summary() const override { return QObject::tr("List namespaces"); }

    void define(Syntax &syntax) override
    {
        syntax.argument("PREFIX", m_prefix, QObject::tr("APP, APP/ENV or an address; any part may be *"));
        syntax.flag("--deleted", m_deleted, QObject::tr("List the deleted ones, which undelete can restore"));
        syntax.examples = {"list", "list shop/prod", "list '*/prod'"};
    }

    Result<Status> run(Session &session) override
    {
        LETO_TRY(scope, Scope::parse(m_prefix.value_or("")));
        if (m_deleted)
            LETO_CHECK(session.require(Feature::Undeletion));
        LETO_TRY(catalog, session.catalog(scope));
        LETO_TRY(backend, session.backend());
        if (!scope.parts.empty() && backend->capabilities().has(Feature::Proposals)) {
            LETO_TRY(open, session.call(request::ListProposals{ProposalState::Open, {}, INT32_MAX}));
            catalog.proposals = std::move(open);
        }
        std::erase_if(catalog.namespaces, [&](const NamespaceInfo &info) {
            return info.deleted != m_deleted || !scope.contains(info.address);
        });
        session.noticeIfNoStore();
        if (session.options.json)
            printJson(session, catalog);
        else if (!catalog.namespaces.empty())
            printTable(session.out, catalog);
        else if (m_deleted || m_prefix)
            session.notice(QObject::tr("No namespace matches."));
        else
            session.notice(QObject::tr("There is no namespace yet. To make one, run: letoctl create APP/ENV"));
        return Status::Done;
    }

private:
    static void printJson(Session &session, const Catalog &catalog)
    {
        JsonWriter json = session.beginJson();
        json.beginArray();
        for (const NamespaceInfo &info : catalog.namespaces) {
            const Address &address = info.address;
            json.beginObject(JsonStyle::Inline).member("address", address.toString()).member("app", address.app);
            json.member("env", address.env).member("cluster", address.cluster).member("namespace", address.name);
            // A portal lists only names.
            if (info.revision != 0)
                json.member("release", info.release).member("keys", info.itemCount);
            json.member("id", info.id).member("gray", info.gray != 0);
            json.member("proposals", catalog.proposalsOn(address).size()).endObject();
        }
        session.print(json.endArray());
    }

    static void printTable(Output &output, const Catalog &catalog)
    {
        Table table = Table::listing(output, {QObject::tr("Address"), QObject::tr("Release"), QObject::tr("Keys")});
        for (const NamespaceInfo &info : catalog.namespaces) {
            const bool isKnown = info.revision != 0;
            Table::Cells cells{label(info.address.toString()), isKnown ? std::to_string(info.release) : "-",
                               isKnown ? std::to_string(info.itemCount) : "-"};
            if (const std::size_t open = catalog.proposalsOn(info.address).size(); open > 0)
                cells.push_back(output.toned(Tone::Update, toUtf8(fill(QObject::tr("%1 unpublished"), open))));
            if (info.gray != 0)
                cells.push_back(output.toned(Tone::Update, toUtf8(QObject::tr("gray change"))));
            table.add(std::move(cells));
        }
        table.print(output);
    }

    std::optional<std::string> m_prefix;
    bool m_deleted = false;
};

LETO_COMMAND(ListCommand, "list", Topic::Namespaces);

} // namespace
} // namespace leto::cli
