#pragma once

#include "core/model/address.h"
#include "core/model/items/snapshot.h"

#include <map>

namespace leto::spring {

/// One section of a file, as Spring Boot's loaders read it.
struct PropertySource {
    /// A JSON object.
    std::string json{};
    /// It holds if any of these expressions does, or if there is none.
    std::vector<std::string> onProfiles{};
    bool isForCloudPlatform = false;
    /// The profiles that it adds for all, and for those who have a certain one. Each is a list with commas.
    std::string includes{};
    std::map<std::string, std::string> groups{};

    bool isConditional() const { return !onProfiles.empty() || isForCloudPlatform; }
};

/// In the order of the text, without those that are empty. The items are a table's, or a YAML document's text, in
/// clear.
Result<std::vector<PropertySource>> readPropertySources(bool isYaml, const Snapshot &items);

} // namespace leto::spring
