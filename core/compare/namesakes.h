#pragma once

#include "core/model/records/catalog.h"

/// Where else in its app a namespace is, or could be.
namespace leto {

/// The address in each environment of its app, whether or not the namespace exists there. A cluster other than the
/// default one counts only where it exists; if that is in one environment, it is paired with the default cluster.
std::vector<Address> acrossEnvironments(const Catalog &catalog, const Address &address);

/// The namespaces of the same app and name, in every environment and cluster.
std::vector<Address> namesakesOf(const Catalog &catalog, const Address &address);

/// Those, and the addresses where it could be created: in each default cluster, and in clusters of its own cluster's
/// name.
std::vector<Address> promotionTargetsOf(const Catalog &catalog, const Address &source);

} // namespace leto
