#include "app/desktop/editor/value_list.h"

#include "app/desktop/look/labels.h"
#include "app/desktop/look/text_line.h"
#include "app/desktop/look/theme.h"
#include "core/model/items/secret_text.h"

#include <QPainter>

namespace leto {
namespace {

int valueLineHeight(const QFontMetrics &metrics)
{
    return 2 * metrics.height() + 10;
}

class ValueLineDelegate : public QAbstractItemDelegate {
public:
    explicit ValueLineDelegate(ValueList *list) : QAbstractItemDelegate(list), m_list(list) {}

    void paint(QPainter *painter, const QStyleOptionViewItem &option, const QModelIndex &index) const override
    {
        const ValueList::Line &line = m_list->lines().at(index.row());
        const ThemeColours &colours = themeColours();
        painter->save();
        painter->fillRect(option.rect, rowBackground({}, option.state.testFlag(QStyle::State_Selected)));
        if (index.row() > 0)
            painter->fillRect(QRect(option.rect.topLeft(), QSize(option.rect.width(), 1)), colours.gridLine);
        QRect rect = option.rect.adjusted(7, 4, -7, 0);
        rect.setHeight(option.fontMetrics.height() + 1);
        painter->setFont(option.font);
        painter->setPen(line.tone ? tintOf(*line.tone).text : colours.mutedText);
        painter->drawText(rect, Qt::AlignRight | Qt::AlignVCenter, line.remark);
        painter->setPen(line.colour ? line.colour() : colours.mutedText);
        const int room = rect.width() - option.fontMetrics.horizontalAdvance(line.remark) - 8;
        painter->drawText(rect, Qt::AlignVCenter, option.fontMetrics.elidedText(line.caption, Qt::ElideRight, room));
        rect.translate(0, rect.height());
        if (line.item)
            paintTextLine(*painter, rect, line.item->value.shown(), {.strikeOut = line.tone == Tone::Delete});
        else
            paintAbsent(*painter, rect.adjusted(0, 2, 0, -2));
        painter->restore();
    }

    QSize sizeHint(const QStyleOptionViewItem &option, const QModelIndex &) const override
    {
        return {0, valueLineHeight(option.fontMetrics)};
    }

private:
    ValueList *m_list;
};

} // namespace

ValueList::ValueList(const QString &accessibleName, int alwaysShown, QWidget *parent)
    : QListWidget(parent), m_alwaysShown(alwaysShown)
{
    setAccessibleName(accessibleName);
    setItemDelegate(new ValueLineDelegate(this));
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setUniformItemSizes(true);
    hide();
}

void ValueList::setLines(std::vector<Line> lines)
{
    clear();
    m_lines = std::move(lines);
    for (const Line &line : m_lines) {
        const QString value = line.item ? toQString(line.item->value.shown()) : tr("absent");
        auto *item = new QListWidgetItem(fill(tr("%1: %2"), line.caption, value), this);
        item->setToolTip(plainToolTip(value));
    }
    const auto heightOf = [this](int shown) { return shown * valueLineHeight(fontMetrics()) + 2 * frameWidth(); };
    setMinimumHeight(heightOf(std::min(count(), m_alwaysShown)));
    setMaximumHeight(heightOf(count()));
    setVisible(count() > 0);
}

} // namespace leto
