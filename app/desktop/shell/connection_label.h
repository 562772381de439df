#pragma once

#include <QWidget>

namespace leto {

/// Names the store that the window works on.
class ConnectionLabel : public QWidget {
    Q_OBJECT

public:
    explicit ConnectionLabel(const QString &location, QWidget *parent = nullptr);

    /// "Local store" for the default one, else its file's name.
    static QString nameOf(const QString &location);
};

} // namespace leto
