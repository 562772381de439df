#pragma once

#include "core/client/git/commit_log.h"
#include "core/client/git/file_map.h"
#include "core/client/git/team_file.h"

namespace leto::git {

/// A namespace, and the file that holds it or last held it.
struct File {
    std::string_view path;
    /// With no count of keys.
    NamespaceInfo info;
    /// Each edit that gave it another text. The first is release 1.
    std::vector<const FileEdit *> releases{};

    std::string_view blob() const { return releases.back()->blob; }
    /// How many releases it had after that commit.
    ReleaseNumber releaseAt(std::size_t commit) const;
};

/// A branch at one commit, seen as namespaces. Immutable.
class Tree {
public:
    using Ptr = std::shared_ptr<const Tree>;

    /// `revisionBase` is added to the place of a commit to give a revision.
    static Result<Ptr> of(CommitLog::Ptr log, std::string teamText, const request::ListFiles &choice,
                          Revision revisionBase);

    const CommitLog &log() const { return *m_log; }
    const FileMap &map() const { return m_map; }
    /// Fails while the team's file has a fault. Nothing can be written then, since its rules are unknown.
    const Result<TeamFile> &team() const { return m_team; }
    const std::string &teamText() const { return m_teamText; }
    /// The same for every clone of the repository, so that a plan can pass between people.
    std::string storeId() const;
    Revision revisionOf(std::size_t commit) const { return m_revisionBase + static_cast<Revision>(commit) + 1; }
    Revision revision() const { return m_revisionBase + std::ssize(m_log->commits()); }

    /// Fails if no layout was given and none is recognised.
    Result<> requireLayout() const;
    const std::vector<File> &files() const { return m_files; }
    /// Deleted or not. Null if unknown.
    const File *find(const std::string &id) const;
    const File *findByPath(std::string_view path) const;
    Result<const File *> require(const std::string &id) const;
    /// With no user, and no counts of keys.
    Catalog catalog(const Scope &scope = {}) const;
    FileListing listing() const;

    /// The address, with the letter case that the repository has for its app, environment and cluster.
    Address respelt(Address address) const;
    /// Fails if a file, folder, link or submodule is in the way of a new file.
    Result<> checkFree(const std::string &path) const;

    Tree(CommitLog::Ptr log, std::string teamText, Result<TeamFile> team, FileMap map, Revision revisionBase);

private:
    void add(std::string_view path, const std::vector<std::uint32_t> &edits);

    CommitLog::Ptr m_log;
    std::string m_teamText;
    Result<TeamFile> m_team;
    FileMap m_map;
    Revision m_revisionBase;
    std::vector<File> m_files;
    std::unordered_map<std::string, std::size_t> m_byId;
    std::unordered_map<std::string_view, std::size_t> m_byPath;
    std::vector<ListedFile> m_leftOut;
};

} // namespace leto::git
