#include "core/service/call.h"

#include "core/store/audit_table.h"

#include <pwd.h>
#include <unistd.h>

namespace leto {

Caller Caller::local()
{
    static const std::string name = [] {
        const passwd *account = getpwuid(geteuid());
        return account ? std::string(account->pw_name) : "uid-" + std::to_string(geteuid());
    }();
    return {name, "local"};
}

Result<> Call::audit(std::string_view action, std::string_view target, const QString &detail)
{
    return store::appendAudit(
        ledger.database(),
        {0, now, m_caller.name, m_caller.source, std::string(action), std::string(target), toUtf8(detail)});
}

} // namespace leto
