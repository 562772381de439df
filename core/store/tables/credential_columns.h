#pragma once

#include "core/store/backup/table_copy.h"

/// The columns that hold credentials, in the form of core/secrets/credential.h.
namespace leto::store {

/// The first schema that has all of those columns. Leto was never released with only some.
inline constexpr int FirstSchemaWithCredentials = 7;

/// For Ledger::settings().
struct ClearCredentials {
    /// Of the access keys and webhooks that are stored in clear.
    std::int64_t count = 0;

    static Result<ClearCredentials> load(Database &database);
};

/// Replaces each stored credential with what `rewrite` gives for it.
Result<> rewriteCredentials(Database &database, const CellRewriter &rewrite);

/// Makes copyTables() seal the clear ones to that key.
void sealCredentialsWhenCopied(std::span<TableShape> shapes, const std::string &publicKey);

} // namespace leto::store
