#include "app/desktop/look/empty_state.h"

#include "app/desktop/look/labels.h"

#include <QBoxLayout>
#include <QPainter>
#include <QPushButton>

namespace leto {

EmptyState::EmptyState(QWidget *parent)
    : QWidget(parent), m_iconPlace(new QWidget), m_heading(headingLabel()), m_advice(mutedLabel())
{
    m_iconPlace->setFixedHeight(40);
    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins(24, 12, 24, 12);
    layout->setSpacing(10);
    layout->addStretch(2);
    layout->addWidget(m_iconPlace);
    for (QLabel *label : {m_heading, m_advice}) {
        label->setAlignment(Qt::AlignCenter);
        label->setWordWrap(true);
        label->setMinimumWidth(80);
        layout->addWidget(label);
    }
    layout->addStretch(3);
    addButtonRow({});
}

EmptyState::EmptyState(Icon icon, const QString &heading, const QString &advice, QWidget *parent) : EmptyState(parent)
{
    setContent(icon, heading, advice);
}

void EmptyState::setContent(Icon icon, const QString &heading, const QString &advice)
{
    m_icon = iconOf(icon);
    m_heading->setText(heading);
    m_advice->setText(advice);
    setAccessibleName(heading);
    update();
}

QPushButton *EmptyState::addButton(const QString &text, std::function<void()> handler, ButtonRole role)
{
    auto *button = new QPushButton(text);
    setButtonRole(button, role);
    connect(button, &QPushButton::clicked, this, std::move(handler));
    m_buttons->insertWidget(m_buttons->count() - 1, button);
    return button;
}

void EmptyState::addButtonRow(const QString &caption)
{
    auto *column = static_cast<QVBoxLayout *>(layout());
    if (!caption.isEmpty()) {
        QLabel *label = mutedLabel(caption);
        label->setAlignment(Qt::AlignCenter);
        label->setContentsMargins(0, 22, 0, 0);
        column->insertWidget(column->count() - 1, label);
    }
    m_buttons = new QHBoxLayout;
    m_buttons->setContentsMargins(0, caption.isEmpty() ? 6 : 0, 0, 0);
    m_buttons->addStretch();
    m_buttons->addStretch();
    column->insertLayout(column->count() - 1, m_buttons);
}

QString EmptyState::heading() const
{
    return m_heading->text();
}

void EmptyState::paintEvent(QPaintEvent * /*event*/)
{
    QPainter painter(this);
    painter.fillRect(rect(), themeColours().base);
    painter.setOpacity(0.6);
    m_icon.paint(&painter, m_iconPlace->geometry());
}

} // namespace leto
