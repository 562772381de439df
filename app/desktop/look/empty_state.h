#pragma once

#include "app/desktop/look/icons.h"
#include "app/desktop/look/theme.h"

#include <QWidget>

#include <functional>

class QHBoxLayout;
class QLabel;
class QPushButton;

namespace leto {

/// Stands in for a view that has nothing to show, and says what to do next.
class EmptyState : public QWidget {
    Q_OBJECT

public:
    explicit EmptyState(QWidget *parent = nullptr);
    EmptyState(Icon icon, const QString &heading, const QString &advice, QWidget *parent = nullptr);

    /// Both texts are plain. The buttons stay.
    void setContent(Icon icon, const QString &heading, const QString &advice);
    QPushButton *addButton(const QString &text, std::function<void()> handler, ButtonRole role = ButtonRole::Normal);
    /// The buttons that are added next stand in a row of their own, under the caption.
    void addButtonRow(const QString &caption);
    QString heading() const;

protected:
    void paintEvent(QPaintEvent *event) override;

private:
    QIcon m_icon;
    QWidget *m_iconPlace;
    QLabel *m_heading;
    QLabel *m_advice;
    QHBoxLayout *m_buttons = nullptr;
};

} // namespace leto
