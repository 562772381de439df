#pragma once

#include "core/importer/import_state.h"

#include <map>

namespace leto::importer {

/// Makes an import's proposals, and revises or withdraws those of earlier imports.
class Proposer {
public:
    explicit Proposer(ImportState &state) : m_state(state) {}

    Result<> run();

private:
    /// A proposal that the import keeps: one for an app's environment, or for a namespace's unreleased edits.
    struct Wanted {
        std::vector<ItemChangeSet> sets{};
        std::vector<Task *> tasks{};
        /// The open one that an earlier import made.
        std::optional<ProposedChange> earlier{};
    };
    /// The mark of its change, and its place.
    using Key = std::pair<std::string_view, std::string>;

    void add(Task &task);
    Result<> findEarlier();
    Result<> send(const Key &key, Wanted &wanted, const std::vector<Proposal> &rejected);

    ImportState &m_state;
    std::map<Key, Wanted> m_wanted;
};

/// The latest rejected proposals, which an import does not make again.
Result<std::vector<Proposal>> listRejected(Backend &target);

} // namespace leto::importer
