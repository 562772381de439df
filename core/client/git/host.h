#pragma once

#include "core/client/git/program.h"

namespace leto::git {

/// Where a branch or tag points.
struct Tip {
    /// In full: refs/heads/main.
    std::string ref{};
    /// Empty in a repository with no commit yet.
    std::string commit{};

    bool isTag() const { return ref.starts_with("refs/tags/"); }
    std::string name() const { return ref.substr(ref.find('/', std::string_view("refs/").size()) + 1); }
    /// Where Leto's copy keeps it.
    std::string copyRef() const { return isTag() ? ref : "refs/remotes/leto/" + name(); }
    bool operator==(const Tip &) const = default;
};

struct Pushed {
    enum class Verdict {
        Accepted,
        /// The branch has other commits, or another push held it.
        Overtaken,
        /// By the host's policy.
        Declined,
    };
    Verdict verdict = Verdict::Accepted;
    /// What the host said, and the link that it printed, if any.
    QString reason{};
    std::string link{};
};

/// What Leto asks of the repository itself.
class Host {
public:
    Host(Program &program, Program::Progress progress) : m_program(program), m_progress(std::move(progress)) {}

    /// Of the branch or tag in the settings.
    Result<Tip> lookUp();
    Result<bool> hasBranch(const std::string &name);
    /// Brings its commit into the copy.
    Result<> fetch(const Tip &tip);
    /// Never with force. Fails with ErrorKind::OutcomeUnknown if the commit was sent and no verdict came.
    Result<Pushed> push(const std::string &commit, const std::string &ref);

    bool isReachable() const { return m_isReachable; }

private:
    Result<Output> talk(const QStringList &arguments);
    Failure explain(const Output &output) const;
    Result<Tip> lookUpUnborn();

    Program &m_program;
    const Program::Progress m_progress;
    std::atomic<bool> m_isReachable = true;
};

} // namespace leto::git
