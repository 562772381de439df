#include "core/identity/ldap/posix_ldap_connection.h"

#include <QScopeGuard>

#include <fcntl.h>
#include <ldap.h>
#include <sys/socket.h>
#include <unistd.h>

#include <condition_variable>
#include <thread>

namespace leto {
namespace {

std::string takeLdapText(char *text)
{
    std::string copy = text ? text : "";
    ldap_memfree(text);
    return copy;
}

LdapEntry readLdapEntry(LDAP *ldap, LDAPMessage *message, std::span<const char *const> attributes)
{
    LdapEntry entry{takeLdapText(ldap_get_dn(ldap, message))};
    for (const char *name : attributes) {
        berval **values = ldap_get_values_len(ldap, message, name);
        for (const berval *value : std::span(values, ldap_count_values_len(values)))
            entry.attributes.emplace(folded(name), std::string(value->bv_val, value->bv_len));
        ldap_value_free_len(values);
    }
    return entry;
}

} // namespace

std::string LdapEntry::first(std::string_view name) const
{
    const auto [found, end] = attributes.equal_range(folded(name));
    return found == end ? std::string() : found->second;
}

std::vector<std::string> LdapEntry::all(std::string_view name) const
{
    std::vector<std::string> values;
    for (auto [next, end] = attributes.equal_range(folded(name)); next != end; ++next)
        values.push_back(next->second);
    return values;
}

struct LdapConnection::Hooks {
    static int onConnected(LDAP * /*ldap*/, Sockbuf *buffer, LDAPURLDesc * /*url*/, sockaddr * /*address*/,
                           ldap_conncb *hooks)
    {
        LdapConnection &connection = *static_cast<LdapConnection *>(hooks->lc_arg);
        ber_socket_t socket = -1;
        ber_sockbuf_ctrl(buffer, LBER_SB_OPT_GET_FD, &socket);
        const std::scoped_lock lock(connection.m_mutex);
        if (connection.m_socket >= 0)
            ::close(connection.m_socket);
        connection.m_socket = ::fcntl(socket, F_DUPFD_CLOEXEC, 0);
        return connection.m_isBrokenOff ? -1 : 0;
    }

    static void onClosed(LDAP * /*ldap*/, Sockbuf * /*buffer*/, ldap_conncb * /*hooks*/) {}

