#include "core/platform/file_system.h"

#include <QDir>

namespace leto::platform {

bool makePrivateFolder(const QString &path)
{
    const QDir folder(QDir::cleanPath(QDir(path).absolutePath()));
    // Another process may make it at the same moment, so its existence decides and not mkdir().
    if (!folder.exists() && folder.mkpath(QFileInfo(folder.path()).path()))
        folder.mkdir(folder.path(), OwnerOnly | QFileDevice::ExeOwner);
    return folder.exists();
}

} // namespace leto::platform
