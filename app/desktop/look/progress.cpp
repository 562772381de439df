#include "app/desktop/look/progress.h"

#include "app/desktop/look/labels.h"

#include <QHBoxLayout>
#include <QProgressBar>
#include <QPushButton>

namespace leto {

ProgressIndicator::ProgressIndicator(QWidget *parent)
    : QWidget(parent), m_label(new ElidedLabel), m_cancelButton(new QPushButton(tr("Cancel")))
{
    auto *bar = new QProgressBar;
    bar->setRange(0, 0);
    bar->setFixedSize(90, 8);
    bar->setTextVisible(false);
    m_cancelButton->setAutoDefault(false);
    auto *layout = new QHBoxLayout(this);
    layout->setContentsMargins(12, 4, 10, 4);
    layout->setSpacing(10);
    layout->addWidget(bar);
    layout->addWidget(m_label, 1);
    layout->addWidget(m_cancelButton);
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
    hide();

    m_delay.setSingleShot(true);
    m_delay.setInterval(Delay);
    connect(&m_delay, &QTimer::timeout, this, &QWidget::show);
    connect(m_cancelButton, &QPushButton::clicked, this, [this] {
        const auto cancel = m_cancel;
        stop();
        if (cancel)
            cancel();
    });
}

void ProgressIndicator::start(const QString &text, std::function<void()> cancel)
{
    m_label->setText(text);
    setAccessibleName(text);
    m_cancel = std::move(cancel);
    m_cancelButton->setVisible(static_cast<bool>(m_cancel));
    if (!std::exchange(m_running, true))
        m_delay.start();
}

void ProgressIndicator::setText(const QString &text)
{
    m_label->setText(text);
}

void ProgressIndicator::stop()
{
    m_running = false;
    m_cancel = {};
    m_delay.stop();
    hide();
}

} // namespace leto
