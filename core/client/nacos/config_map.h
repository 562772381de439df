#pragma once

#include "core/client/foreign/file_listing.h"
#include "core/client/nacos/server.h"
#include "core/formats/layout.h"
#include "core/model/records/release.h"

#include <set>

namespace leto::nacos {

/// What Nacos calls the syntax of a namespace.
std::string typeOf(const NamespaceInfo &info);

/// Gives each config of a listing its address: the space is the environment, the group the cluster, and the data id
/// gives the app and namespace by a layout.
///
/// A data id can also name a profile, as shop-dev.yaml does. In the space dev that only repeats the environment. In the
/// public space it is the environment, unless a space has that name. Anywhere else it stays in the namespace's name.
class ConfigMap {
public:
    struct Placed {
        Listed listed;
        NamespaceInfo info;
    };

    static Result<ConfigMap> of(const std::string &layout, const Listing &listing);

    const std::vector<Placed> &placed() const { return m_placed; }
    FileListing listing() const;
    /// The address, with the letter case that Nacos has for its app, environment and cluster.
    Address respelt(Address address) const;
    /// For a new namespace. It is refused if it would be read back as another.
    Result<ConfigKey> keyFor(const NamespaceInfo &info) const;

private:
    Result<NamespaceInfo> namespaceOf(const Listed &config) const;
    bool hasSpaceFor(std::string_view environment) const;

    std::string m_layoutText;
    std::shared_ptr<const Layout> m_layout;
    /// Each with its environment as its name.
    std::vector<Space> m_spaces;
    /// Holds only those environments.
    Catalog m_settings;
    std::set<ConfigKey> m_keys;
    std::vector<Placed> m_placed;
    std::vector<ListedFile> m_files;
};

} // namespace leto::nacos
