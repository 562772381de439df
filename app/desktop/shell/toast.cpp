#include "app/desktop/shell/toast.h"

#include "app/desktop/look/flat_style.h"
#include "app/desktop/look/labels.h"
#include "app/desktop/look/theme.h"

#include <QAccessible>
#include <QApplication>
#include <QPainter>
#include <QPushButton>

namespace leto {
namespace {

constexpr int AroundButton = 8;

} // namespace

Toast::Toast(QWidget *parent) : QLabel(parent), m_button(new QPushButton(this))
{
    setObjectName("status");
    setTextFormat(Qt::PlainText);
    hide();
    m_button->setFocusPolicy(Qt::NoFocus);
    parent->installEventFilter(this);
    setButtonRole(m_button, ButtonRole::Primary);
    connect(m_button, &QPushButton::clicked, this, [this] {
        hide();
        if (const auto then = std::exchange(m_then, {}))
            then();
    });
    m_timer.setSingleShot(true);
    connect(&m_timer, &QTimer::timeout, this, [this] {
        if (!m_then || QApplication::activeWindow())
            hide();
    });
    connect(qApp, &QGuiApplication::applicationStateChanged, this, [this] {
        if (m_then && !isHidden())
            m_timer.start();
    });
}

void Toast::showMessage(const QString &message)
{
    m_then = {};
    present(message, std::chrono::seconds(5));
}

void Toast::showOffer(const QString &message, const QString &button, std::function<void()> then)
{
    m_then = std::move(then);
    m_button->setText(button);
    m_button->adjustSize();
    present(message, std::chrono::seconds(12));
}

void Toast::present(const QString &message, std::chrono::seconds duration)
{
    const bool offers = m_then != nullptr;
    setAttribute(Qt::WA_TransparentForMouseEvents, !offers);
    m_button->setVisible(offers);
    setContentsMargins(offers ? QMargins(16, 12, m_button->width() + 3 * AroundButton, 12) : QMargins(16, 9, 16, 9));
    setText(message.simplified());
    place();
    raise();
    show();
    update();
    m_timer.start(duration);
    QAccessibleEvent alert(this, QAccessible::Alert);
    QAccessible::updateAccessibility(&alert);
}

void Toast::place()
{
    // Clear of a page's footer, also with the strip of a delivery below that.
    constexpr int AboveFooter = 96;
    resize(
        std::min({sizeHint().width() + 2, (m_then ? 48 : 36) * fontMetrics().height(), parentWidget()->width() - 32}),
        sizeHint().height());
    move((parentWidget()->width() - width()) / 2, parentWidget()->height() - height() - AboveFooter);
    m_button->move(width() - m_button->width() - AroundButton, (height() - m_button->height()) / 2);
}

bool Toast::eventFilter(QObject *watched, QEvent *event)
{
    if (event->type() == QEvent::Resize && !isHidden())
        place();
    return QLabel::eventFilter(watched, event);
}

void Toast::paintEvent(QPaintEvent * /*event*/)
{
    QPainter painter(this);
    paintRounded(painter, rect(), themeColours().text, Qt::transparent, 6);
    painter.setPen(themeColours().base);
    const int room = contentsRect().width();
    painter.drawText(contentsRect(), Qt::AlignCenter,
                     m_then ? fontMetrics().elidedText(text(), Qt::ElideRight, room)
                            : elidedAddress(text(), fontMetrics(), room));
}

} // namespace leto
