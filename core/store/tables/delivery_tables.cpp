#include "core/store/tables/delivery_tables.h"

namespace leto::store {

Result<AccessKeys> AccessKeys::load(Database &database)
{
    LETO_TRY(keys,
             database.select(
                 "SELECT id, app, env, mode, name, author, created, app_epoch, secret FROM access_keys ORDER BY id", {},
                 [](SqlRow &row) {
                     return StoredKey{{row.number(), row.text(), row.text(),
                                       fromName<KeyMode>(row.text()).value_or(KeyMode::Disabled), row.text(),
                                       row.text(), row.time()},
                                      row.number(),
                                      row.text()};
                 }));
    LETO_TRY(signedApps, database.select("SELECT app_key, env_key, app_epoch FROM signed_apps", {}, [](SqlRow &row) {
        return SignedApp{row.text(), row.text(), row.number()};
    }));
    return AccessKeys{std::move(keys), std::move(signedApps)};
}

Result<> saveAccessKey(Database &database, const StoredKey &stored)
{
    const AccessKey &key = stored.key;
    if (key.mode == KeyMode::Enforce)
        LETO_CHECK(database.execute("INSERT INTO signed_apps VALUES (?, ?, ?) ON CONFLICT DO NOTHING",
                                    {folded(key.app), folded(key.env), stored.appEpoch}));
    return database.execute("INSERT INTO access_keys VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT (id) DO UPDATE SET "
                            "mode = excluded.mode",
                            {key.id, key.app, key.env, nameOf(key.mode), key.name, key.author, key.created,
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
    return database.execute("INSERT INTO sightings VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT (env_key, name_key, app_key, "
                            "node) DO UPDATE SET saved = excluded.saved, content = excluded.content",
                            {row.key.env, row.key.name, row.key.app, node, now, row.content});
}

Result<std::vector<SightingsRow>> loadSightings(Database &database, const SightingsKey &filter, Time since)
{
    const auto read = [](SqlRow &row) { return SightingsRow{{row.text(), row.text(), row.text()}, row.text()}; };
    // Names are ASCII, so an empty one becomes the range of all.
    const auto last = [](const std::string &name) { return name.empty() ? std::string("\x7F") : name; };
    return database.select(
        "SELECT env_key, name_key, app_key, content FROM sightings WHERE env_key BETWEEN ? AND ? "
        "AND name_key BETWEEN ? AND ? AND app_key BETWEEN ? AND ? AND saved >= ?",
        {filter.env, last(filter.env), filter.name, last(filter.name), filter.app, last(filter.app), since}, read);
}

Result<> deleteSightings(Database &database, Time savedBefore)
{
    return database.execute("DELETE FROM sightings WHERE saved < ?", {savedBefore});
}

} // namespace leto::store
