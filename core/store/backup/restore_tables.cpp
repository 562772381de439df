#include "core/store/backup/restore_tables.h"

#include "core/store/schema/schema.h"
#include "core/store/tables/credential_columns.h"
#include "core/store/tables/secret_tables.h"
#include "core/store/tables/tables.h"

namespace leto::store {
namespace {

/// Public names and secret keys are no part's tables: the service merges those of both stores.
std::vector<const Table *> tablesOf(StorePart part)
{
    using namespace tables;
    switch (part) {
    case StorePart::Accounts:
        return {&Users, &Grants};
    case StorePart::Credentials:
        return {&Tokens, &EndedTokens, &ProviderChecks, &tables::AccessKeys, &SignedApps};
    case StorePart::Policy:
        return {&ApprovalRules, &Freezes, &Rules, &Environments, &tables::Retention};
    case StorePart::Webhooks:
        return {&tables::Webhooks, &WebhookNetworks, &WebhookDeliveries, &WebhookMessages};
    case StorePart::Proposals:
        return {&Proposals, &ProposalEvents, &Schedules, &OpenDrafts, &OpenEdits};
    case StorePart::Audit:
        return {&Audit, &AuditTerms};
    case StorePart::Privacy:
    case StorePart::All:
        break;
    }
    return {};
}

Failure cannotKeep(const Error &damage, std::string_view parts)
{
    return failAsDamaged(QObject::tr("%1. A restore keeps those rows, unless you take the backup's with --with %2"),
                         damage.message, parts);
}

} // namespace

Result<> verifyKeptParts(Database &database, const std::set<StorePart> &kept)
{
    for (const StorePart part : kept) {
        for (const Table *table : part == StorePart::Privacy
                 ? std::vector{&tables::PublicNamespaces, &tables::SecretKeys}
                 : tablesOf(part)) {
            if (const Result<> read = table->visit(database, "", {}, [](SqlRow &) { return true; }); !read)
                return read.error().isDamage ? cannotKeep(read.error(), nameOf(part)) : read;
        }
    }
    const Result<Identity> identity = loadIdentity(database);
    if (identity && (kept.contains(StorePart::Credentials) || kept.contains(StorePart::Policy))) {
        if (const Result<> counted = verifyGuardCount(database, *identity); !counted)
            return counted.error().isDamage ? cannotKeep(counted.error(), "credentials --with policy") : counted;
    }
    return {};
}

Result<> loadBackup(Database &backup, Database &database, const std::set<StorePart> &kept, const std::string &publicKey)
{
    LETO_TRY(shapes, tablesOfVersion(currentSchemaVersion()));
    for (const StorePart part : kept) {
        for (const Table *table : tablesOf(part))
            std::erase_if(shapes, [table](const TableShape &shape) { return shape.name == table->layout().name; });
    }
    if (!publicKey.empty())
        sealCredentialsWhenCopied(shapes, publicKey);
    // The identity may be what is damaged.
    const Result<Identity> replaced = loadIdentity(database);
    LETO_CHECK(copyTables(shapes, backup, &database));
    if (!publicKey.empty())
        LETO_CHECK(savePublicKey(database, publicKey));
    LETO_TRY(identity, loadIdentity(database));
    identity.revision = std::max(identity.revision, replaced ? replaced->revision : 0);
    LETO_TRY(lifted, liftRevisions(database, identity, currentTime()));
    // What is replaced may be secret in the backup, and what comes back may be secret now.
    lifted.purged = replaced && replaced->revision == 0 ? lifted.generation : 0;
    return saveWithCounts(database, lifted);
}

} // namespace leto::store
