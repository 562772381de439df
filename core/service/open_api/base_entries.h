#pragma once

#include "core/model/change/change.h"

#include <QCache>

#include <mutex>

namespace leto::service::open_api {

/// The entries that a script's stored edits are laid over: its proposal's or, for a branch, the gray change's.
struct BaseEntries {
    explicit BaseEntries(std::vector<Entry> list = {}, std::optional<Change> source = {});

    std::vector<Entry> entries;
    std::unordered_map<std::string, std::size_t> positions;
    /// The proposal's change, less these entries. Its author may have added to it in the window.
    std::optional<Change> change;
    std::size_t bytes = 0;
};

/// Spares each request of a script the reading of its whole proposal. Thread-safe.
class BaseEntriesCache {
public:
    /// `capacity` is in bytes.
    explicit BaseEntriesCache(std::size_t capacity) : m_kept(static_cast<qsizetype>(capacity)) {}

    /// `version` must change whenever the content does, so what is kept is right in any transaction and on any node.
    Result<std::shared_ptr<const BaseEntries>> get(const std::string &version,
                                                   const std::function<Result<BaseEntries>()> &load);

private:
    std::mutex m_mutex;
    QCache<QByteArray, std::shared_ptr<const BaseEntries>> m_kept;
};

} // namespace leto::service::open_api
