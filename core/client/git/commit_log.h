#pragma once

#include "core/client/git/host.h"
#include "core/model/records/release.h"

#include <unordered_map>

namespace leto::git {

/// The trailer of a commit that Leto has made: the change's id, origin and fingerprint.
inline constexpr std::string_view ChangeTrailer = "Leto-Change";
std::string trailerOf(const Change &change, const std::string &fingerprint);

enum class FileMode : std::uint8_t { Absent, Plain, Executable, Link, Submodule };

/// A file as one commit left it.
struct FileEdit {
    std::string_view path;
    std::string_view blob;
    /// An index into CommitLog::commits().
    std::uint32_t commit = 0;
    FileMode mode = FileMode::Absent;

    bool isText() const { return mode == FileMode::Plain || mode == FileMode::Executable; }
};

struct Commit {
    std::string_view id;
    std::string_view author;
    std::string_view title;
    /// The value of its ChangeTrailer, if it has one.
    std::string_view trailer;
    Time time;
    /// For a merge: who made it. The author is then the one of the last commit that it brought.
    std::string_view mergedBy{};
    std::uint32_t firstEdit = 0;

    /// With no number and no counts.
    Release toRelease() const;
    /// The id of Leto's change; empty if someone else's tool made it.
    std::string_view changeId() const { return trailer.substr(0, trailer.find(' ')); }
};

/// The commits of a branch along its first parents, and the files that each changed. Immutable.
///
/// Git takes seconds to list a long history, so what it printed is kept beside the copy, and only extended.
class CommitLog {
public:
    using Ptr = std::shared_ptr<const CommitLog>;
    /// For each path that has ever been there, the indexes of its edits.
    using Files = std::unordered_map<std::string_view, std::vector<std::uint32_t>>;

    /// What was last kept for the branch in the settings. Empty if nothing was, or if that is damaged.
    static Ptr load(const Settings &settings);
    /// The log up to a commit that the copy has. It starts anew if that does not follow from `known`.
    static Result<Ptr> extend(Program &program, const Ptr &known, const Tip &tip);

    const Tip &tip() const { return m_tip; }
    /// Oldest first.
    const std::vector<Commit> &commits() const { return m_commits; }
    const FileEdit &edit(std::uint32_t index) const { return m_edits[index]; }
    std::span<const FileEdit> editsOf(std::size_t commit) const;
    const Files &files() const { return m_files; }
    /// Null if there is no such file now.
    const FileEdit *current(std::string_view path) const;
    /// The last commit that holds Leto's change, as an index.
    std::optional<std::size_t> findChange(std::string_view changeId) const;

private:
    /// Adds the commits that git printed. False unless each follows from the one before.
    bool append(std::shared_ptr<const std::string> listing, std::size_t start = 0);
    void save(const Settings &settings);

    Tip m_tip;
    /// What the views point into, each with the offset at which git's output starts.
    std::vector<std::pair<std::shared_ptr<const std::string>, std::size_t>> m_listings;
    std::vector<Commit> m_commits;
    std::vector<FileEdit> m_edits;
    Files m_files;
    std::size_t m_savedCommits = 0;
};

} // namespace leto::git
