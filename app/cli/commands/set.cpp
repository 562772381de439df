#include "app/cli/documents.h"
#include "app/cli/secret_input.h"
#include "app/cli/secrets.h"
#include "app/cli/writing.h"
#include "core/compare/document_edits.h"
#include "core/document/edit.h"
#include "core/formats/files.h"
#include "core/formats/namespace_file.h"
#include "core/model/change/compose.h"
#include "core/model/change/diff.h"
#include "core/model/requests/secret_requests.h"
#include "core/platform/terminal.h"
#include "core/secrets/sealing.h"

namespace leto::cli {
namespace {

class SetCommand : public Command {
public:
    QString summary() const override { return QObject::tr("Add, change or delete keys, and release"); }

    void define(Syntax &syntax) override
    {
        syntax.details =
            QObject::tr("All the edits make one release. A key keeps its comment and type unless "
                        "--comment or --type is given; with those, or with --secret or --unmark, KEY "
                        "alone keeps its value.\nA secret stays secret when it gets a new value. To keep "
                        "a value out of your shell's history, give it with --stdin.\nIn a document, the rest of the "
                        "text stays as it is. hosts[+0] is a new element before hosts[0], --delete takes "
                        "a whole list, element or map too, and the key content is the whole text.");
        syntax.argument("ADDRESS", m_address, QObject::tr("The namespace, or a pattern such as */prod"));
        syntax.argument("KEY=VALUE", m_pairs, QObject::tr("The value is all that follows the first =")).isRequired =
            false;
        syntax.option("-d,--delete", "KEY", m_deletes, QObject::tr("Delete a key; can be repeated"));
        syntax.option("--comment", "TEXT", m_comment, QObject::tr("The comment of the keys that are set"));
        syntax.option("--type", "TYPE", m_type, QObject::tr("The type of the keys that are set"));
        syntax.flag("--secret", m_secret, QObject::tr("Make the keys secret, and seal their earlier values too"));
        syntax.flag("--unmark", m_unmark,
                    QObject::tr("Make the keys plain, also new ones that would be secret. It is audited"));
        syntax.flag("--stdin", m_stdin,
                    QObject::tr("Read the value of the one KEY from standard input, less a final line feed"));
        syntax.flag("--create", m_create, QObject::tr("Create the namespace if it does not exist"));
        m_section.define(syntax);
        m_write.define(syntax);
        syntax.examples = {"set shop/dev db.pool=8 cache.ttl=30 --delete legacy.mode -m 'Tune the cache'",
                           "set '*/prod' log.level=warn", "set shop/dev cache.ttl --type number --comment seconds",
                           "set shop/prod db.password --secret --stdin < password.txt",
                           "set shop/prod/app.yml db.pool=8 'db.hosts[+0]=db3' --section eu"};
    }

    Result<Status> run(Session &session) override
    {
        if (m_pairs.empty() && m_deletes.empty())
            return fail(ErrorKind::Invalid, QObject::tr("There is nothing to set: give KEY=VALUE or --delete KEY"));
        if (m_pairs.empty() && (m_comment || m_type))
            return fail(ErrorKind::Invalid, QObject::tr("--comment and --type need a key to set"));
        LETO_CHECK(checkSecretOptions());
        LETO_CHECK(checkKeysDiffer());
        LETO_TRY(address, Address::parse(m_address));
        if (m_stdin)
            LETO_CHECK(appendStandardInput(session, m_pairs.front()));
        LETO_TRY(catalog, session.catalogFor(m_address));
        LETO_TRY(target, readTarget(session, catalog, address, m_create));
        m_publicKey = catalog.publicKey;
        const DocumentForm form = formAt(catalog, address, false);
        std::optional<Document> document = documentAt(address, form, target);
        ItemChangeSet set = setFor(address, form, target);

        LETO_TRY(isWhole, document ? namesWholeText() : false);
        const bool isPlainText = m_deletes.empty() && !m_secret && !m_unmark && !m_comment && !m_type;
        if (isWhole && isPlainText && m_pairs.front() != DocumentKey) {
            LETO_CHECK(setText(session, catalog, m_write, target, m_pairs.front().substr(DocumentKey.size() + 1), set));
            return deliver(session, makeChange(catalog, {std::move(set)}), m_write);
        }
        if (document && !isWhole) {
            LETO_CHECK(requireKeys(address, *document));
            LETO_CHECK(setKeys(session, document->keys(), document, set));
            LETO_CHECK(addFollowers(m_write, *document, set));
        } else {
            LETO_CHECK(setKeys(session, target ? target->items : Snapshot(), std::nullopt, set));
        }
        const auto isNamed = [this](const std::string &key) { return std::ranges::count(m_named, key) > 0; };
        LETO_CHECK(addGrayKeys(session, m_write, target, isNamed, set.entries));
        for (const std::string &key : m_absent) {
            if (std::ranges::count(set.entries, key, &Entry::key) == 0)
                session.notice(
                    fill(QObject::tr("%1 has no key %2 to delete."), address.toShortString(), inQuotes(key)));
        }
        return deliver(session, makeChange(catalog, {std::move(set)}), m_write);
    }

private:
    static std::string keyOf(const std::string &pair) { return pair.substr(0, pair.find('=')); }

    Result<bool> namesWholeText() const
    {
        if (std::ranges::count(m_pairs, DocumentKey, keyOf) + std::ranges::count(m_deletes, DocumentKey) == 0)
            return false;
        if (m_pairs.size() + m_deletes.size() > 1 || !m_section.name.empty())
            return fail(ErrorKind::Invalid,
                        QObject::tr("\"content\" is the document's whole text, so it goes with no other key and no "
                                    "--section. A key of that name is \"[content]\""));
        return true;
    }

