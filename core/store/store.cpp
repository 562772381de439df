#include "core/platform/file_system.h"
#include "core/store/engines.h"
#include "core/store/postgres/postgres_url.h"

#include <QFileInfo>
#include <QRegularExpression>

namespace leto {

Result<StoreOptions> locateStore(const QString &target)
{
    const QString keyFile = qEnvironmentVariable("LETO_SECRET_KEY_FILE");
    if (isPostgresUrl(target)) {
        LETO_CHECK(parsePostgresUrl(target));
        return StoreOptions{.path = withoutPasswords(target), .keyFile = keyFile, .postgresUrl = target};
    }
    if (target.contains(u"://"))
        return fail(ErrorKind::Invalid, QObject::tr("Leto cannot open a %1:// target"), target.section("://", 0, 0));
    // Neither is shown, since it can hold a password.
    static const QRegularExpression settings(
        R"((^|[\s;])(host|hostaddr|server|dbname|database|user|password|service)\s*=)",
        QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression brokenUrl(R"(^(jdbc:)?(postgres(ql)?|(apollo\+)?https?):|^[^/\\\s]+:\d+(/|$))",
                                              QRegularExpression::CaseInsensitiveOption);
    if ((target.contains(settings) || target.contains(brokenUrl)) && !QFileInfo::exists(target))
        return fail(ErrorKind::Invalid,
                    QObject::tr("The target looks like an address, not like a file. Write a server as "
                                "https://HOST:PORT, and a database as postgresql://USER@HOST:PORT/DATABASE"));
    const QString own = platform::pathOf(platform::UserFolder::Data) + "/store.leto";
    const QString path = target.isEmpty() ? own : QFileInfo(target).absoluteFilePath();
    return StoreOptions{.path = path, .createFolder = path == own, .keyFile = keyFile};
}

std::unique_ptr<Store> Store::make(StoreOptions options)
{
    return options.isPostgres() ? makePostgresStore(std::move(options)) : makeSqliteStore(std::move(options));
}

std::unique_ptr<Peers> Peers::make(StoreOptions &options, bool serves, const std::function<void()> &onNews)
{
    return options.isPostgres() ? makePostgresPeers(options, serves, onNews) : makeSqlitePeers(options);
}

} // namespace leto
