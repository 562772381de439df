#include "core/service/catalog/known_environments.h"

#include "core/store/tables/catalog_tables.h"

#include <set>

namespace leto::service {

Result<std::vector<Environment>> allEnvironments(Ledger &ledger)
{
    LETO_TRY(listed, store::loadEnvironments(ledger.database()));
    Catalog catalog{.environments = std::move(listed)};
    std::set<std::string_view> seen;
    for (const auto &[id, info] : ledger.namespaces()) {
        if (!info.deleted && seen.insert(info.address.env).second)
            catalog.namespaces.push_back(info);
    }
    catalog.arrange();
    return std::move(catalog.environments);
}

Result<std::string> findEnvironmentName(Ledger &ledger, std::string_view name)
{
    LETO_TRY(environments, allEnvironments(ledger));
    for (Environment &environment : environments) {
        if (sameName(environment.name, name))
            return std::move(environment.name);
    }
    return fail(ErrorKind::NotFound, QObject::tr("There is no environment %1"), name);
}

} // namespace leto::service
