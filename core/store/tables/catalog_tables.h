#pragma once

#include "core/model/records/catalog.h"
#include "core/store/database.h"

/// The store's identity, its namespaces, the receipts of changes, and the settings for comparing environments.
namespace leto::store {

struct Identity {
    std::string id;
    Revision revision = 0;
    /// Of the last change to users, grants, tokens or approval rules.
    Revision accessRevision = 0;
    /// Of the last time that history was replaced, as by a restore. What was read before then is void.
    Revision generation = 0;
};

inline constexpr std::string_view IdentityQuery = "SELECT id, revision, access_revision, generation FROM store";

Result<Identity> loadIdentity(Database &database);
Result<> saveRevisions(Database &database, const Identity &identity);

Result<std::vector<NamespaceInfo>> loadNamespacesSince(Database &database, Revision revision);
Result<> saveNamespace(Database &database, const NamespaceInfo &info);

Result<std::optional<Receipt>> loadReceipt(Database &database, const std::string &changeId);
Result<> saveReceipt(Database &database, const Receipt &receipt);

Result<std::vector<Environment>> loadEnvironments(Database &database);
Result<> saveEnvironments(Database &database, std::span<const Environment> environments);

Result<std::vector<Mark>> loadMarks(Database &database, std::string_view app, Revision appEpoch);
Result<> saveMark(Database &database, const Mark &mark, Revision appEpoch);
Result<> deleteMark(Database &database, const Mark &mark, Revision appEpoch);

} // namespace leto::store
