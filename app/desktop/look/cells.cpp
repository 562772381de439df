#include "app/desktop/look/cells.h"

#include "app/desktop/look/theme.h"

#include <QPainter>

namespace leto {

std::string_view visiblePart(std::string_view text)
{
    std::size_t size = std::min<std::size_t>(text.size(), 2000);
    while (size < text.size() && (text[size] & 0xC0) == 0x80)
        ++size;
    return text.substr(0, size);
}

int paintWords(QPainter &painter, const QRect &rect, const QString &words, const QColor &colour)
{
    const QString shown = painter.fontMetrics().elidedText(words, Qt::ElideRight, rect.width());
    painter.setPen(colour);
    painter.drawText(rect, Qt::AlignVCenter | Qt::TextSingleLine, shown);
    return painter.fontMetrics().horizontalAdvance(shown);
}

void paintOutline(QPainter &painter, const QRect &rect, const QColor &colour, int width)
{
    painter.setPen(QPen(colour, width, Qt::SolidLine, Qt::SquareCap, Qt::MiterJoin));
    painter.setBrush(Qt::NoBrush);
    const qreal inset = width / 2.0;
    painter.drawRect(QRectF(rect).adjusted(inset, inset, -inset, -inset));
}

void paintSign(QPainter &painter, const QRect &rect, const QString &sign, const QColor &colour)
{
    QFont bold = monoFont();
    bold.setBold(true);
    painter.save();
    painter.setFont(bold);
    painter.setPen(colour);
    painter.drawText(rect, Qt::AlignCenter, sign);
    painter.restore();
}

} // namespace leto
