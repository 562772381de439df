#include "core/store/tables/delivery_tables.h"

#include "core/store/log/codec.h"
#include "core/store/tables/tables.h"

namespace leto::store {

Result<AccessKeys> AccessKeys::load(Database &database)
{
    LETO_TRY(keys, tables::AccessKeys.select(database, "ORDER BY id", {}, [](SqlRow &row) {
        return StoredKey{{row.number(), row.text(), row.text(),
                          fromName<KeyMode>(row.text()).value_or(KeyMode::Disabled), row.text(), row.text(), row.time(),
                          fromName<KeyMode>(row.text()), codec::decodeNames(row.text())},
                         row.number(),
                         row.text()};
    }));
    LETO_TRY(signedApps, tables::SignedApps.select(database, "", {}, [](SqlRow &row) {
        return SignedApp{row.text(), row.text(), row.number()};
    }));
    return AccessKeys{std::move(keys), std::move(signedApps)};
}

Result<> saveSignedApp(Database &database, const SignedApp &app)
{
    return tables::SignedApps.insertIfAbsent(database, {app.app, app.env, app.appEpoch});
}

Result<> saveAccessKey(Database &database, const StoredKey &stored)
{
    const AccessKey &key = stored.key;
    if (key.mode == KeyMode::Enforce)
        LETO_CHECK(saveSignedApp(database, {folded(key.app), folded(key.env), stored.appEpoch}));
    return tables::AccessKeys.put(database,
                                  {key.id, key.app, key.env, nameOf(key.mode), key.name, key.author, key.created,
                                   key.proposedMode ? nameOf(*key.proposedMode) : "", codec::encodeNames(key.approvers),
                                   stored.appEpoch, stored.secret});
}

Result<> deleteAccessKey(Database &database, std::int64_t id)
{
    return database.execute("DELETE FROM access_keys WHERE id = ?", {id});
}

bool SightingsKey::matches(const SightingsKey &other) const
{
    return (env.empty() || env == other.env) && (name.empty() || name == other.name)
        && (app.empty() || app == other.app);
}

Result<> saveSightings(Database &database, const std::string &node, Time now, const SightingsRow &row)
{
    return tables::Sightings.put(database, {row.key.env, row.key.name, row.key.app, row.content, node, now});
}

Result<std::vector<SightingsRow>> loadSightings(Database &database, const SightingsKey &filter, Time since)
{
    const auto read = [](SqlRow &row) { return SightingsRow{{row.text(), row.text(), row.text()}, row.text()}; };
    // Names are ASCII, so an empty one becomes the range of all.
    const auto last = [](const std::string &name) { return name.empty() ? std::string("\x7F") : name; };
    return tables::Sightings.select(
        database,
        "WHERE env_key BETWEEN ? AND ? "
        "AND name_key BETWEEN ? AND ? AND app_key BETWEEN ? AND ? AND saved >= ?",
        {filter.env, last(filter.env), filter.name, last(filter.name), filter.app, last(filter.app), since}, read,
        Table::Reading::SkippingDamage);
}

Result<> deleteSightings(Database &database, Time savedBefore)
{
    return database.execute("DELETE FROM sightings WHERE saved < ?", {savedBefore});
}

} // namespace leto::store
