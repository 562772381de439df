#include "core/store/tables/served_tables.h"

#include "core/model/change/digest.h"
#include "core/model/spring_names.h"
#include "core/store/tables/tables.h"

namespace leto::store {

Result<std::optional<StoredGray>> loadGray(Database &database, const std::string &namespaceId)
{
    std::optional<StoredGray> sound;
    const auto read = [&](SqlRow &row) {
        row.skip();
        const Time time = row.time();
        const std::string checksum = row.text();
        if (std::string plan = row.text(); digest(plan) == checksum)
            sound = {time, std::move(plan)};
        return false;
    };
    LETO_CHECK(tables::Grays.visit(database, "WHERE namespace_id = ?", {namespaceId}, read, Table::Reading::WithBulk));
    return sound;
}

Result<> saveGray(Database &database, const std::string &namespaceId, const StoredGray &gray)
{
    return tables::Grays.put(database, {namespaceId, gray.time, digest(gray.plan), gray.plan});
}

Result<> deleteGray(Database &database, const std::string &namespaceId)
{
    return database.execute("DELETE FROM grays WHERE namespace_id = ?", {namespaceId});
}

Result<PublicNames> PublicNames::load(Database &database)
{
    LETO_TRY(names, tables::PublicNamespaces.select(database, "ORDER BY name_key", {}, [](SqlRow &row) {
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

std::string PublicNames::nameFor(const Address &address) const
{
    const PublicName *plain = find(address.name);
    const bool isPlainlyPublic = plain && sameName(plain->shared.app, address.app);
    return spring::isShareable(address.app, address.name) && !isPlainlyPublic ? spring::sharedNameOf(address.name)
                                                                              : address.name;
}

Result<> savePublicName(Database &database, const PublicName &name)
{
    return tables::PublicNamespaces.put(
        database, {name.shared.app, name.shared.name, name.appEpoch, name.dormant, folded(name.shared.name)});
}

Result<> deletePublicName(Database &database, std::string_view name)
{
    return database.execute("DELETE FROM public_namespaces WHERE name_key = ?", {folded(name)});
}

} // namespace leto::store
