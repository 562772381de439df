#include "core/store/tables/tables.h"

namespace leto::store::tables {

const Table Identity({"store", "",
                      "id, revision, access_revision, generation, purged, namespace_count, guard_count, "
                      "settings_revision, account_revision"});
const Table Namespaces({"namespaces", "id",
                        "id, app, env, cluster, name, head, item_count, revision, deleted, app_epoch, gray, "
                        "is_chosen_document, layers_by_key"});
const Table NamespacesInPlace({.name = Namespaces.layout().name,
                               .key = Namespaces.layout().key,
                               .columns = Namespaces.layout().columns,
                               .fixed = "app, env, cluster, name"});
const Table Releases({"releases", "namespace_id, number",
                      "number, author, time, title, origin, change_id, fingerprint, creates, updates, deletes, "
                      "emergency, released_by, on_behalf_of, approvers, namespace_id, revision, checksum",
                      "entries"});
const Table Checkpoints({"checkpoints", "namespace_id, number", "namespace_id, number, checksum", "items"});
const Table LogParts({"log_parts", "namespace_id, owner, number, place", "namespace_id, owner, number, place",
                      "bytes"});
const Table Changes({"changes", "id", "id, fingerprint, revision, outcomes, findings"});
const Table Audit({"audit", "id", "id, time, actor, source, action, target, detail, app_epoch", "", true});
const Table Marks({"marks", "app_key, namespace_key, item_key",
                   "app, namespace, item_key, reason, author, time, app_key, namespace_key"});
const Table Environments({"environments", "place", "name, protected, place"});
const Table Users({"users", "name_key",
                   "name_key, name, password, disabled, is_service, must_change, member_of, provider_id, "
                   "provider_groups, confirmed_until, revision"});
const Table Grants({"grants", "user_key, scope, role, app_epoch", "user_key, scope, role, app_epoch"});
const Table Tokens({"tokens", "id",
                    "hash, id, owner, name, created, expires, session, role, scope, hides_secrets, used"});
const Table ApprovalRules({"approval_rules", "scope", "scope, approvals, group_name"});
const Table Proposals({"proposals", "id",
                       "id, state, title, author, created, fingerprint, targets, event_count, change_id, findings, "
                       "consents_to_all, checksum",
                       "plan"});
const Table ProposalEvents({"proposal_events", "id", "id, proposal_id, verdict, author, time, text", "", true});
const Table Grays({"grays", "namespace_id", "namespace_id, time, checksum", "plan"});
const Table PublicNamespaces({"public_namespaces", "name_key", "app, name, app_epoch, dormant, name_key"});
const Table AccessKeys({"access_keys", "id",
                        "id, app, env, mode, name, author, created, proposed_mode, approvers, app_epoch, secret"});
const Table SignedApps({"signed_apps", "app_key, env_key, app_epoch", "app_key, env_key, app_epoch"});
const Table Sightings({"sightings", "env_key, name_key, app_key, node",
                       "env_key, name_key, app_key, content, node, saved"});
const Table OpenApps({"open_apps", "app_key, app_epoch",
                      "name, org_id, org_name, owner_name, owner_email, app_key, app_epoch"});
const Table OpenComments({"open_comments", "app_key, app_epoch, name_key", "remark, app_key, app_epoch, name_key"});
const Table OpenDrafts({"open_drafts", "id", "id, namespace_id, proposal_id, writes, proposed, editor, time, rules"});
const Table OpenEdits({"open_edits", "draft_id, key_hash",
                       "item_key, entry, draft_id, key_hash, first_write, last_write"});
const Table OpenReleases({"open_releases", "namespace_id, number, echo",
                          "number, echo, title, remark, author, time, namespace_id"});
const Table OpenRollbacks({"open_rollbacks", "namespace_id, number", "restores, namespace_id, number"});
const Table PublicKey({"secret_key", "place", "public_key, place"});
const Table
    Rules({"rules", "app_key, app_epoch, place",
           "app_epoch, app, namespace, item_key, required, minimum, maximum, pattern, env, choices, app_key, place"});
const Table Schedules({"schedules", "proposal_id", "proposal_id, due, releaser, held, by_owner"});
const Table Webhooks({"webhooks", "id",
                      "scope, id, url, on_release, on_proposal, author, created, by_owner, format, app_epoch, secret"});
const Table WebhookNetworks({"webhook_networks", "network", "network"});
const Table WebhookDeliveries({"webhook_deliveries", "webhook_id, number",
                               "webhook_id, number, event, title, created, state, attempts, due, result"});
const Table WebhookMessages({"webhook_messages", "webhook_id, number", "id, body, webhook_id, number"});
const Table SecretKeys({"secret_keys", "name_key, app_key, address_key, key_digest",
                        "item_key, address_key, name_key, app_key, key_digest"});
const Table Overwritten({"overwritten", "address_key", "address_key"});
const Table Activity(
    {"activity", "id",
     "id, change_id, revision, time, author, title, origin, emergency, released_by, on_behalf_of, approvers, outcomes",
     "", true});
const Table ActivityTerms({"activity_terms", "term, block", "block, places, term"});
const Table AuditTerms({"audit_terms", "term, block", "block, places, term"});
const Table Retention({"retention", "what", "what, days, swept"});
const Table EndedTokens({"ended_tokens", "hash", "id, owner, name, ended, hash"});
const Table ProviderChecks({"provider_checks", "user_key", "user_key, due, secret"});
const Table Freezes({"freezes", "id", "scope, id, begins, ends, reason, author"});

std::span<const Table *const> all()
{
    static constexpr std::array Tables{&Identity,         &Namespaces,    &Releases,        &Checkpoints,
                                       &LogParts,         &Changes,       &Audit,           &Marks,
                                       &Environments,     &Users,         &Grants,          &Tokens,
                                       &ApprovalRules,    &Proposals,     &ProposalEvents,  &Grays,
                                       &PublicNamespaces, &AccessKeys,    &SignedApps,      &Sightings,
                                       &OpenApps,         &OpenComments,  &OpenDrafts,      &OpenEdits,
                                       &OpenReleases,     &OpenRollbacks, &PublicKey,       &Rules,
                                       &Schedules,        &Webhooks,      &WebhookNetworks, &WebhookDeliveries,
                                       &WebhookMessages,  &SecretKeys,    &Overwritten,     &Activity,
                                       &ActivityTerms,    &AuditTerms,    &Retention,       &EndedTokens,
                                       &ProviderChecks,   &Freezes};
    return Tables;
}

} // namespace leto::store::tables
