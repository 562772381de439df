#include "core/store/tables/secrecy_tables.h"

#include "core/model/change/digest.h"
#include "core/store/log/codec.h"
#include "core/store/tables/catalog_tables.h"
#include "core/store/tables/secret_tables.h"
#include "core/store/tables/served_tables.h"

#include <boost/json/parse.hpp>

#include "core/store/log/log_bytes.h"
#include "core/store/tables/tables.h"

namespace leto::store {
namespace {

Result<> addSecretKeysOfLog(Database &database, const NamespaceInfo &info, std::set<std::string> &keys)
{
    return database.visit("SELECT entries FROM releases WHERE namespace_id = ? ORDER BY number", {info.id},
                          [&](SqlRow &row) {
                              const std::string bytes = row.text();
                              if (bytes.find(SealedParts::Prefix) == std::string::npos)
                                  return true;
                              // Damage is for a check to name, and must not keep the store from opening.
                              for (const Entry &entry : codec::decodeEntries(bytes).value_or(std::vector<Entry>())) {
                                  if ((entry.wanted ? entry.wanted : entry.base)->isSecret())
                                      keys.insert(entry.key());
                                  else if (entry.wanted && entry.base && entry.base->isSecret())
                                      keys.erase(entry.key());
                              }
                              return true;
                          });
}

Result<std::set<std::string>> sealedKeysOfRelease(Database &database, const std::string &namespaceId,
                                                  ReleaseNumber number)
{
    LETO_TRY(stored,
             database.selectOne("SELECT checksum, entries FROM releases WHERE namespace_id = ? AND number = ?",
                                {namespaceId, number}, [](SqlRow &row) { return StoredBytes(row); }));
    if (!stored)
        return std::set<std::string>();
    LETO_CHECK(stored->gather(database, {tables::Releases, namespaceId, number}));
    const std::optional<LoggedRelease> logged = codec::decodeRelease(stored->bytes());
    std::set<std::string> keys;
    for (const Entry &entry : logged ? std::span(logged->entries) : std::span<const Entry>()) {
        if (entry.wanted && entry.wanted->isSecret())
            keys.insert(entry.key());
    }
    return keys;
}

void addSecretKeysOfPlan(std::string_view plan, std::set<std::string> &keys)
{
    boost::json::error_code error;
    const boost::json::value json = boost::json::parse(plan, error);
    const boost::json::value *entries = json.find_pointer("/namespaces/0/entries", error);
    if (!entries || !entries->is_array())
        return;
    for (const boost::json::value &entry : entries->get_array()) {
        const boost::json::value *key = entry.find_pointer("/key", error);
        if (key && key->is_string() && entry.find_pointer("/wanted/secret", error))
            keys.emplace(key->get_string());
    }
}

} // namespace

Result<std::vector<std::string>> loadSecretKeys(Database &database, std::string_view name, std::string_view app,
                                                std::string_view otherApp)
{
    return tables::SecretKeys.select(database, "WHERE name_key = ? AND app_key IN (?, ?)",
                                     {folded(name), folded(app), folded(otherApp)}, std::mem_fn(&SqlRow::text));
}

Result<SecretKeysByAddress> loadAllSecretKeys(Database &database)
{
    SecretKeysByAddress keys;
    LETO_CHECK(tables::SecretKeys.visit(database, "", {}, [&](SqlRow &row) {
        std::string key = row.text();
        keys[row.text()].insert(std::move(key));
        return true;
    }));
    return keys;
}

Result<> saveSecretKey(Database &database, const NamespaceInfo &info, std::string_view key)
{
    return tables::SecretKeys.insertIfAbsent(
        database,
        {key, folded(info.address.toString()), folded(info.address.name), folded(info.address.app), digest(key)});
}

Result<> deleteSecretKey(Database &database, const NamespaceInfo &info, std::string_view key)
{
    return database.execute(
        "DELETE FROM secret_keys WHERE name_key = ? AND app_key = ? AND address_key = ? AND key_digest = ?",
        {folded(info.address.name), folded(info.address.app), folded(info.address.toString()), digest(key)});
}

Result<> findSecretKeys(Database &database)
{
    LETO_TRY(publicKey, loadPublicKey(database));
    LETO_TRY(namespaces, publicKey.empty() ? std::vector<NamespaceInfo>() : loadNamespacesSince(database, INT64_MIN));
    for (const NamespaceInfo &info : namespaces) {
        std::set<std::string> keys;
        LETO_CHECK(addSecretKeysOfLog(database, info, keys));
        LETO_TRY(gray, info.gray == 0 ? std::optional<StoredGray>() : loadGray(database, info.id));
        if (gray)
            addSecretKeysOfPlan(gray->plan, keys);
        for (const std::string &key : keys)
            LETO_CHECK(saveSecretKey(database, info, key));
    }
    return {};
}

Result<std::set<std::string>> findSealedSince(Database &database, Database &earlier, const std::string &namespaceId)
{
    const auto loadChecksums = [&](Database &source) {
        return source.select("SELECT number, change_id, checksum FROM releases WHERE namespace_id = ? ORDER BY number",
                             {namespaceId}, [](SqlRow &row) {
                                 return std::tuple{row.number(), row.text(), row.text()};
                             });
    };
    LETO_TRY(now, loadChecksums(database));
    LETO_TRY(then, loadChecksums(earlier));
    std::set<std::string> keys;
    for (const auto &[number, changeId, checksum] : then) {
        const auto same = std::ranges::lower_bound(now, number, {}, [](const auto &row) { return std::get<0>(row); });
        if (same == now.end() || std::get<1>(*same) != changeId || std::get<2>(*same) == checksum)
            continue;
        LETO_TRY(sealedNow, sealedKeysOfRelease(database, namespaceId, number));
        LETO_TRY(sealedThen, sealedKeysOfRelease(earlier, namespaceId, number));
        std::ranges::set_difference(sealedNow, sealedThen, std::inserter(keys, keys.end()));
    }
    return keys;
}

Result<> noteOverwritten(Database &database, const Address &address)
{
    return tables::Overwritten.insertIfAbsent(database, {folded(address.toString())});
}

Result<bool> takeOverwritten(Database &database, const Address &address)
{
    const std::string key = folded(address.toString());
    LETO_TRY(found, database.selectNumber("SELECT 1 FROM overwritten WHERE address_key = ?", {key}));
    if (found != 0)
        LETO_CHECK(database.execute("DELETE FROM overwritten WHERE address_key = ?", {key}));
    return found != 0;
}

} // namespace leto::store
