#include "app/desktop/look/dbus_scheme.h"
#include "app/desktop/look/theme.h"
#include "tests/support/testing.h"

#include <QApplication>
#include <QDBusConnection>
#include <QDBusMessage>
#include <QDBusVariant>
#include <QProcess>

using namespace leto;
using namespace leto::test;

/// The settings portal of a desktop that prefers dark.
class DarkPortal : public QObject {
    Q_OBJECT
    Q_CLASSINFO("D-Bus Interface", "org.freedesktop.portal.Settings")

    // NOLINTBEGIN(readability-identifier-naming): the portal's names
public slots:
    static QDBusVariant Read(const QString &group, const QString &key)
    {
        const bool isScheme = group == "org.freedesktop.appearance" && key == "color-scheme";
        return QDBusVariant(QVariant::fromValue(QDBusVariant(isScheme ? 1U : 0U)));
    }

signals:
    // NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): moc writes the definition.
    void SettingChanged(const QString &group, const QString &key, const QDBusVariant &value);
    // NOLINTEND(readability-identifier-naming)
};

class SystemSchemeTest : public QObject {
    Q_OBJECT

private slots:
    void followsThePortalUnlessAThemeIsChosen()
    {
        const QTemporaryDir folder;
        const QString address = "unix:path=" + folder.filePath("bus");
        QProcess daemon;
        daemon.start("dbus-daemon", {"--session", "--print-address", "--address=" + address});
        const auto stop = qScopeGuard([&daemon] {
            daemon.terminate();
            daemon.waitForFinished();
        });
        QVERIFY(daemon.waitForReadyRead());
        DarkPortal portal;
        QDBusConnection desktop = QDBusConnection::connectToBus(address, "desktop");
        QVERIFY(desktop.registerObject("/org/freedesktop/portal/desktop", &portal, QDBusConnection::ExportAllContents));
        QVERIFY(desktop.registerService("org.freedesktop.portal.Desktop"));
        const auto prefer = [&portal](uint scheme) {
            emit portal.SettingChanged("org.freedesktop.appearance", "color-scheme", QDBusVariant(scheme));
        };

        applyTheme(Appearance::System);
        auto *system = QApplication::instance()->findChild<SystemScheme *>();
        // The portal answers on this thread, so this would never return if it waited.
        const DBusScheme listener(QDBusConnection::connectToBus(address, "leto"), system);
        QTRY_VERIFY(isDarkTheme());
        QCOMPARE(QApplication::palette().base().color(), themeColours().base);
        prefer(0);
        QTRY_VERIFY(!isDarkTheme());

        applyTheme(Appearance::Light);
        prefer(1);
        QTRY_VERIFY(system->isDark());
        QVERIFY(!isDarkTheme());
        applyTheme(Appearance::System);
        QVERIFY(isDarkTheme());
        prefer(2);
        QTRY_VERIFY(!isDarkTheme());
    }
};

LETO_TEST(SystemSchemeTest)
#include "posix_scheme_test.moc"
