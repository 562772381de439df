#include "core/identity/ldap/directory.h"

#include "core/identity/ldap/posix_ldap_connection.h"
#include "core/model/change/validate.h"

#include <QUrl>

namespace leto {
namespace {

/// An id is this, an attribute's name, a space, and its value in hexadecimal digits.
constexpr std::string_view DirectoryPrefix = "ldap ";
constexpr std::array IdAttributes{"objectGUID", "entryUUID"};
constexpr std::array NameAttributes{"sAMAccountName", "uid", "userPrincipalName", "mail"};

std::string equalityFilter(std::string_view attribute, std::string_view value)
{
    return '(' + std::string(attribute) + '=' + LdapConnection::escape(value) + ')';
}

/// The marks are read and not filtered by, since a filter that negates an attribute unknown to the schema matches
/// nothing.
bool isSwitchedOff(const LdapEntry &entry)
{
    constexpr qlonglong AccountDisabled = 2;
    // Active Directory counts in tenths of a microsecond since 1601.
    constexpr qlonglong MicrosecondsTo1970 = 11'644'473'600'000'000;
    const qlonglong expires = toQString(entry.first("accountExpires")).toLongLong();
    return (toQString(entry.first("userAccountControl")).toLongLong() & AccountDisabled) != 0
        || (expires != 0 && expires / 10 - MicrosecondsTo1970 < currentTime().time_since_epoch().count())
        // Any other time is a passing lockout, which a stranger's wrong passwords can cause.
        || entry.first("pwdAccountLockedTime").starts_with("00000101")
        || sameName(entry.first("nsAccountLock"), "true");
}

std::string filterForGroupsOf(const LdapEntry &person)
{
    // Active Directory's rule, which also finds the groups around a group.
    if (!person.first("objectGUID").empty())
        return equalityFilter("member:1.2.840.113556.1.4.1941:", person.dn);
    const std::string uid = person.first("uid");
    return "(|" + equalityFilter("member", person.dn) + equalityFilter("uniqueMember", person.dn)
        + (uid.empty() ? "" : equalityFilter("memberUid", uid)) + ')';
}

class LdapDirectory : public Directory {
public:
    LdapDirectory(SignOnOptions options, std::string password, std::stop_token stop)
        : m_options(std::move(options)), m_password(std::move(password)), m_stop(std::move(stop))
    {
    }

    Answer signIn(std::string_view name, std::string_view password) override
    {
        if (name.empty() || password.empty() || !validateLabel({}, name))
            return std::nullopt;
        LdapConnection connection(m_options, m_stop);
        LETO_CHECK(open(connection));
        std::string anyName;
        for (const char *attribute : NameAttributes)
            anyName += equalityFilter(attribute, name);
        LETO_TRY(entry, findEntry(connection, "(|" + anyName + ')'));
        if (!entry)
            return std::nullopt;
        // Before the bind, after which the connection has only the person's rights.
        const Answer person = describe(connection, *entry);
        LETO_TRY(isRight, connection.bind(entry->dn, password));
        return isRight ? person : std::nullopt;
    }

    void recheck(std::span<service::Recheck> rechecks, QDeadlineTimer deadline) override
    {
        LdapConnection connection(m_options, m_stop);
        const Result<> opened = open(connection);
        askInTurn(rechecks, deadline, DirectoryPrefix, [&](std::string_view id, ProviderPerson &) -> Answer {
            LETO_CHECK(opened);
            const std::string_view attribute = takePart(id, ' ');
            LETO_TRY(
                entry,
                findEntry(connection,
                          equalityFilter(attribute, QByteArray::fromHex({id.data(), std::ssize(id)}).toStdString())));
            return entry ? describe(connection, *entry) : std::nullopt;
        });
    }

private:
    Result<> open(LdapConnection &connection) const
    {
        LETO_CHECK(connection.open());
        LETO_TRY(isBound, m_options.ldap.bindDn.empty() ? true : connection.bind(m_options.ldap.bindDn, m_password));
        if (!isBound)
            return fail(ErrorKind::Unavailable,
                        QObject::tr("The directory refuses the account with which Leto searches it"));
        return {};
    }

    /// Nothing unless exactly one person matches who is not switched off.
    Result<std::optional<LdapEntry>> findEntry(LdapConnection &connection, const std::string &filter) const
    {
        std::vector<const char *> attributes{"memberOf", "userAccountControl", "accountExpires", "pwdAccountLockedTime",
                                             "nsAccountLock"};
        attributes.insert(attributes.end(), IdAttributes.begin(), IdAttributes.end());
        attributes.insert(attributes.end(), NameAttributes.begin(), NameAttributes.end());
        LETO_TRY(entries,
                 connection.search(m_options.ldap.base,
                                   "(&(|(objectClass=person)(objectClass=posixAccount))" + m_options.ldap.filter
                                       + filter + ')',
                                   attributes));
        std::erase_if(entries, [](const LdapEntry &entry) {
            // To Active Directory, a computer is a person too.
            return isSwitchedOff(entry) || entry.first("sAMAccountName").ends_with('$');
        });
        return entries.size() == 1 ? std::optional(std::move(entries.front())) : std::nullopt;
    }

    Answer describe(LdapConnection &connection, const LdapEntry &entry) const
    {
        const auto *const id =
            std::ranges::find_if(IdAttributes, [&](const char *name) { return !entry.first(name).empty(); });
        if (id == IdAttributes.end())
            return fail(ErrorKind::Invalid,
                        QObject::tr("The directory shows Leto neither entryUUID nor objectGUID of this person"));
        ProviderPerson person{std::string(DirectoryPrefix) + *id + ' '
                              + QByteArray::fromStdString(entry.first(*id)).toHex().toStdString()};
        for (const char *attribute : NameAttributes)
            std::ranges::move(entry.all(attribute), std::back_inserter(person.names));
        const std::string &base = m_options.ldap.groupBase.empty() ? m_options.ldap.base : m_options.ldap.groupBase;
        LETO_TRY(groups, connection.search(base, filterForGroupsOf(entry), {"1.1"}));
        person.groups = entry.all("memberOf");
        for (LdapEntry &group : groups)
            person.groups.push_back(std::move(group.dn));
        return person;
    }

    const SignOnOptions m_options;
    const std::string m_password;
    const std::stop_token m_stop;
};

} // namespace

Result<std::unique_ptr<Directory>> Directory::make(const SignOnOptions &options, const std::stop_token &stop)
{
    const LdapOptions &ldap = options.ldap;
    const QUrl url(toQString(ldap.url), QUrl::StrictMode);
    if (!url.isValid() || url.host().isEmpty() || url.path().size() > 1
        || (url.scheme() != u"ldaps" && url.scheme() != u"ldap"))
        return fail(ErrorKind::Invalid,
                    QObject::tr("Write the directory as ldaps://HOST, or as ldap://HOST for StartTLS"));
    if (!ldap.filter.empty()
        && (!ldap.filter.starts_with('(')
            || std::ranges::count(ldap.filter, '(') != std::ranges::count(ldap.filter, ')')))
        return fail(ErrorKind::Invalid,
                    QObject::tr("Write the directory's filter in parentheses, such as (ou=engineering)"));
    LETO_TRY(password, readSecretFile(ldap.passwordFile));
    // This also has libldap set itself up before several threads use it.
    LETO_CHECK(LdapConnection(options, stop).configure());
    return std::make_unique<LdapDirectory>(options, std::move(password), stop);
}

} // namespace leto
