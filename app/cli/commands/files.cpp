#include "app/cli/command.h"
#include "app/cli/table.h"
#include "core/client/foreign/file_listing.h"

namespace leto::cli {
namespace {

class FilesCommand : public Command {
public:
    QString summary() const override { return QObject::tr("On git or Nacos, list each file with its address"); }

    void define(Syntax &syntax) override
    {
        syntax.details = QObject::tr("A file that has no address is listed with the reason.");
        syntax.option("--layout", "LAYOUT", m_request.layout,
                      QObject::tr("Try this layout: spring, helm, tree or a pattern"));
        syntax.option("--folder", "PATH", m_request.folder,
                      QObject::tr("Try the layout on this folder of the repository"));
        syntax.examples = {"-c git+https://git.example.com/ops/config.git files", "files --layout '{env}/{app}.yml'"};
    }

    Result<Status> run(Session &session) override
    {
        LETO_TRY(listing, session.call(m_request));
        if (session.options.json) {
            printJson(session, listing);
            return Status::Done;
        }
        Table table = Table::listing(session.out, {QObject::tr("File"), QObject::tr("Address")});
        for (const ListedFile &file : listing.files)
            table.add({label(file.path),
                       file.address ? label(file.address->toShortString())
                                    : session.out.quiet(toUtf8(describeLeftOut(file)))});
        table.print(session.out);
        LETO_CHECK(session.out.flush());
        session.notice(describeListing(listing));
        return Status::Done;
    }

private:
    static void printJson(Session &session, const FileListing &listing)
    {
        JsonWriter json = session.beginJson();
        json.beginObject().member("layout", listing.layout).member("folder", listing.folder).key("files").beginArray();
        for (const ListedFile &file : listing.files) {
            json.beginObject(JsonStyle::Inline)
                .member("path", findTextFault(file.path) ? printable(file.path) : toQString(file.path));
            if (file.address)
                json.member("address", file.address->toString());
            else
                json.member("reason", file.reason);
            json.endObject();
        }
        session.print(json.endArray().endObject());
    }

    request::ListFiles m_request;
};

LETO_COMMAND(FilesCommand, "files", Topic::Namespaces);

} // namespace
} // namespace leto::cli
