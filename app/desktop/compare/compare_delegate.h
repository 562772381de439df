#pragma once

#include "app/desktop/compare/compare_model.h"
#include "core/model/palette.h"

#include <QAbstractItemDelegate>

namespace leto {

/// Paints a cell with its sign, the characters that differ, and what its draft does to it.
class CompareDelegate : public QAbstractItemDelegate {
    Q_OBJECT

public:
    CompareDelegate(const CompareModel &model, QObject *parent);

    void paint(QPainter *painter, const QStyleOptionViewItem &option, const QModelIndex &index) const override;
    QSize sizeHint(const QStyleOptionViewItem &option, const QModelIndex &index) const override;

private:
    /// Narrows the rectangle by what it takes of it.
    void paintDraftNote(QPainter &painter, QRect &rect, SheetCell cell) const;
    void paintDetails(QPainter &painter, const QRect &rect, SheetCell cell) const;
    void paintValue(QPainter &painter, const QRect &rect, SheetCell cell, std::optional<Tone> tone) const;

    const CompareModel &m_model;
    const CompareSheet &m_sheet;
};

/// The width that a cell or a key leaves for its sign.
int signWidth();
/// The sign of a difference that is meant to be.
QString markedSign();

} // namespace leto
