#pragma once

#include <QObject>

#include <functional>

class QSystemTrayIcon;

namespace leto {

class Toast;

/// Gets the user's attention: with a toast, and through the system while they are in another program.
class Notifier : public QObject {
    Q_OBJECT

public:
    Notifier(Toast &toast, QWidget *window);

    /// The text is plain. `open` shows what it is about.
    void tell(const QString &text, std::function<void()> open);

private:
    void makeTrayIcon();

    Toast &m_toast;
    QWidget &m_window;
    /// A system's notification needs one. It shows only until the user is back.
    QSystemTrayIcon *m_tray = nullptr;
    std::function<void()> m_open;
};

} // namespace leto