    /// `document` is set if `current` are its keys.
    Result<> setKeys(Session &session, const Snapshot &current, const std::optional<Document> &document,
                     ItemChangeSet &set)
    {
        const Address &address = set.address;
        if (m_unmark && !m_publicKey.empty()) {
            LETO_TRY(keys, session.call(request::ListSecretKeys{address}));
            m_secretKeys = std::move(keys);
        }
        std::vector<SourceItem> source;
        for (const std::string &pair : m_pairs) {
            const std::string given = keyOf(pair);
            LETO_TRY(key, m_section.keyIn(address, document, given));
            const ItemPtr old = current.find(key);
            LETO_TRY(item, readPair(key, std::string_view(pair).substr(given.size()), old));
            // Once a value is sealed, its type can no longer be told from it.
            if (document && !item.type && (m_secret || m_unmark) && given != pair)
                item.type = typeInDocument(*document, old.get(), item.value);
            const bool wasSecret =
                document ? isSecretIn(current, m_secretKeys, key) : std::ranges::binary_search(m_secretKeys, key);
            LETO_CHECK(applySecrecy(session, address, old, wasSecret, item));
            source.push_back(std::move(item));
            m_named.push_back(std::move(key));
        }
        set.entries = diffSource(current, std::move(source), Prune::No);
        if (document && !m_type)
            completeEntries(*document, set.entries);
        for (const std::string &given : m_deletes) {
            LETO_TRY(key, m_section.keyIn(address, document, given));
            const ItemPtr own = current.find(key);
            const std::vector<ItemPtr> items =
                own ? std::vector{own} : (document ? keysBelow(current, key) : std::vector<ItemPtr>());
            for (const ItemPtr &item : items)
                set.entries.push_back({item, nullptr});
            if (items.empty())
                m_absent.push_back(key);
            m_named.push_back(std::move(key));
        }
        return {};
    }

    Result<> checkSecretOptions() const
    {
        if (m_secret && m_unmark)
            return fail(ErrorKind::Invalid, QObject::tr("--secret cannot be used with --unmark"));
        if (m_pairs.empty() && (m_secret || m_unmark))
            return fail(ErrorKind::Invalid, QObject::tr("--secret and --unmark need a key to set"));
        if (m_stdin && (m_pairs.size() != 1 || m_pairs.front().find('=') != std::string::npos))
            return fail(ErrorKind::Invalid, QObject::tr("--stdin needs one KEY, written without a value"));
        return {};
    }

    static Result<> appendStandardInput(Session &session, std::string &key)
    {
        if (session.valueFromInput) {
            key.append("=").append(*session.valueFromInput);
            return {};
        }
        LETO_TRY(value,
                 platform::isTerminal(stdin) ? readSecret(session, QObject::tr("Value:"))
                                             : readFile(QStringLiteral("-"), limits::ValueBytes + 2));
        // That is what a failed command at the head of a pipe gives.
        if (value.empty())
            return fail(ErrorKind::Invalid, QObject::tr("Standard input is empty. For an empty value, write KEY="));
        value.resize(value.size() - (value.ends_with("\r\n") ? 2 : value.ends_with('\n') ? 1 : 0));
        key.append("=").append(session.valueFromInput.emplace(std::move(value)));
        return {};
    }

    Result<> applySecrecy(Session &session, const Address &address, const ItemPtr &current, bool wasSecret,
                          SourceItem &given)
    {
        if (m_unmark && !wasSecret)
            session.notice(fill(QObject::tr("%1 is not secret."), inQuotes(given.key)));
        if (!m_secret && !(m_unmark && wasSecret))
            return {};
        if (m_publicKey.empty()) {
            LETO_TRY(key, publicKey(session, m_write.dryRun));
            m_publicKey = std::move(key);
        }
        LETO_TRY(sealed, sealItem(*overlay(current, given), m_publicKey, address));
        given.sealed = std::make_shared<const Value>(sealed->value.withUnmarking(m_unmark));
        return {};
    }

    Result<> checkKeysDiffer() const
    {
        std::vector<std::string> keys = m_deletes;
        for (const std::string &pair : m_pairs)
            keys.push_back(keyOf(pair));
        std::ranges::sort(keys);
        if (const auto twice = std::ranges::adjacent_find(keys); twice != keys.end())
            return fail(ErrorKind::Invalid, QObject::tr("The key %1 is named more than once"), inQuotes(*twice));
        return {};
    }

    /// `rest` is "=VALUE", or empty.
    Result<SourceItem> readPair(const std::string &key, std::string_view rest, const ItemPtr &item) const
    {
        if (!rest.empty())
            return SourceItem{key, std::string(rest.substr(1)), m_comment, m_type};
        if (!item || (!m_comment && !m_type && !m_secret && !m_unmark))
            return fail(ErrorKind::Invalid, QObject::tr("%1 has no value: write KEY=VALUE"), inQuotes(key));
        return SourceItem{key,       item->value.exported(),
                          m_comment, m_type,
                          0,         item->isSecret() ? std::make_shared<const Value>(item->value) : nullptr};
    }

    std::string m_address;
    std::vector<std::string> m_pairs;
    std::vector<std::string> m_deletes;
    std::optional<std::string> m_comment;
    std::optional<ValueType> m_type;
    bool m_create = false;
    bool m_secret = false;
    bool m_unmark = false;
    bool m_stdin = false;
    std::string m_publicKey;
    /// Only for --unmark.
    std::vector<std::string> m_secretKeys;
    /// The keys as the namespace names them, and those to delete that it lacks.
    std::vector<std::string> m_named;
    std::vector<std::string> m_absent;
    SectionOption m_section;
    WriteOptions m_write;
};

LETO_COMMAND(SetCommand, "set", Topic::Items);

} // namespace
} // namespace leto::cli
