#include "app/cli/command.h"
#include "app/cli/desired_state.h"
#include "app/cli/gray_options.h"
#include "app/cli/secrets.h"
#include "core/client/exported/store_export.h"
#include "core/formats/files.h"
#include "core/formats/folder.h"

namespace leto::cli {
namespace {

class ExportCommand : public Command {
public:
    QString summary() const override { return QObject::tr("Write apps or an environment to a folder of files"); }

    void define(Syntax &syntax) override
    {
        syntax.details = QObject::tr(
            "Writes [ENV/][CLUSTER/]NAMESPACE.FORMAT for each namespace, and documents as they "
            "are. apply and drift read such a folder. For one namespace, use get.\nSeveral apps go by --layout, as "
            "import reads them; without it, as APP/ENV/FILE. "
            "A FOLDER that ends in .letoexport is instead one file, with types and marks, for --from-store.");
        syntax.argument("SCOPE", m_scope, QObject::tr("APP or APP/ENV; any part may be *"));
        syntax.argument("FOLDER", m_folder, QObject::tr("Created if need be; other files in it stay"));
        Parameter &format = syntax.option("-f,--format", "FORMAT", m_format, QObject::tr("The files' format"));
        std::erase(format.choices, nameOf(Format::Shell));
        syntax.option("--encoding", "NAME", m_nonAscii,
                      QObject::tr("With UTF-8, properties keep non-ASCII characters unescaped"));
        m_file.defineLayout(syntax);
        defineAsOf(syntax, m_at);
        syntax.examples = {"export shop config/", "export '*' config-repo --layout spring",
                           "export '*/staging' staging.letoexport", "export shop/prod prod/ --format csv"};
    }

    Result<Status> run(Session &session) override
    {
        LETO_TRY(scope, Scope::parse(m_scope));
        LETO_CHECK(session.readAsOf(m_at));
        LETO_TRY(catalog, session.catalog(scope));
        LETO_TRY(states, session.readAll(catalog, scope));
        for (const NamespaceState &state : m_at ? std::span<const NamespaceState>() : states)
            LETO_CHECK(noticeGray(session, state.info));
        LETO_CHECK(isExportFile(m_folder) ? writeOneFile(session, catalog, states)
                                          : writeFiles(session, scope, states));

        if (!session.options.json) {
            session.out.line(fill(QObject::tr("Exported %1 to %2. Namespaces: %3"), scope.toString(),
                                  displayPath(m_folder), states.size()));
            return Status::Done;
        }
        JsonWriter json = session.beginJson();
        json.beginObject().member("folder", m_folder).key("namespaces").beginArray();
        for (const NamespaceState &state : states) {
            json.beginObject(JsonStyle::Inline).member("address", state.info.address.toString());
            json.member("release", state.release.number).endObject();
        }
        session.print(json.endArray().endObject());
        return Status::Done;
    }

private:
    Result<> writeFiles(Session &session, const Scope &scope, std::span<const NamespaceState> states) const
    {
        std::vector<NamespaceItems> namespaces;
        std::vector<ItemPtr> secrets;
        for (const NamespaceState &state : states) {
            namespaces.push_back({state.info.address, state.items.items(), state.info.form});
            std::ranges::copy_if(namespaces.back().items, std::back_inserter(secrets), &Item::isSecret);
        }
        LETO_TRY(layout, Layout::forExport(m_file.layout, scope));
        LETO_TRY(notices, writeFolder(m_folder, *layout, namespaces, m_format, m_nonAscii));
        for (const QString &notice : notices)
            session.notice(notice);
        noticeLeftOut(session, secrets);
        return {};
    }

    Result<> writeOneFile(Session &session, const Catalog &catalog, const std::vector<NamespaceState> &states) const
    {
        LETO_TRY(backend, session.backend());
        return PendingExport(*backend, catalog, states).save(m_folder);
    }

    FileOptions m_file;
    std::optional<std::string> m_at;
    std::string m_scope;
    QString m_folder;
    Format m_format = Format::Properties;
    NonAscii m_nonAscii = NonAscii::Escaped;
};

LETO_COMMAND(ExportCommand, "export", Topic::Items);

} // namespace
} // namespace leto::cli
