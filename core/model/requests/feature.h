#pragma once

namespace leto {

/// What a backend may lack.
enum class Feature {
    /// A change over several namespaces lands whole or not at all.
    AtomicChanges,
    History,
    /// The store-wide record of changes: the timeline, reverting, and reading as of a time.
    Activity,
    Deletion,
    /// Listing deleted namespaces, and restoring them.
    Undeletion,
    /// Moving a row.
    Ordering,
    Marks,
    /// The order and protection of environments.
    Environments,
    /// Putting a change up for review, in the store or outside it.
    Proposing,
    /// Listing, reviewing and releasing proposals.
    Proposals,
    Schedules,
    /// Users, groups, grants, tokens, approval rules, freezes, the audit log and locks.
    Accounts,
    Gray,
    /// Making a namespace public, and linking to one.
    Sharing,
    AccessKeys,
    /// Knowing which instances hold which release.
    Instances,
    Secrets,
    Rules,
    Search,
    Webhooks,
    /// Backup, restore, check and retention.
    Upkeep,
};

} // namespace leto
