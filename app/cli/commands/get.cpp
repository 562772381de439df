#include "app/cli/change_printer.h"
#include "app/cli/command.h"
#include "app/cli/documents.h"
#include "app/cli/gray_options.h"
#include "app/cli/secrets.h"
#include "core/compare/document_edits.h"
#include "core/document/edit.h"
#include "core/document/key_names.h"
#include "core/formats/namespace_file.h"
#include "core/formats/nested.h"
#include "core/model/requests/secret_requests.h"

namespace leto::cli {
namespace {

class GetCommand : public Command {
public:
    QString summary() const override { return QObject::tr("Print a namespace, or the value of one key"); }

    void define(Syntax &syntax) override
    {
        syntax.details = QObject::tr("With a key, prints its exact value and a line feed. Without one, prints "
                                     "properties, or a document's text byte for byte. With --keys or --nested, KEY "
                                     "can also be a list or a map of a document.");
        syntax.argument("ADDRESS", m_address, QObject::tr("The namespace, or a pattern such as */prod"));
        syntax.argument("KEY", m_key, QObject::tr("One of its keys"));
        syntax.option("-r,--release", "N", m_release, QObject::tr("Read a past release"));
        defineAsOf(syntax, m_at);
        syntax.option("-f,--format", "FORMAT", m_format, QObject::tr("How to write the items"));
        syntax.option("--encoding", "NAME", m_nonAscii,
                      QObject::tr("With UTF-8, properties keep non-ASCII characters unescaped"));
        syntax.flag("--keys", m_asKeys, QObject::tr("Print a document's keys instead of its text"));
        syntax.flag("--nested", m_nested, QObject::tr("Print the keys as a tree of YAML or JSON, with their types"));
        m_section.define(syntax);
        syntax.flag("--reveal", m_reveal,
                    QObject::tr("Print secrets in clear. This needs the release role, and is audited"));
        syntax.flag("--placeholders", m_placeholders,
                    QObject::tr("Print <leto:secret> for a secret even where a script would take it for the value"));
        syntax.examples = {"get shop/prod db.pool", "get shop/prod --format env > .env", "get shop/prod --release 3",
                           "get shop/prod/app.yml --keys --section eu --format env", "get shop/prod --nested"};
    }

    Result<Status> run(Session &session) override
    {
        if (session.options.json && m_format.value_or(Format::Json) != Format::Json)
            return fail(ErrorKind::Invalid, QObject::tr("--json cannot be used with another --format"));
        if (m_at && m_release)
            return fail(ErrorKind::Invalid, QObject::tr("--at cannot be used with --release"));
        LETO_CHECK(session.readAsOf(m_at));
        LETO_TRY(catalog, session.catalogFor(m_address));
        LETO_TRY(state, session.read(catalog, m_address, m_release));
        const Address &address = state.info.address;
        const std::optional<Document> document = documentOf(state);
        const bool listsKeys = m_asKeys || m_nested || (!m_key && !m_section.name.empty());
        if (!m_release && !m_at) {
            LETO_TRY(name, m_key && !listsKeys ? m_section.keyIn(address, document, *m_key) : std::string());
            LETO_CHECK(noticeGray(session, state.info, name.empty() ? std::nullopt : std::optional(name)));
        }
        const bool isText = document && !listsKeys && m_section.name.empty() && (!m_key || m_key == DocumentKey);
        LETO_CHECK(isText ? printText(session, state, *document) : printKeys(session, state, document, listsKeys));
        return Status::Done;
    }

private:
    std::optional<Format> format(const Session &session) const
    {
        return session.options.json ? Format::Json : m_format;
    }

    NonAscii nonAscii(const Session &session) const
    {
        return m_nonAscii.value_or(session.out.isTerminal() ? NonAscii::Raw : NonAscii::Escaped);
    }

    Failure refuseUnknownKey(const Address &address) const
    {
        return fail(ErrorKind::NotFound, QObject::tr("%1 has no key %2"), address.toShortString(), inQuotes(*m_key));
    }

