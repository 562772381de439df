#include "app/cli/change_printer.h"
#include "app/cli/command.h"
#include "app/cli/gray_options.h"
#include "app/cli/secrets.h"
#include "core/formats/namespace_file.h"
#include "core/model/requests/secret_requests.h"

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
        syntax.flag("--reveal", m_reveal,
                    QObject::tr("Print secrets in clear. It takes the release role, and is audited"));
        syntax.flag("--placeholders", m_placeholders,
                    QObject::tr("Print <leto:secret> for a secret even where a script would take it for the value"));
        syntax.examples = {"get shop/prod db.pool", "get shop/prod --format env > .env", "get shop/prod --release 3"};
    }

    Result<Status> run(Session &session) override
    {
        if (session.options.json && m_format.value_or(Format::Json) != Format::Json)
            return fail(ErrorKind::Invalid, QObject::tr("--json does not go with another --format"));
        LETO_TRY(catalog, session.catalog());
        LETO_TRY(state, session.read(catalog, m_address, m_release));
        const Address &address = state.info.address;
        if (!m_release)
            LETO_CHECK(noticeGray(session, state.info, m_key));
        const ItemPtr item = m_key ? state.items.find(*m_key) : nullptr;
        if (m_key && !item)
            return fail(ErrorKind::NotFound, QObject::tr("%1 has no key %2"), address.toShortString(),
                        inQuotes(*m_key));

        std::vector<ItemPtr> items = item ? std::vector{item} : state.items.items();
        if (m_reveal)
            LETO_CHECK(reveal(session, items));
        // A whole table in the other formats is for reading, or for an import, which knows the placeholder.
        if (!m_placeholders && (item || address.documentKind() || m_format == Format::Env || m_format == Format::Shell))
            LETO_CHECK(refuseSecrets(address, items));
        if (!item || m_format) {
            LETO_TRY(text,
                     writeNamespace(address.documentKind(), items, session.options.json ? Format::Json : m_format));
            session.out.data(text);
            noticeLeftOut(session, items);
        } else if (session.options.json) {
            printJson(session, *items.front(), item->isSecret(), state.items.stampOf(item->key));
        } else {
            session.out.data(items.front()->value.exported() + '\n');
        }
        return Status::Done;
    }

private:
    static Result<> refuseSecrets(const Address &address, std::span<const ItemPtr> items)
    {
        std::vector<std::string> keys;
        for (const ItemPtr &item : items) {
            if (item->isSecret())
                keys.push_back(item->key);
        }
        if (keys.empty())
            return {};
        return fail(ErrorKind::Invalid,
                    QObject::tr("Secret in %1: %2. To print the value, add --reveal; for a stand-in, --placeholders."),
                    address.toShortString(), fewKeys(keys));
    }

    static Result<> reveal(Session &session, std::span<ItemPtr> items)
    {
        for (ItemPtr &item : items) {
            if (!item->isSecret())
                continue;
            LETO_TRY(clear, session.call(request::RevealSecret{*item}));
            item = makeItem(std::move(clear));
        }
        return {};
    }

    static void printJson(Session &session, const Item &item, bool isSecret, const StampPtr &stamp)
    {
        JsonWriter json = session.beginJson();
        json.beginObject().member("key", item.key).member("value", item.value.exported());
        json.member("comment", item.comment).member("type", nameOf(item.type));
        if (isSecret)
            json.member("secret", true);
        if (stamp)
            writeStampMembers(json, *stamp);
        session.print(json.endObject());
    }

    std::string m_address;
    std::optional<std::string> m_key;
    std::optional<ReleaseNumber> m_release;
    std::optional<Format> m_format;
    bool m_reveal = false;
    bool m_placeholders = false;
};

LETO_COMMAND(GetCommand, "get", Topic::Items);

} // namespace
} // namespace leto::cli
