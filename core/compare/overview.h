#pragma once

#include "core/compare/comparison.h"

namespace leto {

struct OverviewCell {
    Address address;
    bool exists = false;
    /// Comparison::unexplainedIn() for this environment. Unset where the environment lacks the row's whole cluster:
    /// clusters are often particular to one environment, so that is no difference.
    std::optional<std::size_t> unexplained{};
    /// Comparison::notComparedIn() for this environment.
    std::size_t notCompared = 0;
};

struct OverviewRow {
    std::string cluster;
    std::string name;
    /// One for each environment.
    std::vector<OverviewCell> cells{};

    /// The name, after its cluster unless that is the default one.
    std::string label() const;
    /// No cell has unexplained differences, and none lacks its namespace.
    bool agrees() const;
    bool isFullyCompared() const;
};

/// An app's namespaces by its environments.
struct Overview {
    /// Those that the app has, in the catalog's order.
    std::vector<std::string> environments;
    std::vector<OverviewRow> rows;
};

/// `states` are the current releases of all namespaces of one app, in the catalog's order. `open` gets
/// the questions that `matches` does not answer.
Overview overviewOf(std::span<const NamespaceState> states, std::span<const Mark> marks,
                    CompareBy by = CompareBy::Value, const SecretMatches &matches = {},
                    SecretQuestions *open = nullptr);

} // namespace leto
