#pragma once

#include "core/service/served/served_keys.h"

namespace leto::service {

/// What a change does to one kind of client: those of one app and cluster that the same gray changes choose.
struct ClientChange {
    /// Their app, environment and cluster, and the name that they ask for.
    Address address;
    ServedKeys before{};
    ServedKeys after{};
    /// Whether the step's own gray change chooses them, before or after.
    bool isChosen = false;
    /// The keys whose items differ, or come from another namespace now.
    std::vector<std::string_view> keys{};
};

/// Compares the served state before and after a change. For a table it costs what the change touches, unless clients
/// move to another namespace.
class ClientChanges {
public:
    /// The steps must outlive it and what it returns.
    ClientChanges(Ledger &ledger, std::span<const Step> steps);

    ServedState &before() { return m_before; }
    ServedState &after() { return m_after; }

    /// For every kind of client that the step can reach. The first is that of its own address, with no gray change.
    /// Of other apps, it has those that override the namespace: the rest get what the owner's clients do. It fails if
    /// the documents that any of them would get cannot be layered.
    Result<std::vector<ClientChange>> of(const Step &step);

private:
    Result<std::vector<Address>> addressesReachedBy(const Step &step);
    Result<ClientChange> compareChosen(const Step &step, const Address &address, std::vector<std::string> grayIds);
    Result<ClientChange> compare(const Step &step, const Address &address, Supplies before, Supplies after) const;
    void addKeysOf(const Supply &before, const Supply &after, std::vector<std::string_view> &keys) const;

    Ledger &m_ledger;
    std::span<const Step> m_steps;
    std::unordered_map<std::string_view, const Step *> m_stepsById;
    ServedState m_before;
    ServedState m_after;
};

} // namespace leto::service
