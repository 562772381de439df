#pragma once

#include "core/importer/source.h"

#include <map>
#include <unordered_map>

namespace leto::importer {

/// Brings what has been read of Apollo into a store, and compares. Calls block.
class Transfer {
public:
    Transfer(Backend &target, const Extract &extract, bool isFromPortal, ImportOptions options, Watch watch);

    Result<ImportReport> run();

private:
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

    /// A proposal that the import keeps: one for an app's environment, or for a namespace's unreleased edits.
    struct Offer {
        std::vector<ItemChangeSet> sets{};
        std::vector<Task *> tasks{};
        /// The open one that an earlier import made.
        std::optional<ProposedChange> earlier{};
    };
    /// By the mark of its change and by its place.
    using Offers = std::map<std::pair<std::string_view, std::string>, Offer>;

    // transfer.cpp
    Result<> plan();
    Result<> planTask(Task &task, const NamespaceInfo *info);
    Result<> release(bool overrides);
    Result<> settle(const std::vector<Task *> &tasks, const Result<Receipt> &receipt);
    Result<> share();
    Result<> compare();
    Change changeOf(std::string_view mark, const std::string &place, std::vector<ItemChangeSet> sets) const;
    /// Gives the tasks up with a remark, or returns an error that would meet every other task too.
    Result<> giveUp(const std::vector<Task *> &tasks, const Error &error);
    void remark(const Task &task, QString message);
    Task *findTask(const Address &address);

    // transfer_proposals.cpp
    Result<> propose();
    void addOffers(Offers &offers, Task &task);
    Result<> findEarlierOffers(Offers &offers);
    Result<> deliver(const Offers::key_type &key, Offer &offer, const std::vector<Proposal> &rejected);

    Backend &m_target;
    const bool m_isFromPortal;
    const ImportOptions m_options;
    const Watch m_watch;
    Catalog m_catalog;
    std::vector<Task> m_tasks;
    std::unordered_map<std::string, Task *> m_byAddress;
    std::size_t m_written = 0;
    ImportReport m_report;
};

/// APP/ENV. Rights and approvals go by that, so each has a change of its own.
inline std::string environmentOf(const Address &address)
{
    return address.app + '/' + address.env;
}

} // namespace leto::importer
