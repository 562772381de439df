#pragma once

#include <QObject>

namespace leto {

/// Whether the user's desktop is light or dark, also as that changes. It never waits for an answer: until one comes,
/// it goes by the palette that the application started with, so make it before setting another.
class SystemScheme : public QObject {
    Q_OBJECT

public:
    explicit SystemScheme(QObject *parent);

    bool isDark() const { return m_dark; }
    /// For whatever listens to the desktop.
    void setDark(bool dark);

signals:
    void changed();

private:
    bool m_dark;
};

} // namespace leto
