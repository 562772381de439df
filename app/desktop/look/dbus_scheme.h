#pragma once

#include "app/desktop/look/system_scheme.h"

#include <QDBusConnection>
#include <QDBusVariant>

namespace leto {

/// Tells its parent what the settings portal of freedesktop.org prefers. GNOME and KDE both serve that.
class DBusScheme : public QObject {
    Q_OBJECT

public:
    DBusScheme(QDBusConnection bus, SystemScheme *parent);

private:
    Q_SLOT void takeSetting(const QString &group, const QString &key, const QDBusVariant &value);

    SystemScheme *m_scheme;
};

} // namespace leto
