#pragma once

#include "core/client/git/repository.h"
#include "core/compare/reversal.h"
#include "core/model/requests/activity_requests.h"

namespace leto::git {

/// The commits of a tree as a store's timeline. A change is named by its commit, or by the id in its trailer.
class Timeline {
public:
    Timeline(Repository &repository, Tree::Ptr tree) : m_repository(repository), m_tree(std::move(tree)) {}

    Result<ChangeList> answer(const request::ListActivity &request) const;
    Result<RecordedChange> answer(const request::GetActivity &request) const;
    Result<Reversal> answer(const request::ComposeRevert &request) const;
    Result<std::vector<ReleaseAt>> answer(const request::ListReleasesAt &request) const;
    Result<Reversal> answer(const request::ComposeRollback &request) const;

    /// Its outcomes have no counts, which take reading the files.
    ChangeRecord recordOf(std::size_t commit) const;

private:
    Result<std::size_t> findCommit(const std::string &id) const;
    /// A set for each outcome, which gets its counts.
    Result<std::vector<ItemChangeSet>> readSets(ChangeRecord &record) const;
    ReversalSource reversalSource() const;

    Repository &m_repository;
    const Tree::Ptr m_tree;
};

} // namespace leto::git
