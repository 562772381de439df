#include "app/desktop/look/counts.h"

#include "app/desktop/look/flat_style.h"
#include "app/desktop/look/theme.h"

#include <QPainter>

namespace leto {
namespace {

constexpr int ChipPadding = 5;
constexpr int ChipGap = 4;

std::vector<std::pair<Tone, QString>> chipsOf(const EntryCounts &counts, std::size_t conflicts)
{
    std::vector<std::pair<Tone, QString>> chips;
    for (const auto &[tone, count] : {std::pair(Tone::Create, counts.creates), std::pair(Tone::Update, counts.updates),
                                      std::pair(Tone::Delete, counts.deletes), std::pair(Tone::Conflict, conflicts)}) {
        if (count > 0)
            chips.emplace_back(tone, signOf(tone) + QString::number(count));
    }
    return chips;
}

} // namespace

QString countsText(const EntryCounts &counts, std::size_t conflicts)
{
    QStringList texts;
    for (const auto &chip : chipsOf(counts, conflicts))
        texts.append(chip.second);
    return texts.join(u' ');
}

int paintCounts(QPainter &painter, const QRect &rect, const EntryCounts &counts, std::size_t conflicts)
{
    painter.save();
    painter.setFont(monoFont());
    const QFontMetrics metrics = painter.fontMetrics();
    QRect chip(rect.left(), rect.top() + (rect.height() - metrics.height() - 4) / 2, 0, metrics.height() + 4);
    for (const auto &[tone, text] : chipsOf(counts, conflicts)) {
        const Tint tint = tintOf(tone);
        chip.setWidth(metrics.horizontalAdvance(text) + 2 * ChipPadding);
        paintRounded(painter, chip, tint.background, tint.emphasis, 3);
        painter.setPen(tint.text);
        painter.drawText(chip, Qt::AlignCenter, text);
        chip.translate(chip.width() + ChipGap, 0);
    }
    painter.restore();
    return std::max(0, chip.left() - rect.left() - ChipGap);
}

int countsWidth(const EntryCounts &counts, std::size_t conflicts)
{
    const QFontMetrics metrics(monoFont());
    int width = 0;
    for (const auto &chip : chipsOf(counts, conflicts))
        width += metrics.horizontalAdvance(chip.second) + 2 * ChipPadding + ChipGap;
    return std::max(0, width - ChipGap);
}

CountsLabel::CountsLabel(QWidget *parent) : QWidget(parent)
{
    setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
}

void CountsLabel::setCounts(const EntryCounts &counts, std::size_t conflicts)
{
    m_counts = counts;
    m_conflicts = conflicts;
    const QString words = fill(tr("Added: %1. Changed: %2. Deleted: %3. In conflict: %4."), counts.creates,
                               counts.updates, counts.deletes, conflicts);
    setAccessibleName(words);
    setToolTip(words);
    updateGeometry();
    update();
}

QSize CountsLabel::sizeHint() const
{
    return {countsWidth(m_counts, m_conflicts), rowHeight()};
}

void CountsLabel::paintEvent(QPaintEvent * /*event*/)
{
    QPainter painter(this);
    paintCounts(painter, rect(), m_counts, m_conflicts);
}

} // namespace leto
