#include "core/compare/overview.h"

#include "core/compare/document_columns.h"

#include <set>

namespace leto {

std::string OverviewRow::label() const
{
    return sameName(cluster, DefaultCluster) ? name : cluster + '/' + name;
}

bool OverviewRow::agrees() const
{
    return std::ranges::all_of(
        cells, [](const OverviewCell &cell) { return !cell.unexplained || (cell.exists && *cell.unexplained == 0); });
}

bool OverviewRow::isFullyCompared() const
{
    return std::ranges::all_of(cells, [](const OverviewCell &cell) { return cell.notCompared == 0; });
}

Overview overviewOf(std::span<const NamespaceState> states, std::span<const Mark> marks, CompareBy by,
                    const SecretMatches &matches, SecretQuestions *open)
{
    Overview overview;
    using RowKey = std::tuple<bool, std::string, std::string>;
    std::map<RowKey, std::map<std::size_t, const NamespaceState *>> statesOfRow;
    std::set<std::pair<std::size_t, std::string>> clusters;
    for (const NamespaceState &state : states) {
        const Address &address = state.info.address;
        if (overview.environments.empty() || !sameName(overview.environments.back(), address.env))
            overview.environments.push_back(address.env);
        const std::size_t environment = overview.environments.size() - 1;
        const RowKey key{!sameName(address.cluster, DefaultCluster), folded(address.cluster), folded(address.name)};
        statesOfRow[key][environment] = &state;
        clusters.emplace(environment, folded(address.cluster));
    }

    for (const auto &[key, present] : statesOfRow) {
        const Address &sample = present.begin()->second->info.address;
        OverviewRow &row = overview.rows.emplace_back(OverviewRow{sample.cluster, sample.name});
        std::vector<ComparedColumn> columns;
        std::vector<std::optional<DocumentKind>> kinds;
        for (std::size_t environment = 0; environment < overview.environments.size(); ++environment) {
            const auto found = present.find(environment);
            const bool exists = found != present.end();
            OverviewCell &cell = row.cells.emplace_back(
                OverviewCell{{sample.app, overview.environments[environment], row.cluster, row.name}, exists});
            if (sameName(row.cluster, DefaultCluster) || clusters.contains({environment, folded(row.cluster)})) {
                cell.unexplained = 0;
                columns.push_back({cell.address.env, exists ? found->second->items : Snapshot(), exists, cell.address});
                kinds.push_back(exists ? found->second->info.documentKind() : std::nullopt);
            }
        }
        compareByKey(columns, kinds);
        Comparison comparison(std::move(columns), marksFor(marks, sample), by);
        comparison.addMatches(matches);
        if (open)
            comparison.addQuestions(*open);
        std::size_t column = 0;
        for (OverviewCell &cell : row.cells) {
            if (!cell.unexplained)
                continue;
            cell.unexplained = comparison.unexplainedIn(column);
            cell.notCompared = comparison.notComparedIn(column++);
        }
    }
    return overview;
}

} // namespace leto
