#pragma once

#include "core/importer/import_state.h"

namespace leto::importer {

/// Brings what has been read of Apollo into a store, and compares. Calls block.
class Transfer {
public:
    Transfer(Backend &target, const Extract &extract, bool isFromPortal, ImportOptions options, Watch watch)
        : m_state(target, extract, isFromPortal, std::move(options), std::move(watch)), m_accessKeys(extract.accessKeys)
    {
    }

    Result<ImportReport> run();

private:
    Result<> plan();
    Result<> planTask(Task &task, const NamespaceInfo *info);
    Result<> release(bool overrides);
    Result<> settle(const std::vector<Task *> &tasks, const Result<Receipt> &receipt);
    Result<> compare();
    Result<> noteWhatApolloLacks();

    ImportState m_state;
    std::span<const IncomingKeys> m_accessKeys;
};

} // namespace leto::importer
