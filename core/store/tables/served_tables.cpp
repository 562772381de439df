#include "core/store/tables/served_tables.h"

#include "core/model/change/digest.h"

namespace leto::store {

Result<std::optional<StoredGray>> loadGray(Database &database, const std::string &namespaceId)
{
    std::optional<StoredGray> sound;
    LETO_CHECK(database.visit("SELECT time, plan, checksum FROM grays WHERE namespace_id = ?", {namespaceId},
                              [&](SqlRow &row) -> Result<bool> {
                                  if (StoredGray gray{row.time(), row.text()}; digest(gray.plan) == row.text())
                                      sound = std::move(gray);
                                  return false;
                              }));
    return sound;
}

Result<> saveGray(Database &database, const std::string &namespaceId, const StoredGray &gray)
{
    return database.execute("INSERT INTO grays VALUES (?, ?, ?, ?) ON CONFLICT (namespace_id) DO UPDATE SET "
                            "time = excluded.time, checksum = excluded.checksum, plan = excluded.plan",
                            {namespaceId, gray.time, digest(gray.plan), gray.plan});
}

Result<> deleteGray(Database &database, const std::string &namespaceId)
{
    return database.execute("DELETE FROM grays WHERE namespace_id = ?", {namespaceId});
}

Result<PublicNames> PublicNames::load(Database &database)
{
    LETO_TRY(names,
             database.select("SELECT app, name, app_epoch, dormant FROM public_namespaces ORDER BY name_key", {},
                             [](SqlRow &row) {
                                 return PublicName{{row.text(), row.text()}, row.number(), row.flag()};
                             }));
    return PublicNames{std::move(names)};
}

const PublicName *PublicNames::find(std::string_view name) const
{
    const auto found =
        std::ranges::find_if(all, [name](const PublicName &known) { return sameName(known.shared.name, name); });
    return found == all.end() ? nullptr : &*found;
}

Result<> savePublicName(Database &database, const PublicName &name)
{
    LETO_CHECK(deletePublicName(database, name.shared.name));
    return database.execute("INSERT INTO public_namespaces VALUES (?, ?, ?, ?, ?)",
                            {folded(name.shared.name), name.shared.name, name.shared.app, name.appEpoch, name.dormant});
}

Result<> deletePublicName(Database &database, std::string_view name)
{
    return database.execute("DELETE FROM public_namespaces WHERE name_key = ?", {folded(name)});
}

} // namespace leto::store
