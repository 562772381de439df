#pragma once

#include "core/client/git/committer.h"

namespace leto::git {

/// A change as one commit.
class Submission : public foreign::Submission {
public:
    /// It is merged with `tree` first, and after a lost race with what has been fetched since.
    Submission(Repository &repository, Tree::Ptr tree, const Change &change, Capabilities capabilities);

    /// The receipt names the change by its commit.
    Result<Receipt> release(const Consent &accept);
    Result<Proposal> propose(const Consent &accept);

private:
    Result<> merge() override;
    const foreign::Step &step(std::size_t index) const override { return m_steps[index]; }
    Result<std::vector<Finding>> findings() override;
    Result<Landing> write() override;

    Result<> recall(std::size_t commit);
    Result<> findPaths();
    Result<> refuseFiltered() const;
    Result<> enforceRules(const foreign::TextStep &step) const;
    NewCommit newCommit() const;

    Repository &m_repository;
    Tree::Ptr m_tree;
    std::vector<foreign::TextStep> m_steps;
    /// For each step.
    std::vector<std::string> m_paths;
    std::string m_commit;
    /// Set if the change is to go to a side branch.
    std::optional<Proposal> m_proposal;
};

} // namespace leto::git