    Result<> printText(Session &session, const NamespaceState &state, const Document &document) const
    {
        const Address &address = state.info.address;
        std::vector<ItemPtr> stored = state.items.items();
        ItemPtr text = state.items.find(DocumentKey);
        if (m_key && !text)
            return refuseUnknownKey(address);
        if (m_reveal && text) {
            LETO_TRY(clear, clearText(document, [&](const Item &secret) -> Result<std::string> {
                         LETO_TRY(opened, session.call(request::RevealSecret{secret}));
                         return opened.value.shown();
                     }));
            text = withValue(*text, std::move(clear));
            stored.clear();
        }
        if (!m_placeholders)
            LETO_CHECK(refuseSecrets(address, stored));
        if (m_key && !m_format) {
            printValue(session, *text, document.isSecret(), state.items.stampOf(DocumentKey));
        } else {
            LETO_TRY(
                written,
                writeNamespace(document.kind(), std::span(&text, text ? 1 : 0), format(session), nonAscii(session)));
            session.out.data(written);
        }
        if (!m_key || m_format || !document.isSecret())
            noticeLeftOut(session, stored);
        return {};
    }

    Result<> printKeys(Session &session, const NamespaceState &state, const std::optional<Document> &document,
                       bool listsKeys) const
    {
        const Address &address = state.info.address;
        LETO_TRY(keys, document || !m_section.name.empty() ? m_section.keysIn(address, document) : state.items);
        const ItemPtr item = m_key ? keys.find(*m_key) : nullptr;
        std::vector<ItemPtr> items = m_key ? std::vector{item} : keys.items();
        if (m_key && !item) {
            items = document ? keysBelow(keys, *m_key) : std::vector<ItemPtr>();
            if (items.empty())
                return refuseUnknownKey(address);
            if (!listsKeys)
                return fail(ErrorKind::Invalid,
                            QObject::tr("%1 is a list or a map. To print it, add --keys or --nested"),
                            inQuotes(*m_key));
        }
        if (m_nested && document && m_section.name.empty())
            leaveOutSections(session, *document, items);
        if (m_reveal)
            LETO_CHECK(reveal(session, items));
        // A whole table in the other formats is for reading, or for an import, which knows the placeholder.
        if (!m_placeholders && (item || m_format == Format::Env || m_format == Format::Shell))
            LETO_CHECK(refuseSecrets(address, items));
        if (item && !m_format && !listsKeys) {
            LETO_TRY(name, m_section.keyIn(address, document, item->key));
            printValue(session, *items.front(), item->isSecret(),
                       session.options.json ? keysOf(state).stampOf(name) : nullptr);
            return {};
        }
        LETO_TRY(text,
                 m_nested ? writeNested(items, format(session).value_or(Format::Yaml))
                          : writeItems(items, format(session).value_or(Format::Properties), nonAscii(session)));
        session.out.data(text);
        noticeLeftOut(session, items);
        return {};
    }

    /// One tree has no place for the keys of a profile.
    static void leaveOutSections(Session &session, const Document &document, std::vector<ItemPtr> &items)
    {
        if (std::erase_if(items, [](const ItemPtr &item) { return !splitSection(item->key).section.empty(); }) > 0)
            session.notice(
                fill(QObject::tr("These are the keys that hold without a profile. --section picks one of: %1"),
                     fewKeys(document.sections(), 20)));
    }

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
            item = withValue(*item, std::move(clear.value));
        }
        return {};
    }

    static void printValue(Session &session, const Item &item, bool isSecret, const StampPtr &stamp)
    {
        if (!session.options.json)
            return session.out.data(item.value.exported() + '\n');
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
    std::optional<std::string> m_at;
    std::optional<Format> m_format;
    std::optional<NonAscii> m_nonAscii;
    SectionOption m_section;
    bool m_asKeys = false;
    bool m_nested = false;
    bool m_reveal = false;
    bool m_placeholders = false;
};

LETO_COMMAND(GetCommand, "get", Topic::Items);

} // namespace
} // namespace leto::cli
