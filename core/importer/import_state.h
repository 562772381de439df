#pragma once

#include "core/importer/source.h"

#include <unordered_map>

namespace leto::importer {

/// One namespace on its way.
struct Task {
    const Incoming *incoming;
    ImportedNamespace result;
    /// Its id is empty while it does not exist.
    NamespaceState state{};
    /// The entries that make it as in Apollo, until they have been released.
    std::vector<Entry> entries{};
    /// Those go into a proposal.
    bool proposes = false;
    /// Some of Apollo's changes gave way to edits made in Leto.
    bool keepsEdits = false;
    /// A remark has said why.
    bool failed = false;

    bool exists() const { return !state.info.id.empty(); }
    bool releasesEmpty() const { return incoming->release != 0 && state.info.release == 0 && entries.empty(); }
    ItemChangeSet changeSet() const;
};

/// What the stages of one import share: the target, a task for each namespace, and the report so far. Calls block.
class ImportState {
public:
    ImportState(Backend &backend, const Extract &extract, bool fromPortal, ImportOptions given, Watch watcher);
    Q_DISABLE_COPY_MOVE(ImportState)

    Backend &target;
    const bool isFromPortal;
    const ImportOptions options;
    const Watch watch;
    /// As of the last readCatalog().
    Catalog catalog;
    /// Sorted by address.
    std::vector<Task> tasks;
    ImportReport report;

    Result<> readCatalog();
    /// Null if the import does not cover the address.
    Task *findTask(const Address &address) const;
    /// A change whose id starts with the mark, by which a later import knows it.
    Change changeOf(std::string_view mark, const std::string &place, std::vector<ItemChangeSet> sets) const;

    /// Tells the watcher that so many more namespaces are written. Returns whether to go on.
    bool countWritten(std::size_t count);
    void remark(const Task &task, QString message);
    void addFindings(std::span<const Finding> findings);
    /// Gives the tasks up with a remark, or returns an error that would meet every other task too.
    Result<> giveUp(const std::vector<Task *> &failed, const Error &error);

private:
    std::unordered_map<std::string, Task *> m_byAddress;
    std::size_t m_written = 0;
};

/// APP/ENV. Rights and approvals go by that, so each has a change of its own.
inline std::string environmentOf(const Address &address)
{
    return address.app + '/' + address.env;
}

} // namespace leto::importer
