#pragma once

#include "app/desktop/review/change_model.h"

#include <QStyledItemDelegate>

class QTableView;

namespace leto {

/// Paints the rows of a ChangeModel, and edits its notes.
class ChangeDelegate : public QStyledItemDelegate {
    Q_OBJECT

public:
    ChangeDelegate(const ChangeModel &model, QTableView &view);

    /// Which environments get the colour of a protected one.
    void setProtection(std::function<bool(std::string_view)> isProtected) { m_isProtected = std::move(isProtected); }
    /// The room left of a key: for its tick box, if any, and its sign.
    int keyIndent() const;
    /// Whether nothing of the row is cut off at the present widths.
    bool fits(const ChangeRow &row) const;

    void paint(QPainter *painter, const QStyleOptionViewItem &option, const QModelIndex &index) const override;
    QWidget *createEditor(QWidget *parent, const QStyleOptionViewItem &option, const QModelIndex &index) const override;
    void setEditorData(QWidget *editor, const QModelIndex &index) const override;

protected:
    bool editorEvent(QEvent *event, QAbstractItemModel *model, const QStyleOptionViewItem &option,
                     const QModelIndex &index) override;

private:
    struct Cell;

    QRect spanOf(const QRect &cell, int firstColumn, int lastColumn) const;
    void paintTickBox(QPainter &painter, const QRect &rect, const QModelIndex &index) const;
    void paintHeading(QPainter &painter, const Cell &cell) const;
    void paintKey(QPainter &painter, const Cell &cell) const;
    void paintSide(QPainter &painter, const Cell &cell) const;
    void paintStatus(QPainter &painter, const Cell &cell) const;

    const ChangeModel &m_model;
    QTableView &m_view;
    std::function<bool(std::string_view)> m_isProtected;
};

} // namespace leto
