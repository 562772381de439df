#include "app/desktop/look/theme.h"
#include "tests/support/testing.h"

#include <QSettings>
#include <QWidget>

#include <windows.h>

namespace leto::test {

class WindowsSchemeTest : public QObject {
    Q_OBJECT

private slots:
    void followsTheModeForApps()
    {
        QSettings registry(R"(HKEY_CURRENT_USER\Software\Microsoft\Windows\CurrentVersion\Themes\Personalize)",
                           QSettings::NativeFormat);
        const auto restore = qScopeGuard(
            [&, before = registry.value("AppsUseLightTheme", 1)] { registry.setValue("AppsUseLightTheme", before); });
        registry.setValue("AppsUseLightTheme", 0);
        applyTheme(Appearance::System);
        QVERIFY(isDarkTheme());

        QWidget window;
        window.show();
        registry.setValue("AppsUseLightTheme", 1);
        // NOLINTNEXTLINE(performance-no-int-to-ptr)
        SendMessageW(reinterpret_cast<HWND>(window.winId()), WM_SETTINGCHANGE, 0,
                     reinterpret_cast<LPARAM>(L"ImmersiveColorSet"));
        QTRY_VERIFY(!isDarkTheme());
    }
};

LETO_TEST(WindowsSchemeTest)

} // namespace leto::test

#include "windows_scheme_test.moc"
