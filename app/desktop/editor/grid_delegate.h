#pragma once

#include "app/desktop/editor/grid_model.h"

#include <QAbstractItemDelegate>

namespace leto {

/// Paints the grid's cells straight from the draft. Editing is GridView's.
class GridDelegate : public QAbstractItemDelegate {
    Q_OBJECT

public:
    GridDelegate(const GridModel &model, QObject *parent);

    /// Marks what a search would replace, in place of what the filter matches. An empty pattern ends that.
    void setSearch(TextPattern pattern, Field field);

    void paint(QPainter *painter, const QStyleOptionViewItem &option, const QModelIndex &index) const override;
    QSize sizeHint(const QStyleOptionViewItem &option, const QModelIndex &index) const override;

private:
    void paintField(QPainter &painter, QRect rect, const QModelIndex &index, Field field) const;
    void paintHeading(QPainter &painter, const QStyleOptionViewItem &option, const QModelIndex &index) const;
    /// Narrows the rectangle by what the marks take of it.
    void paintMarks(QPainter &painter, QRect &rect, const QModelIndex &index, Field field) const;
    std::vector<TextRange> matchesIn(std::string_view text, Field field) const;

    const GridModel &m_model;
    TextPattern m_search;
    Field m_searchField = Field::Value;
};

} // namespace leto
