#include "core/service/catalog/known_environments.h"

#include "core/store/tables/catalog_tables.h"

namespace leto::service {

Result<std::vector<Environment>> allEnvironments(Ledger &ledger)
{
    LETO_TRY(listed, store::loadEnvironments(ledger.database()));
    LETO_TRY(members, store::loadOneOfEachEnvironment(ledger.database()));
    Catalog catalog{.namespaces = std::move(members), .environments = std::move(listed)};
    catalog.arrange();
    return std::move(catalog.environments);
}

std::string_view apolloAliasOf(std::string_view name)
{
    return sameName(name, "PROD") ? "PRO" : sameName(name, "FWS") ? "FAT" : "";
}

Result<std::string> resolveAsApollo(Ledger &ledger, std::string_view name)
{
    const std::string_view alias = apolloAliasOf(name);
    LETO_TRY(environments, alias.empty() ? std::vector<Environment>() : allEnvironments(ledger));
    const auto exists = [&](std::string_view wanted) {
        return std::ranges::any_of(environments,
                                   [&](const Environment &known) { return sameName(known.name, wanted); });
    };
    return std::string(exists(alias) && !exists(name) ? alias : name);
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
