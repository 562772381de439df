#include "app/desktop/compare/column_header.h"

#include "app/desktop/look/cells.h"
#include "app/desktop/look/counts.h"
#include "app/desktop/look/environment.h"
#include "app/desktop/look/icons.h"
#include "app/desktop/look/theme.h"

#include <QPainter>

namespace leto {

void paintHeaderGround(QPainter &painter, const QRect &rect)
{
    const ThemeColours &colours = themeColours();
    painter.fillRect(rect, colours.window);
    painter.fillRect(rect.right(), rect.top(), 1, rect.height(), colours.border);
    painter.fillRect(rect.left(), rect.bottom(), rect.width(), 1, colours.border);
}

ColumnHeader::ColumnHeader(QWidget *parent) : QHeaderView(Qt::Horizontal, parent)
{
    setMinimumSectionSize(4 * rowHeight());
}

QSize ColumnHeader::sizeHint() const
{
    return {length(), 2 * rowHeight() + 2};
}

void ColumnHeader::paintEvent(QPaintEvent *event)
{
    QHeaderView::paintEvent(event);
    QPainter painter(viewport());
    paintHeaderGround(painter, QRect(length() - offset(), 0, width() + 1, height()));
}

void ColumnHeader::paintSection(QPainter *painter, const QRect &rect, int section) const
{
    constexpr int IconSize = 13;
    const auto valueOf = [&](int role) { return model()->headerData(section, Qt::Horizontal, role); };
    const ThemeColours &colours = themeColours();
    paintHeaderGround(*painter, rect);
    QRect top(rect.left() + CellPadding, rect.top() + 4, rect.width() - 2 * CellPadding, rowHeight());
    QRect bottom = top.translated(0, rowHeight() - 4);

    if (const std::string environment = toUtf8(valueOf(EnvironmentRole).toString()); !environment.empty()) {
        const bool isProtected = valueOf(ProtectedRole).toBool();
        painter->fillRect(rect.left(), rect.top(), rect.width() - 1, 2, environmentColour(environment, isProtected));
        top.setLeft(top.left() + paintEnvironmentBadge(*painter, top, environment, isProtected) + CellPadding);
    }
    if (const auto counts = valueOf(CountsRole).value<EntryCounts>(); counts.total() > 0) {
        const int width = countsWidth(counts);
        paintCounts(*painter, QRect(top.right() - width, top.top(), width, top.height()), counts);
        top.setRight(top.right() - width - CellGap);
    }
    QFont bold = font();
    bold.setBold(true);
    painter->setFont(bold);
    if (const QString title = valueOf(TitleRole).toString(); !title.isEmpty())
        top.setLeft(top.left() + paintWords(*painter, top, title, colours.text) + CellPadding);
    painter->setFont(font());
    if (valueOf(BaselineRole).toBool())
        paintWords(*painter, top, tr("baseline"), colours.mutedText);

    QString description = valueOf(DescriptionRole).toString();
    if (valueOf(ReadOnlyRole).toBool()) {
        iconOf(Icon::Lock).paint(painter, bottom.left(), bottom.top(), IconSize, bottom.height());
        bottom.setLeft(bottom.left() + IconSize + 4);
        description = fill(tr("read-only · %1"), description);
    }
    paintWords(*painter, bottom, description, colours.mutedText);
}

} // namespace leto