    ldap_conncb callbacks;
};

LdapConnection::LdapConnection(const SignOnOptions &options, std::stop_token stop)
    : m_options(options), m_hooks(std::make_unique<Hooks>(Hooks{{Hooks::onConnected, Hooks::onClosed, this}})),
      m_onStop(std::move(stop), [this] { breakOff(); })
{
}

LdapConnection::~LdapConnection()
{
    if (m_ldap)
        ldap_unbind_ext(m_ldap, nullptr, nullptr);
    const std::scoped_lock lock(m_mutex);
    if (m_socket >= 0)
        ::close(std::exchange(m_socket, -1));
}

void LdapConnection::breakOff()
{
    const std::scoped_lock lock(m_mutex);
    m_isBrokenOff = true;
    if (m_socket >= 0)
        ::shutdown(m_socket, SHUT_RDWR);
}

Result<> LdapConnection::configure()
{
    if (const int code = ldap_initialize(&m_ldap, m_options.ldap.url.c_str()); code != LDAP_SUCCESS)
        return fail(ErrorKind::Invalid, QObject::tr("%1 is not the URL of a directory: %2"), m_options.ldap.url,
                    std::string_view(ldap_err2string(code)));
    // A connection with TLS settings of its own does not inherit the system's authorities.
    char *systemFile = nullptr;
    ldap_get_option(nullptr, LDAP_OPT_X_TLS_CACERTFILE, &systemFile);
    const std::string system = takeLdapText(systemFile);
    const std::string &authorities = m_options.caFile.empty() ? system : m_options.caFile;
    const int version = LDAP_VERSION3;
    const int verified = LDAP_OPT_X_TLS_HARD;
    const int oldest = LDAP_OPT_X_TLS_PROTOCOL_TLS1_2;
    const int isServer = 0;
    const timeval timeout{m_options.timeoutSeconds, 0};
    const std::initializer_list<std::pair<int, const void *>> settings{
        {LDAP_OPT_PROTOCOL_VERSION, &version},
        {LDAP_OPT_REFERRALS, LDAP_OPT_OFF},
        {LDAP_OPT_NETWORK_TIMEOUT, &timeout},
        {LDAP_OPT_TIMEOUT, &timeout},
        {LDAP_OPT_CONNECT_CB, &m_hooks->callbacks},
        {LDAP_OPT_X_TLS_REQUIRE_CERT, &verified},
        {LDAP_OPT_X_TLS_PROTOCOL_MIN, &oldest},
        {LDAP_OPT_X_TLS_CACERTFILE, authorities.empty() ? nullptr : authorities.c_str()},
        {LDAP_OPT_X_TLS_NEWCTX, &isServer}};
    for (const auto &[option, value] : settings) {
        if (ldap_set_option(m_ldap, option, value) != LDAP_OPT_SUCCESS)
            return fail(ErrorKind::Unavailable,
                        QObject::tr("TLS for the directory cannot be set up with the authorities in %1"), authorities);
    }
    return {};
}

Result<> LdapConnection::open()
{
    LETO_CHECK(configure());
    // libldap's timeouts do not cover a handshake that stalls.
    const std::jthread watchdog([this](const std::stop_token &connected) {
        std::mutex mutex;
        std::unique_lock lock(mutex);
        std::condition_variable_any().wait_for(lock, connected, std::chrono::seconds(m_options.timeoutSeconds),
                                               [] { return false; });
        if (!connected.stop_requested())
            breakOff();
    });
    const int code = ldap_is_ldaps_url(m_options.ldap.url.c_str()) != 0 ? ldap_connect(m_ldap)
                                                                        : ldap_start_tls_s(m_ldap, nullptr, nullptr);
    if (code == LDAP_SUCCESS && ldap_tls_inplace(m_ldap) != 0)
        return {};
    const std::scoped_lock lock(m_mutex);
    if (m_isBrokenOff || code == LDAP_TIMEOUT)
        return failure(LDAP_TIMEOUT);
    if (m_socket < 0)
        return failure(LDAP_SERVER_DOWN);
    return fail(ErrorKind::Unavailable,
                QObject::tr("The directory offers no TLS, or its certificate is not trusted or is for another name"));
}

Failure LdapConnection::failure(int code) const
{
    if (code == LDAP_TIMEOUT)
        return fail(ErrorKind::Unavailable, QObject::tr("The directory did not answer within %1 s"),
                    m_options.timeoutSeconds);
    if (code == LDAP_SERVER_DOWN)
        return fail(ErrorKind::Unavailable, QObject::tr("The directory cannot be reached"));
    return fail(ErrorKind::Unavailable, QObject::tr("The directory failed: %1"),
                std::string_view(ldap_err2string(code)));
}

Result<bool> LdapConnection::bind(const std::string &dn, std::string_view password)
{
    // A directory takes an empty password as a wish to be anonymous, and grants it.
    if (password.empty() || dn.empty())
        return false;
    std::string bytes(password);
    berval credential{bytes.size(), bytes.data()};
    const int code = ldap_sasl_bind_s(m_ldap, dn.c_str(), LDAP_SASL_SIMPLE, &credential, nullptr, nullptr, nullptr);
    if (code == LDAP_INVALID_CREDENTIALS || code == LDAP_INAPPROPRIATE_AUTH)
        return false;
    if (code != LDAP_SUCCESS)
        return failure(code);
    return true;
}

Result<std::vector<LdapEntry>> LdapConnection::search(const std::string &base, const std::string &filter,
                                                      std::vector<const char *> attributes)
{
    attributes.push_back(nullptr);
    timeval timeout{m_options.timeoutSeconds, 0};
    LDAPMessage *reply = nullptr;
    const int code =
        ldap_search_ext_s(m_ldap, base.c_str(), LDAP_SCOPE_SUBTREE, filter.c_str(),
                          const_cast<char **>(attributes.data()), 0, nullptr, nullptr, &timeout, LDAP_NO_LIMIT, &reply);
    const auto release = qScopeGuard([reply] { ldap_msgfree(reply); });
    if (code == LDAP_NO_SUCH_OBJECT)
        return fail(ErrorKind::Unavailable, QObject::tr("The directory has no %1, or does not let Leto read it"), base);
    if (code != LDAP_SUCCESS)
        return failure(code);
    std::vector<LdapEntry> entries;
    for (LDAPMessage *next = ldap_first_entry(m_ldap, reply); next; next = ldap_next_entry(m_ldap, next))
        entries.push_back(readLdapEntry(m_ldap, next, std::span(attributes).first(attributes.size() - 1)));
    return entries;
}

std::string LdapConnection::escape(std::string_view value)
{
    return value.empty() ? std::string() : '\\' + QByteArray(value.data(), std::ssize(value)).toHex('\\').toStdString();
}

} // namespace leto
