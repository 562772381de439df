#pragma once

#include "core/client/git/repository.h"

namespace leto::git {

/// One commit to make on top of a tree.
struct NewCommit {
    struct Write {
        std::string path;
        /// Unset, the file is deleted.
        std::optional<std::string> text;
    };
    std::vector<Write> writes{};
    std::string title{};
    /// The paragraphs after the title.
    std::string body{};
};

/// Makes a commit in Leto's copy, with the user's identity, and pushes it.
class Committer {
public:
    Committer(Repository &repository, Tree::Ptr base, NewCommit commit);

    /// Gives the commit's id, or nothing if the branch has moved: the repository then knows where to. If the branch is
    /// protected, the commit goes to a side branch, and the error has that as its proposal.
    Result<std::optional<std::string>> pushToBranch();
    /// The proposal has its title, branch and link.
    Result<Proposal> pushAside();

private:
    Result<> make();
    std::string sideBranch() const;

    Repository &m_repository;
    const Tree::Ptr m_base;
    const NewCommit m_commit;
    std::string m_id;
};

} // namespace leto::git
