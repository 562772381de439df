#pragma once

#include "core/client/apollo/portal.h"

namespace leto::portal {

/// One key of the working copy, as it is and as it is to be. Null stands for absent.
struct Write {
    ItemPtr before;
    ItemPtr after;

    const std::string &key() const { return (after ? after : before)->key; }
};

/// Whether the Open API can name the key in a path, which it takes to change or delete it.
bool isAddressable(std::string_view key);
/// The form in which Apollo's database compares keys.
QString collated(std::string_view key);

/// The calls that change one namespace of a portal. None checks what is there.
class Writer {
public:
    Writer(Portal &portal, Address address, std::string user);

    /// Creates the namespace, and its app and cluster as needed. `made` gets what has come into being.
    Result<> create(QStringList &made);
    /// Stops at the first failure, with some of the writes done.
    Result<> write(const WorkingCopy &copy, const std::vector<Write> &writes);
    /// Ships the whole working copy.
    Result<Published> release(const Release &release, bool isEmergency);

private:
    Result<> createApp();
    Result<bool> exists(const std::string &target);
    Result<> sendAll(const std::vector<Call> &calls);
    Call callFor(const WorkingCopy &copy, const Write &write) const;
    Call batchOf(const std::vector<ItemPtr> &items) const;

    Portal &m_portal;
    Address m_address;
    std::string m_user;
    bool m_hasLogin;
};

} // namespace leto::portal
