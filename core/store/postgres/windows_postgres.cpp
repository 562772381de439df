#include "core/store/engines.h"
#include "core/store/postgres/postgres_url.h"

// On Windows, Leto has no libpq. Every URL is refused as it is parsed, so no store or peers are ever asked for.
namespace leto {

Result<QMap<QString, QString>> parsePostgresUrl(const QString & /*url*/)
{
    return fail(
        ErrorKind::Invalid,
        QObject::tr("Leto on Windows cannot open a PostgreSQL store directly. Connect to the letod that serves it"));
}

QString withoutPasswords(const QString & /*url*/)
{
    std::abort();
}

std::unique_ptr<Store> makePostgresStore(StoreOptions /*options*/) // NOLINT(performance-unnecessary-value-param)
{
    std::abort();
}

std::unique_ptr<Peers> makePostgresPeers(StoreOptions & /*options*/, bool /*serves*/,
                                         const std::function<void()> & /*onNews*/)
{
    std::abort();
}

} // namespace leto
