#include "app/cli/writing.h"
#include "core/model/compose.h"
#include "core/model/diff.h"

namespace leto::cli {
namespace {

class SetCommand : public Command {
public:
    QString summary() const override { return QObject::tr("Add, change or delete keys, and release"); }

    void define(Syntax &syntax) override
    {
        syntax.details = QObject::tr("All the edits make one release. A key keeps its comment and type unless "
                                     "--comment or --type is given; with those, KEY alone keeps its value.");
        syntax.argument("ADDRESS", m_address, QObject::tr("The namespace"));
        syntax.argument("KEY=VALUE", m_pairs, QObject::tr("The value is all that follows the first =")).isRequired =
            false;
        syntax.option("-d,--delete", "KEY", m_deletes, QObject::tr("Delete a key; can be repeated"));
        syntax.option("--comment", "TEXT", m_comment, QObject::tr("The comment of the keys that are set"));
        syntax.option("--type", "TYPE", m_type, QObject::tr("The type of the keys that are set"));
        syntax.flag("--create", m_create, QObject::tr("Create the namespace if it does not exist"));
        m_write.define(syntax);
        syntax.examples = {"set shop/dev db.pool=8 cache.ttl=30 --delete legacy.mode -m 'Tune the cache'",
                           "set shop/dev cache.ttl --type number --comment seconds"};
    }

    Result<Status> run(Session &session) override
    {
        if (m_pairs.empty() && m_deletes.empty())
            return fail(ErrorKind::Invalid, QObject::tr("There is nothing to set: give KEY=VALUE or --delete KEY"));
        if (m_pairs.empty() && (m_comment || m_type))
            return fail(ErrorKind::Invalid, QObject::tr("--comment and --type need a key to set"));
        LETO_CHECK(checkKeysDiffer());
        LETO_TRY(address, Address::parse(m_address));
        LETO_TRY(catalog, session.catalog());
        LETO_TRY(target, readTarget(session, catalog, address, m_create));
        const Snapshot current = target ? target->items : Snapshot();

        std::vector<SourceItem> source;
        for (const std::string &pair : m_pairs) {
            LETO_TRY(item, readPair(pair, current));
            source.push_back(std::move(item));
        }
        std::vector<Entry> entries = diffSource(current, std::move(source), Prune::No);
        for (const std::string &key : m_deletes) {
            if (const ItemPtr item = current.find(key))
                entries.push_back({item, nullptr});
            else
                session.notice(
                    fill(QObject::tr("%1 has no key %2 to delete."), address.toShortString(), inQuotes(key)));
        }
        return deliver(session, makeChange(catalog, {setFor(address, target, std::move(entries))}), m_write);
    }

private:
    Result<> checkKeysDiffer() const
    {
        std::vector<std::string> keys = m_deletes;
        for (const std::string &pair : m_pairs)
            keys.push_back(pair.substr(0, pair.find('=')));
        std::ranges::sort(keys);
        if (const auto twice = std::ranges::adjacent_find(keys); twice != keys.end())
            return fail(ErrorKind::Invalid, QObject::tr("The key %1 is named more than once"), inQuotes(*twice));
        return {};
    }

    Result<SourceItem> readPair(const std::string &pair, const Snapshot &current) const
    {
        if (const std::size_t equals = pair.find('='); equals != std::string::npos)
            return SourceItem{pair.substr(0, equals), pair.substr(equals + 1), m_comment, m_type};
        const ItemPtr item = current.find(pair);
        if (!item || (!m_comment && !m_type))
            return fail(ErrorKind::Invalid, QObject::tr("%1 has no value: write KEY=VALUE"), inQuotes(pair));
        return SourceItem{pair, item->value, m_comment, m_type};
    }

    std::string m_address;
    std::vector<std::string> m_pairs;
    std::vector<std::string> m_deletes;
    std::optional<std::string> m_comment;
    std::optional<ValueType> m_type;
    bool m_create = false;
    WriteOptions m_write;
};

LETO_COMMAND(SetCommand, "set", Topic::Items);

} // namespace
} // namespace leto::cli
