// On Windows, letod is built only for the tests of its clients, and has neither libldap nor cjose.
#include "core/identity/ldap/directory.h"
#include "core/identity/oidc/signature.h"

namespace leto {

Result<std::unique_ptr<Directory>> Directory::make(const SignOnOptions & /*options*/, const std::stop_token & /*stop*/)
{
    return fail(ErrorKind::Invalid, QStringLiteral("letod has no LDAP on Windows"));
}

bool isSignedBy(std::string_view /*token*/, std::string_view /*key*/)
{
    return false;
}

} // namespace leto
