#pragma once

#include "core/service/submit/merged_change.h"

#include <set>

namespace leto::service {

/// The one answer to "is this key secret?", for one address. A released key is what its item is. Any other key is
/// secret if it is or was secret, and has not been unmarked, in a release or gray change of any namespace with that app
/// and name, or of the public one that it would inherit from.
class Secrecy {
public:
    /// `info` is the namespace that is at the address, or null.
    static Result<Secrecy> at(Ledger &ledger, const Address &address, const NamespaceInfo *info);

    /// Counts a key that the same change makes secret elsewhere.
    void add(const std::string &key) { m_added.insert(key); }
    Result<bool> isSecret(const std::string &key);
    /// Sorted.
    Result<std::vector<std::string>> keys();
    /// The apps whose namespaces of this name count.
    bool follows(std::string_view app) const { return sameName(app, m_address.app) || sameName(app, m_owner); }

private:
    Secrecy(Ledger &ledger, Address address) : m_ledger(ledger), m_address(std::move(address)) {}
    Result<> loadRemembered();

    Ledger &m_ledger;
    Address m_address;
    std::string m_owner;
    Snapshot m_released;
    std::set<std::string> m_added;
    bool m_hasLoaded = false;
};

/// Keeps the record that Secrecy reads in step with what is being written.
Result<> rememberSecrecy(Ledger &ledger, const Step &step);

} // namespace leto::service
