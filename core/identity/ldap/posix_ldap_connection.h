#pragma once

#include "core/identity/options.h"
#include "core/model/result.h"

#include <map>
#include <mutex>
#include <stop_token>

struct ldap;

namespace leto {

struct LdapEntry {
    std::string dn;
    /// By folded name.
    std::multimap<std::string, std::string> attributes{};

    /// Empty if it has none.
    std::string first(std::string_view name) const;
    std::vector<std::string> all(std::string_view name) const;
};

/// One connection over TLS with a verified certificate, on libldap. No call takes longer than the timeout, and none
/// follows a referral.
class LdapConnection {
public:
    LdapConnection(const SignOnOptions &options, std::stop_token stop);
    ~LdapConnection();
    Q_DISABLE_COPY_MOVE(LdapConnection)

    /// What open() does before it connects.
    Result<> configure();
    Result<> open();
    /// Whether the directory takes the password.
    Result<bool> bind(const std::string &dn, std::string_view password);
    Result<std::vector<LdapEntry>> search(const std::string &base, const std::string &filter,
                                          std::vector<const char *> attributes);

    /// Any bytes as the value in a filter.
    static std::string escape(std::string_view value);

private:
    struct Hooks;

    Failure failure(int code) const;
    void breakOff();

    const SignOnOptions &m_options;
    const std::unique_ptr<Hooks> m_hooks;
    ldap *m_ldap = nullptr;
    std::mutex m_mutex;
    /// A copy of libldap's socket, which stays valid after libldap has closed its own.
    int m_socket = -1;
    bool m_isBrokenOff = false;
    std::stop_callback<std::function<void()>> m_onStop;
};

} // namespace leto
