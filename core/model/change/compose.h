#pragma once

#include "core/model/records/catalog.h"

/// Ways to put a change together. Whatever computes one, it then takes the same road: review, then submit.
namespace leto {

ItemChangeSet editOf(const NamespaceInfo &info, std::vector<Entry> entries);
/// `asDocument` decides for a name that can be either, such as app.toml. A new document is laid over a public one by
/// key.
ItemChangeSet creationOf(const Address &address, std::vector<Entry> entries = {}, bool asDocument = false);

/// A change with a new id, by the catalog's user, for the catalog's store.
Change makeChange(const Catalog &catalog, std::vector<ItemChangeSet> sets, std::string title = {},
                  Origin origin = Origin::Edit);

/// Deletes every namespace in the scope.
Result<Change> deletionOf(const Catalog &catalog, const Scope &scope);

/// Restores the namespaces of the scope that were deleted last, as long as their address is free.
Result<Change> restorationOf(const Catalog &catalog, const Scope &scope);

/// Makes the app's namespaces of that name public, or private.
Result<Change> sharingOf(const Catalog &catalog, const std::string &app, const std::string &name, bool isPublic);

/// Gives the namespace the items and order of an earlier release. The keys that it restores leave the gray change.
Change rollbackOf(const Catalog &catalog, const NamespaceState &current, const NamespaceState &earlier);

/// The same entries, under a new id, for the namespaces that live at the same addresses in another store.
Result<Change> retarget(Change change, const Catalog &catalog);

/// One change that does what all of these do. Its id follows from theirs, so sending the same ones again is a resend.
/// Copies of one plan count once, with the reviews of all. Refuses changes for different stores, and two that want
/// different things for one key.
Result<Change> combineChanges(std::vector<Change> changes);

} // namespace leto
