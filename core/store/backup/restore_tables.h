#pragma once

#include "core/model/names.h"
#include "core/store/tables/catalog_tables.h"

#include <set>

namespace leto {

/// What a restore leaves as it is, unless it is asked for. All else is configuration, which always goes back.
enum class StorePart { Accounts, Credentials, Policy, Privacy, Webhooks, Proposals, Audit, All };

template<>
struct EnumNames<StorePart> {
    static constexpr std::array<std::string_view, 8> values{"accounts", "credentials", "policy", "privacy",
                                                            "webhooks", "proposals",   "audit",  "all"};
};

namespace store {

/// Fails if a part that is to be kept is damaged, naming it.
Result<> verifyKeptParts(Database &database, const std::set<StorePart> &kept);

/// Replaces the tables of all but the kept parts with the backup's, and lifts the revisions. Credentials that the
/// backup has in clear are sealed to `publicKey`, which is then the store's, unless it is empty.
Result<> loadBackup(Database &backup, Database &database, const std::set<StorePart> &kept,
                    const std::string &publicKey);

} // namespace store
} // namespace leto
