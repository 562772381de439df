#pragma once

#include "core/store/tables/table.h"

/// The tables of the current schema. A test holds them against the migrations.
namespace leto::store::tables {

extern const Table Identity;
extern const Table Namespaces;
/// The same table, for a row whose address is spelt as it was.
extern const Table NamespacesInPlace;
extern const Table Releases;
extern const Table Checkpoints;
extern const Table LogParts;
extern const Table Changes;
extern const Table Audit;
extern const Table Marks;
extern const Table Environments;
extern const Table Users;
extern const Table Grants;
extern const Table Tokens;
extern const Table ApprovalRules;
extern const Table Proposals;
extern const Table ProposalEvents;
extern const Table Grays;
extern const Table PublicNamespaces;
extern const Table AccessKeys;
extern const Table SignedApps;
extern const Table Sightings;
extern const Table OpenApps;
extern const Table OpenComments;
extern const Table OpenDrafts;
extern const Table OpenEdits;
extern const Table OpenReleases;
extern const Table OpenRollbacks;
extern const Table PublicKey;
extern const Table Rules;
extern const Table Schedules;
extern const Table Webhooks;
extern const Table WebhookNetworks;
extern const Table WebhookDeliveries;
extern const Table WebhookMessages;
extern const Table SecretKeys;
extern const Table Overwritten;
extern const Table Activity;
extern const Table ActivityTerms;
extern const Table AuditTerms;
extern const Table Retention;
extern const Table EndedTokens;
extern const Table ProviderChecks;
extern const Table Freezes;

std::span<const Table *const> all();

} // namespace leto::store::tables
