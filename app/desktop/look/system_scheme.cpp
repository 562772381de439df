#include "app/desktop/look/system_scheme.h"

#include <QDBusConnection>
#include <QDBusPendingReply>
#include <QGuiApplication>
#include <QPalette>
#include <QStyleHints>

namespace leto {
namespace {

// The settings portal of freedesktop.org, which GNOME and KDE both serve.
constexpr auto PortalService = "org.freedesktop.portal.Desktop";
constexpr auto PortalPath = "/org/freedesktop/portal/desktop";
constexpr auto PortalInterface = "org.freedesktop.portal.Settings";
constexpr auto SchemeGroup = "org.freedesktop.appearance";
constexpr auto SchemeKey = "color-scheme";
constexpr uint NoSchemePreferred = 0;
constexpr uint DarkPreferred = 1;

} // namespace

SystemScheme::SystemScheme(QObject *parent)
    : QObject(parent), m_dark(QGuiApplication::palette().window().color().lightness()
                              < QGuiApplication::palette().windowText().color().lightness())
{
#if QT_VERSION >= QT_VERSION_CHECK(6, 5, 0)
    const auto take = [this](Qt::ColorScheme scheme) {
        if (scheme != Qt::ColorScheme::Unknown)
            setDark(scheme == Qt::ColorScheme::Dark);
    };
    take(QGuiApplication::styleHints()->colorScheme());
    connect(QGuiApplication::styleHints(), &QStyleHints::colorSchemeChanged, this, take);
#endif
    if (const QString platform = QGuiApplication::platformName(); platform == u"xcb" || platform.startsWith(u"wayland"))
        followPortal(QDBusConnection::sessionBus());
}

void SystemScheme::followPortal(QDBusConnection bus)
{
    // QtDBus looks the slot's types up by name.
    qRegisterMetaType<QDBusVariant>();
    // With no sender named, since Qt would wait to learn who owns that name.
    bus.connect({}, PortalPath, PortalInterface, "SettingChanged", this,
                SLOT(takePortalSetting(QString, QString, QDBusVariant)));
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
            setDark(scheme == DarkPreferred);
    });
}

void SystemScheme::takePortalSetting(const QString &group, const QString &key, const QDBusVariant &value)
{
    // GNOME goes back from dark to "no preference", which here means light.
    if (group == SchemeGroup && key == SchemeKey)
        setDark(value.variant().toUInt() == DarkPreferred);
}

void SystemScheme::setDark(bool dark)
{
    if (std::exchange(m_dark, dark) != dark)
        emit changed();
}

} // namespace leto
