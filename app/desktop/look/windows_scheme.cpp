#include "app/desktop/look/windows_scheme.h"

#include <QAbstractNativeEventFilter>
#include <QCoreApplication>

#include <windows.h>

namespace leto {
namespace {

class SettingsListener : public QObject, public QAbstractNativeEventFilter {
public:
    explicit SettingsListener(SystemScheme *parent) : QObject(parent), m_scheme(parent) { read(); }

    bool nativeEventFilter(const QByteArray & /*type*/, void *message, qintptr * /*result*/) override
    {
        if (static_cast<MSG *>(message)->message == WM_SETTINGCHANGE)
            read();
        return false;
    }

private:
    void read()
    {
        DWORD isLight = 1;
        DWORD size = sizeof(isLight);
        if (RegGetValueW(HKEY_CURRENT_USER, LR"(Software\Microsoft\Windows\CurrentVersion\Themes\Personalize)",
                         L"AppsUseLightTheme", RRF_RT_REG_DWORD, nullptr, &isLight, &size)
            == ERROR_SUCCESS)
            m_scheme->setDark(isLight == 0);
    }

    SystemScheme *m_scheme;
};

} // namespace

void followWindowsScheme(SystemScheme *scheme)
{
    QCoreApplication::instance()->installNativeEventFilter(new SettingsListener(scheme));
}

} // namespace leto
