#include "app/desktop/shell/toast.h"

#include "app/desktop/look/flat_style.h"
#include "app/desktop/look/labels.h"
#include "app/desktop/look/theme.h"

#include <QAccessible>
#include <QPainter>

namespace leto {

Toast::Toast(QWidget *parent) : QLabel(parent)
{
    setObjectName("status");
    setTextFormat(Qt::PlainText);
    setAttribute(Qt::WA_TransparentForMouseEvents);
    setContentsMargins(16, 9, 16, 9);
    hide();
    m_timer.setSingleShot(true);
    m_timer.setInterval(std::chrono::seconds(5));
    connect(&m_timer, &QTimer::timeout, this, &QWidget::hide);
}

void Toast::showMessage(const QString &message)
{
    // Clear of a page's footer, also with the strip of a delivery below that.
    constexpr int AboveFooter = 96;
    setText(message.simplified());
    resize(std::min({sizeHint().width() + 2, 36 * fontMetrics().height(), parentWidget()->width() - 32}),
           sizeHint().height());
    move((parentWidget()->width() - width()) / 2, parentWidget()->height() - height() - AboveFooter);
    raise();
    show();
    update();
    m_timer.start();
    QAccessibleEvent alert(this, QAccessible::Alert);
    QAccessible::updateAccessibility(&alert);
}

void Toast::paintEvent(QPaintEvent * /*event*/)
{
    QPainter painter(this);
    paintRounded(painter, rect(), themeColours().text, Qt::transparent, 6);
    painter.setPen(themeColours().base);
    painter.drawText(contentsRect(), Qt::AlignCenter, elidedAddress(text(), fontMetrics(), contentsRect().width()));
}

} // namespace leto
