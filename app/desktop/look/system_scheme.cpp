#include "app/desktop/look/system_scheme.h"

#if defined(Q_OS_WIN)
#include "app/desktop/look/windows_scheme.h"
#elif defined(LETO_DBUS)
#include "app/desktop/look/dbus_scheme.h"
#endif

#include <QGuiApplication>
#include <QPalette>
#include <QStyleHints>

namespace leto {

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
#if defined(Q_OS_WIN)
    followWindowsScheme(this);
#elif defined(LETO_DBUS)
    if (const QString platform = QGuiApplication::platformName(); platform == u"xcb" || platform.startsWith(u"wayland"))
        new DBusScheme(QDBusConnection::sessionBus(), this);
#endif
}

void SystemScheme::setDark(bool dark)
{
    if (std::exchange(m_dark, dark) != dark)
        emit changed();
}

} // namespace leto
