#pragma once

#include "core/model/change/change.h"

#include <QWidget>

namespace leto {

/// "+1 ~1 −1 !1", without the kinds of which there are none.
QString countsText(const EntryCounts &counts, std::size_t conflicts = 0);

/// Paints the same in colour, at the left of the rectangle, and returns its width.
int paintCounts(QPainter &painter, const QRect &rect, const EntryCounts &counts, std::size_t conflicts = 0);
int countsWidth(const EntryCounts &counts, std::size_t conflicts = 0);

class CountsLabel : public QWidget {
    Q_OBJECT

public:
    explicit CountsLabel(QWidget *parent = nullptr);

    void setCounts(const EntryCounts &counts, std::size_t conflicts = 0);
    QString text() const { return countsText(m_counts, m_conflicts); }
    QSize sizeHint() const override;

protected:
    void paintEvent(QPaintEvent *event) override;

private:
    EntryCounts m_counts;
    std::size_t m_conflicts = 0;
};

} // namespace leto
