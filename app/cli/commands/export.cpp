#include "app/cli/command.h"
#include "app/cli/gray_options.h"
#include "app/cli/secrets.h"
#include "core/formats/files.h"
#include "core/formats/folder.h"

namespace leto::cli {
namespace {

class ExportCommand : public Command {
public:
    QString summary() const override { return QObject::tr("Write an app or an environment to a folder of files"); }

    void define(Syntax &syntax) override
    {
        syntax.details =
            QObject::tr("Writes [ENV/][CLUSTER/]NAMESPACE.FORMAT for each namespace, and documents as they "
                        "are. apply and drift read such a folder. For one namespace, use get.");
        syntax.argument("SCOPE", m_scope, QObject::tr("APP or APP/ENV"));
        syntax.argument("FOLDER", m_folder, QObject::tr("Created if need be; other files in it stay"));
        Parameter &format = syntax.option("-f,--format", "FORMAT", m_format, QObject::tr("The files' format"));
        std::erase(format.choices, nameOf(Format::Shell));
        syntax.option("--encoding", "NAME", m_nonAscii,
                      QObject::tr("With UTF-8, properties have no escapes for what is beyond ASCII"));
        syntax.examples = {"export shop config/", "export shop/prod prod/ --format csv"};
    }

    Result<Status> run(Session &session) override
    {
        LETO_TRY(scope, Scope::parse(m_scope));
        LETO_TRY(catalog, session.catalog());
        LETO_TRY(states, session.readAll(catalog, scope));
        std::vector<NamespaceItems> namespaces;
        namespaces.reserve(states.size());
        for (const NamespaceState &state : states) {
            namespaces.push_back({state.info.address, state.items.items(), state.info.form});
            LETO_CHECK(noticeGray(session, state.info));
        }
        LETO_TRY(notices, writeFolder(m_folder, scope, namespaces, m_format, m_nonAscii));
        for (const QString &notice : notices)
            session.notice(notice);
        std::vector<ItemPtr> secrets;
        for (const NamespaceItems &each : namespaces)
            std::ranges::copy_if(each.items, std::back_inserter(secrets), &Item::isSecret);
        noticeLeftOut(session, secrets);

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
    std::string m_scope;
    QString m_folder;
    Format m_format = Format::Properties;
    NonAscii m_nonAscii = NonAscii::Escaped;
};

LETO_COMMAND(ExportCommand, "export", Topic::Items);

} // namespace
} // namespace leto::cli
