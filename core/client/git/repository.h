#pragma once

#include "core/client/foreign/text_history.h"
#include "core/client/git/tree.h"

namespace leto::git {

struct Identity {
    std::string name;
    bool signsCommits = false;
};

/// One branch of a repository, as last fetched. Calls block, and any thread can make them.
class Repository {
public:
    /// `onMove` is called when a fetch or a push has brought other commits.
    Repository(const Settings &settings, Program::Progress progress, std::function<void()> onMove);

    const Settings &settings() const { return m_program.settings(); }
    Program &program() { return m_program; }
    Host &host() { return m_host; }
    const Host &host() const { return m_host; }

    /// What is known. It asks the host only if nothing is.
    Result<Tree::Ptr> known();
    /// Asks the host, unless that was done within Settings::listingAge.
    Result<Tree::Ptr> recent();
    /// Asks the host, and fetches if the branch has moved.
    Result<Tree::Ptr> refresh();
    /// recent(), or what the copy has if the settings allow that and the host cannot be reached.
    Result<Tree::Ptr> recentOrOffline();
    /// Takes in a commit of the copy that the host has accepted.
    Result<Tree::Ptr> advance(const Tip &tip);

    /// From the user's git configuration.
    Identity identity();
    Result<std::vector<std::string>> textsOf(std::span<const File *const> files);
    foreign::TextHistory historyOf(const Tree::Ptr &tree, const File &file);

private:
    using Clock = std::chrono::steady_clock;

    Tree::Ptr tree();
    // These need m_updating.
    const CommitLog::Ptr &log();
    Result<Tree::Ptr> adopt(const Tip &tip);

    Program m_program;
    Host m_host;
    const std::function<void()> m_onMove;
    /// Held from asking the host to adopting its answer, so that an older answer never replaces a newer one.
    std::recursive_mutex m_updating;
    CommitLog::Ptr m_log;
    std::optional<Clock::time_point> m_asked;
    std::optional<std::pair<Clock::time_point, Error>> m_refusal;
    std::mutex m_mutex;
    Tree::Ptr m_tree;
    std::optional<Identity> m_identity;
};

} // namespace leto::git
