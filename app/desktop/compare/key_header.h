#pragma once

#include "app/desktop/compare/compare_model.h"

#include <QHeaderView>

namespace leto {

/// The column of keys. As the table's vertical header, it stays while the values scroll sideways.
class KeyHeader : public QHeaderView {
    Q_OBJECT

public:
    KeyHeader(const CompareModel &model, QWidget *parent);

    /// What the keys need, judged by a sample of them.
    int fittingWidth() const;
    /// Width is all that the table asks about, so no key is measured for it.
    QSize sizeHint() const override { return {minimumWidth(), 0}; }

protected:
    void paintSection(QPainter *painter, const QRect &rect, int section) const override;
    void paintEvent(QPaintEvent *event) override;

private:
    const CompareModel &m_model;
};

/// The title above the keys, whose right edge can be dragged.
class KeyCorner : public QWidget {
    Q_OBJECT

public:
    explicit KeyCorner(QWidget *parent);

signals:
    /// 0 after a double click, which asks for the width that fits.
    void widthChosen(int width);

protected:
    void paintEvent(QPaintEvent *event) override;
    void mousePressEvent(QMouseEvent *event) override;
    void mouseMoveEvent(QMouseEvent *event) override;
    void mouseDoubleClickEvent(QMouseEvent *event) override;

private:
    bool m_atEdge = false;
};

} // namespace leto
