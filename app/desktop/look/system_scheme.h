#pragma once

#include <QObject>

class QDBusConnection;
class QDBusVariant;

namespace leto {

/// Whether the user's desktop is light or dark, also as that changes. It never waits for an answer: until one comes,
/// it goes by the palette that the application started with, so make it before setting another.
class SystemScheme : public QObject {
    Q_OBJECT

public:
    explicit SystemScheme(QObject *parent);

    bool isDark() const { return m_dark; }
    /// Listens to the settings portal on that bus. The constructor does so for the session's, on X11 and Wayland.
    void followPortal(QDBusConnection bus);

signals:
    void changed();

private:
    Q_SLOT void takePortalSetting(const QString &group, const QString &key, const QDBusVariant &value);
    void setDark(bool dark);

    bool m_dark;
};

} // namespace leto
