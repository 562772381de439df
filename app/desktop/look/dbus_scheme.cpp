#include "app/desktop/look/dbus_scheme.h"

#include <QDBusPendingReply>

namespace leto {
namespace {

constexpr auto PortalService = "org.freedesktop.portal.Desktop";
constexpr auto PortalPath = "/org/freedesktop/portal/desktop";
constexpr auto PortalInterface = "org.freedesktop.portal.Settings";
constexpr auto SchemeGroup = "org.freedesktop.appearance";
constexpr auto SchemeKey = "color-scheme";
constexpr uint NoSchemePreferred = 0;
constexpr uint DarkPreferred = 1;

} // namespace

DBusScheme::DBusScheme(QDBusConnection bus, SystemScheme *parent) : QObject(parent), m_scheme(parent)
{
    // QtDBus looks the slot's types up by name.
    qRegisterMetaType<QDBusVariant>();
    // With no sender named, since Qt would wait to learn who owns that name.
    bus.connect({}, PortalPath, PortalInterface, "SettingChanged", this,
                SLOT(takeSetting(QString, QString, QDBusVariant)));
    QDBusMessage read = QDBusMessage::createMethodCall(PortalService, PortalPath, PortalInterface, "Read");
    read << QString(SchemeGroup) << QString(SchemeKey);
    auto *watcher = new QDBusPendingCallWatcher(bus.asyncCall(read), this);
    connect(watcher, &QDBusPendingCallWatcher::finished, this, [this, watcher] {
        watcher->deleteLater();
        const QDBusPendingReply<QDBusVariant> reply = *watcher;
        if (!reply.isValid())
            return;
        // Read wraps the value twice.
        if (const uint scheme = reply.value().variant().value<QDBusVariant>().variant().toUInt();
            scheme != NoSchemePreferred)
            m_scheme->setDark(scheme == DarkPreferred);
    });
}

void DBusScheme::takeSetting(const QString &group, const QString &key, const QDBusVariant &value)
{
    // GNOME goes back from dark to "no preference", which here means light.
    if (group == SchemeGroup && key == SchemeKey)
        m_scheme->setDark(value.variant().toUInt() == DarkPreferred);
}

} // namespace leto
