#pragma once

#include <QLabel>
#include <QTimer>

namespace leto {

/// One line of plain text that floats near the bottom of its parent for a few seconds.
class Toast : public QLabel {
    Q_OBJECT

public:
    explicit Toast(QWidget *parent);

    void showMessage(const QString &message);

protected:
    void paintEvent(QPaintEvent *event) override;

private:
    QTimer m_timer;
};

} // namespace leto
