#pragma once

#include <QTimer>
#include <QWidget>

#include <functional>

class QLabel;
class QPushButton;

namespace leto {

/// A strip that says what is being waited for. It appears only if the work lasts 200 ms, so quick work never flickers.
class ProgressIndicator : public QWidget {
    Q_OBJECT

public:
    static constexpr std::chrono::milliseconds Delay{200};

    explicit ProgressIndicator(QWidget *parent = nullptr);

    /// With a handler there is a Cancel button, which calls stop() and then the handler.
    void start(const QString &text, std::function<void()> cancel = {});
    void setText(const QString &text);
    void stop();
    bool isRunning() const { return m_running; }

private:
    QTimer m_delay;
    QLabel *m_label;
    QPushButton *m_cancelButton;
    std::function<void()> m_cancel;
    bool m_running = false;
};

} // namespace leto
