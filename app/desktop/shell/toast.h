#pragma once

#include <QLabel>
#include <QTimer>

class QPushButton;

namespace leto {

/// One line of plain text that floats near the bottom of its parent for a few seconds.
class Toast : public QLabel {
    Q_OBJECT

public:
    explicit Toast(QWidget *parent);

    void showMessage(const QString &message);
    /// With a button. It stays longer, and for as long as the user is in another program.
    void showOffer(const QString &message, const QString &button, std::function<void()> then);

protected:
    bool eventFilter(QObject *watched, QEvent *event) override;
    void paintEvent(QPaintEvent *event) override;

private:
    void present(const QString &message, std::chrono::seconds duration);
    void place();

    QTimer m_timer;
    QPushButton *m_button;
    std::function<void()> m_then;
};

} // namespace leto
