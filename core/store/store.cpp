#include "core/store/engines.h"

#include <QFileInfo>
#include <QStandardPaths>

namespace leto {

Result<StoreOptions> locateStore(const QString &target)
{
    if (target.contains(u"://"))
        return fail(ErrorKind::Invalid, QObject::tr("Leto cannot open a %1:// target"), target.section("://", 0, 0));
    const QString own = QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation) + "/leto/store.leto";
    const QString path = target.isEmpty() ? own : QFileInfo(target).absoluteFilePath();
    return StoreOptions{path, path == own};
}

std::unique_ptr<Store> Store::make(StoreOptions options)
{
    return makeSqliteStore(std::move(options));
}

std::unique_ptr<Peers> Peers::make(StoreOptions &options, bool, const std::function<void()> &)
{
    return makeSqlitePeers(options);
}

} // namespace leto
