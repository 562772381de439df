#pragma once

#include "app/desktop/connections/keychain.h"

#include <map>

namespace leto::test {

/// Stands in for the system's keychain, which a test must leave alone.
class MemoryKeychain : public Keychain {
public:
    /// Nothing stands for a system with no keychain.
    using Entries = std::optional<std::map<QString, std::string>>;

    explicit MemoryKeychain(Entries &entries) : m_entries(entries) {}

    Reply<std::string> read(const QString &key) override;
    Reply<> write(const QString &key, const std::string &token) override;
    Reply<> remove(const QString &key) override;

private:
    Entries &m_entries;
};

} // namespace leto::test
