#pragma once

#include <string>
#include <vector>

namespace leto {

/// What the values of some keys must be. An empty member asks nothing.
struct Rule {
    /// Or "*" for every app.
    std::string app{};
    /// Or "*" for all of the app's namespaces.
    std::string namespaceName{};
    /// A key, in which * stands for any text.
    std::string key{};
    /// The key can be neither deleted nor empty.
    bool required = false;
    /// Decimal numbers, both included.
    std::string minimum{};
    std::string maximum{};
    std::vector<std::string> choices{};
    /// An RE2 pattern for the whole value.
    std::string pattern{};
    /// The one environment where it holds; empty for all.
    std::string env{};

    bool operator==(const Rule &) const = default;
};

} // namespace leto
