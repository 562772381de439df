#pragma once

#include "core/client/served/served_copy.h"

#include <QProcessEnvironment>

#include <map>

/// Keys as environment variables.
namespace leto::cli {

using Variables = std::map<std::string, std::string>;

/// db.max-size gives DB_MAX_SIZE, and hosts[0].name gives HOSTS_0_NAME.
std::string variableNameOf(std::string_view key, std::string_view prefix);

/// The keys of all the copies, renamed. Fails if two give one name.
Result<std::vector<ItemPtr>> keysAsVariables(const ServedCopies &copies, const std::string &section,
                                             std::string_view prefix);

/// The same, for a program. Fails as well for a variable that would choose the code that runs, as PATH does.
Result<Variables> variablesOf(const ServedCopies &copies, const std::string &section, std::string_view prefix);

/// This process's, with the variables laid over it, and without Leto's credentials.
QProcessEnvironment environmentWith(const Variables &variables);

} // namespace leto::cli
