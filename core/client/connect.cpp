#include "core/client/connect.h"

#include "core/client/embedded_backend.h"

#include <QFileInfo>
#include <QStandardPaths>

namespace leto {

QString defaultStorePath()
{
    return QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation) + "/leto/store.leto";
}

Result<std::unique_ptr<Backend>> connectBackend(Lifecycle &lifecycle, const ConnectOptions &options)
{
    const QString target = options.target.isEmpty() ? qEnvironmentVariable("LETO_CONNECT") : options.target;
    if (target.contains(u"://"))
        return fail(ErrorKind::Invalid, QObject::tr("Leto cannot connect to a %1:// target: give the path of a store"),
                    target.section("://", 0, 0));
    const QString path = target.isEmpty() ? defaultStorePath() : QFileInfo(target).absoluteFilePath();
    return std::make_unique<EmbeddedBackend>(lifecycle, StoreOptions{path, path == defaultStorePath()});
}

} // namespace leto
