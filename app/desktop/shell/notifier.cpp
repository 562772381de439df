#include "app/desktop/shell/notifier.h"

#include "app/desktop/look/icons.h"
#include "app/desktop/shell/toast.h"

#include <QApplication>
#include <QSystemTrayIcon>

namespace leto {

Notifier::Notifier(Toast &toast, QWidget *window) : QObject(window), m_toast(toast), m_window(*window) {}

void Notifier::tell(const QString &text, std::function<void()> open)
{
    m_open = std::move(open);
    m_toast.showOffer(text, tr("Show"), m_open);
    if (QApplication::activeWindow())
        return;
    QApplication::alert(&m_window);
    if (!QSystemTrayIcon::isSystemTrayAvailable())
        return;
    if (!m_tray)
        makeTrayIcon();
    m_tray->show();
    // Linux desktops read markup in a notification's body, but never in its title.
    m_tray->showMessage(text, tr("Click to see it in Leto."), applicationIcon());
}

void Notifier::makeTrayIcon()
{
    m_tray = new QSystemTrayIcon(applicationIcon(), this);
    m_tray->setToolTip(QStringLiteral("Leto"));
    const auto comeBack = [this] {
        m_window.setWindowState(m_window.windowState() & ~Qt::WindowMinimized);
        m_window.raise();
        m_window.activateWindow();
        m_toast.hide();
        m_open();
    };
    connect(m_tray, &QSystemTrayIcon::messageClicked, this, comeBack);
    connect(m_tray, &QSystemTrayIcon::activated, this, comeBack);
    connect(qApp, &QGuiApplication::applicationStateChanged, m_tray, [this](Qt::ApplicationState state) {
        if (state == Qt::ApplicationActive)
            m_tray->hide();
    });
}

} // namespace leto
