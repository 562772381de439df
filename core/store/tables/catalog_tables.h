#pragma once

#include "core/model/records/catalog.h"
#include "core/store/database.h"

/// The store's identity, its namespaces, the receipts of changes, and the settings for comparing environments.
namespace leto::store {

struct Identity {
    std::string id;
    Revision revision = 0;
    /// Of the last change to approval rules or other settings that are kept in memory.
    Revision accessRevision = 0;
    /// Of the last time that history was replaced, as by a restore. What was read before then is void.
    Revision generation = 0;
    /// The last generation whose old bytes have left the store's files.
    Revision purged = 0;
    /// These show a row that has vanished. For the second see countGuards().
    std::size_t namespaceCount = 0;
    std::size_t guardCount = 0;
    /// Of the last write that did more than edit namespaces which exist.
    Revision settingsRevision = 0;
    /// Of the last change to a user or group, or to its grants or tokens, which leaves `accessRevision` as it is.
    Revision accountRevision = 0;
};

Result<Identity> loadIdentity(Database &database);
Result<> saveIdentity(Database &database, const Identity &identity);
/// With the counts that the tables have now.
Result<> saveWithCounts(Database &database, Identity identity);
/// Gives a new store its id.
Result<> nameStore(Database &database, const std::string &id);

/// The rows whose loss would let something through: approval rules, freezes, rules, access keys and public names.
Result<std::size_t> countGuards(Database &database);
Result<> verifyGuardCount(Database &database, const Identity &identity);

/// For a store that goes on from an earlier state. Starts a generation, and gives every namespace a revision that no
/// client can have heard of, so that each takes it for news. Returns the new identity, which it has saved.
Result<Identity> liftRevisions(Database &database, Identity identity, Time now);

Result<std::vector<NamespaceInfo>> loadNamespacesSince(Database &database, Revision revision);
/// Fails unless there are `count`.
Result<std::vector<NamespaceInfo>> loadAllNamespaces(Database &database, std::size_t count);
/// All whose rows are not damaged.
Result<std::vector<NamespaceInfo>> loadSoundNamespaces(Database &database);
Result<std::optional<NamespaceInfo>> loadNamespace(Database &database, const std::string &id);
/// One that is not deleted, and whose address starts with the names.
Result<std::optional<NamespaceInfo>> loadFirstUnder(Database &database, std::span<const std::string_view> names);
/// Whether loadNamespacesAround() has an index to go by: the scope names an app or a namespace.
bool isIndexed(const Scope &scope);
/// At least those in the scope, deleted or not.
Result<std::vector<NamespaceInfo>> loadNamespacesAround(Database &database, const Scope &scope);
/// The environments that have a namespace which is not deleted, each with one such.
Result<std::vector<NamespaceInfo>> loadOneOfEachEnvironment(Database &database);
/// The highest that any namespace has.
Result<Revision> loadNewestRevision(Database &database);
Result<> verifyNamespaceCount(Database &database, const Identity &identity);
/// Writes less if it is given the row as it was.
Result<> saveNamespace(Database &database, const NamespaceInfo &info, const NamespaceInfo *old = nullptr);

Result<std::optional<Receipt>> loadReceipt(Database &database, const std::string &changeId);
Result<> saveReceipt(Database &database, const Receipt &receipt);

Result<std::vector<Environment>> loadEnvironments(Database &database);
Result<> saveEnvironments(Database &database, std::span<const Environment> environments);

Result<std::vector<Mark>> loadMarks(Database &database, std::string_view app, Revision appEpoch);
/// Of every app that has, or had, any.
Result<std::vector<std::string>> loadMarkedApps(Database &database);
Result<> saveMark(Database &database, const Mark &mark, Revision appEpoch);
Result<> deleteMark(Database &database, const Mark &mark, Revision appEpoch);

} // namespace leto::store
