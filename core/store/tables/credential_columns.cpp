#include "core/store/tables/credential_columns.h"

#include "core/secrets/credential.h"
#include "core/store/tables/tables.h"

namespace leto::store {
namespace {

/// By table and column. Each of these tables has a column `id`.
constexpr std::array<std::pair<const Table *, std::string_view>, 3> CredentialColumns{
    {{&tables::AccessKeys, "secret"}, {&tables::Webhooks, "secret"}, {&tables::Webhooks, "url"}}};

} // namespace

Result<ClearCredentials> ClearCredentials::load(Database &database)
{
    static_assert(SealedCredentialPrefix.size() == 7);
    LETO_TRY(count,
             database.selectNumber("SELECT (SELECT count(*) FROM access_keys WHERE substr(secret, 1, 7) <> ?) + "
                                   "(SELECT count(*) FROM webhooks WHERE substr(secret, 1, 7) <> ?)",
                                   {SealedCredentialPrefix, SealedCredentialPrefix}));
    return ClearCredentials{count};
}

Result<> rewriteCredentials(Database &database, const CellRewriter &rewrite)
{
    for (const auto &[table, column] : CredentialColumns) {
        const std::string select = toUtf8(fill(QStringLiteral("SELECT id, %2 FROM %1"), table->layout().name, column));
        LETO_TRY(rows, database.select(select, {}, [](SqlRow &row) { return std::pair{row.number(), row.text()}; }));
        for (const auto &[id, stored] : rows) {
            LETO_TRY(rewritten, rewrite(stored));
            if (rewritten != stored)
                LETO_CHECK(table->update(database, "WHERE id = ?", {id}, {{column, rewritten}}));
        }
    }
    return {};
}

void sealCredentialsWhenCopied(std::span<TableShape> shapes, const std::string &publicKey)
{
    const auto seal = [publicKey](const std::string &stored) -> Result<std::string> {
        return isSealedCredential(stored) ? stored : sealCredential(stored, publicKey);
    };
    for (TableShape &shape : shapes) {
        for (const auto &[table, column] : CredentialColumns) {
            if (shape.name == table->layout().name)
                shape.rewriters[std::string(column)] = seal;
        }
    }
}

} // namespace leto::store
