#include "core/compare/namesakes.h"

namespace leto {

std::vector<Address> acrossEnvironments(const Catalog &catalog, const Address &address)
{
    const bool isDefault = sameName(address.cluster, DefaultCluster);
    std::vector<Address> addresses;
    for (const NamespaceInfo &info : catalog.within({{address.app, "*", isDefault ? "*" : address.cluster}})) {
        const Address there{address.app, info.address.env, address.cluster, address.name};
        // What the user may not view is not in the catalog, and must not pass for missing.
        if ((addresses.empty() || addresses.back() != there) && catalog.allows(Role::View, Scope::of(there)))
            addresses.push_back(there);
    }
    if (!isDefault && addresses.size() == 1) {
        const Address base{address.app, addresses.front().env, std::string(DefaultCluster), address.name};
        if (catalog.find(base))
            addresses.insert(addresses.begin(), base);
    }
    return addresses;
}

std::vector<Address> namesakesOf(const Catalog &catalog, const Address &address)
{
    std::vector<Address> addresses;
    for (const NamespaceInfo &info : catalog.within({{address.app, "*", "*", address.name}}))
        addresses.push_back(info.address);
    return addresses;
}

std::vector<Address> promotionTargetsOf(const Catalog &catalog, const Address &source)
{
    const std::vector<Address> namesakes = namesakesOf(catalog, source);
    std::vector<Address> targets;
    for (const Environment &environment : catalog.environments) {
        const Address base{source.app, environment.name, std::string(DefaultCluster), source.name};
        const Address alike{source.app, environment.name, source.cluster, source.name};
        targets.push_back(base);
        if (alike != base && !catalog.find(alike)
            && !catalog.within({{source.app, environment.name, source.cluster}}).empty())
            targets.push_back(alike);
        std::ranges::copy_if(namesakes, std::back_inserter(targets), [&](const Address &other) {
            return sameName(other.env, environment.name) && other != base;
        });
    }
    std::erase(targets, source);
    return targets;
}

} // namespace leto
