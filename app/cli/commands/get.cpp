#include "app/cli/change_printer.h"
#include "app/cli/command.h"
#include "core/formats/namespace_file.h"

namespace leto::cli {
namespace {

class GetCommand : public Command {
public:
    QString summary() const override { return QObject::tr("Print a namespace, or the value of one key"); }

    void define(Syntax &syntax) override
    {
        syntax.details = QObject::tr("With a key, prints its exact value and a line feed. Without one, prints "
                                     "properties, or a document's text byte for byte.");
        syntax.argument("ADDRESS", m_address, QObject::tr("The namespace"));
        syntax.argument("KEY", m_key, QObject::tr("One of its keys"));
        syntax.option("-r,--release", "N", m_release, QObject::tr("Read a past release"));
        syntax.option("-f,--format", "FORMAT", m_format, QObject::tr("How to write the items"));
        syntax.examples = {"get shop/prod db.pool", "get shop/prod --format env > .env", "get shop/prod --release 3"};
    }

    Result<Status> run(Session &session) override
    {
        if (session.options.json && m_format.value_or(Format::Json) != Format::Json)
            return fail(ErrorKind::Invalid, QObject::tr("--json does not go with another --format"));
        LETO_TRY(catalog, session.catalog());
        LETO_TRY(state, session.read(catalog, m_address, m_release));
        const Address &address = state.info.address;
        const ItemPtr item = m_key ? state.items.find(*m_key) : nullptr;
        if (m_key && !item)
            return fail(ErrorKind::NotFound, QObject::tr("%1 has no key %2"), address.toShortString(),
                        inQuotes(*m_key));

        if (!item || m_format) {
            LETO_TRY(text,
                     writeNamespace(address, item ? std::vector{item} : state.items.items(),
                                    session.options.json ? Format::Json : m_format));
            session.out.data(text);
        } else if (session.options.json) {
            printJson(session, *item, state.items.stampOf(item->key));
        } else {
            session.out.data(item->value + '\n');
        }
        return Status::Done;
    }

private:
    static void printJson(Session &session, const Item &item, const StampPtr &stamp)
    {
        JsonWriter json = session.beginJson();
        json.beginObject().member("key", item.key).member("value", item.value);
        json.member("comment", item.comment).member("type", nameOf(item.type));
        if (stamp)
            writeStampMembers(json, *stamp);
        session.print(json.endObject());
    }

    std::string m_address;
    std::optional<std::string> m_key;
    std::optional<ReleaseNumber> m_release;
    std::optional<Format> m_format;
};

LETO_COMMAND(GetCommand, "get", Topic::Items);

} // namespace
} // namespace leto::cli
