#pragma once

#include "core/model/records/catalog.h"
#include "core/store/database.h"

/// Gray changes and public names.
namespace leto::store {

struct StoredGray {
    Time time;
    /// A plan with one set.
    std::string plan;
};

/// Nothing if there is none, or its checksum is wrong.
Result<std::optional<StoredGray>> loadGray(Database &database, const std::string &namespaceId);
Result<> saveGray(Database &database, const std::string &namespaceId, const StoredGray &gray);
Result<> deleteGray(Database &database, const std::string &namespaceId);

struct PublicName {
    PublicNamespace shared;
    Revision appEpoch = 0;
    /// Its owner has deleted every namespace of that name. Restoring one makes it public again.
    bool dormant = false;
};

struct PublicNames {
    std::vector<PublicName> all;

    static Result<PublicNames> load(Database &database);
    const PublicName *find(std::string_view name) const;
    /// The name under which the namespace is public, or would be: its own, or spring::sharedNameOf() that.
    std::string nameFor(const Address &address) const;
};

Result<> savePublicName(Database &database, const PublicName &name);
Result<> deletePublicName(Database &database, std::string_view name);

} // namespace leto::store
