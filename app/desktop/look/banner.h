#pragma once

#include <QWidget>

#include <functional>

class QHBoxLayout;
class QLabel;
class QPushButton;
class QToolButton;

namespace leto {

/// A strip with an error or notice, placed beside its cause. It is hidden while it has no message.
class Banner : public QWidget {
    Q_OBJECT

public:
    enum class Kind { Notice, Success, Warning, Error, Conflict, Danger };

    explicit Banner(QWidget *parent = nullptr);

    /// Shows plain text in place of the last message and its buttons.
    void showMessage(Kind kind, const QString &text);
    void showError(const QString &text) { showMessage(Kind::Error, text); }
    /// Adds a button to the current message. The handler may replace or dismiss the message.
    QPushButton *addButton(const QString &text, std::function<void()> handler);
    void dismiss();
    /// Whether the user can close it. By default they can.
    void setClosable(bool closable);

    /// Empty while it is hidden.
    QString text() const;
    Kind kind() const { return m_kind; }

protected:
    void paintEvent(QPaintEvent *event) override;

private:
    void removeButtons();

    Kind m_kind = Kind::Notice;
    QLabel *m_label;
    QHBoxLayout *m_buttons;
    QToolButton *m_close;
};

} // namespace leto
