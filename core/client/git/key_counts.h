#pragma once

#include "core/client/git/repository.h"

namespace leto::git {

/// How many keys each file has. Parsing them all would slow every start, so the counts are kept beside the copy.
class KeyCounts {
public:
    explicit KeyCounts(Repository &repository) : m_repository(repository) {}

    /// Thread-safe. A file that cannot be read has none.
    Result<> fillIn(const Tree &tree, std::span<NamespaceInfo> namespaces);

private:
    QString path() const;
    void load();
    void save(const Tree &tree) const;

    Repository &m_repository;
    std::mutex m_mutex;
    bool m_isLoaded = false;
    /// By blob and syntax.
    std::unordered_map<std::string, std::size_t> m_counts;
};

} // namespace leto::git
