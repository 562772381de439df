#pragma once

#include <QProxyStyle>

namespace leto {

/// Fusion without gradients and bevels. It is a style because a style sheet would slow every item view.
class FlatStyle : public QProxyStyle {
    Q_OBJECT

public:
    /// Holds a button's ButtonRole.
    static constexpr const char *RoleProperty = "letoButtonRole";

    FlatStyle();

    void drawPrimitive(PrimitiveElement element, const QStyleOption *option, QPainter *painter,
                       const QWidget *widget) const override;
    void drawControl(ControlElement element, const QStyleOption *option, QPainter *painter,
                     const QWidget *widget) const override;
    void drawComplexControl(ComplexControl control, const QStyleOptionComplex *option, QPainter *painter,
                            const QWidget *widget) const override;
    QRect subControlRect(ComplexControl control, const QStyleOptionComplex *option, SubControl part,
                         const QWidget *widget) const override;
    QRect subElementRect(SubElement element, const QStyleOption *option, const QWidget *widget) const override;
    QSize sizeFromContents(ContentsType type, const QStyleOption *option, const QSize &contents,
                           const QWidget *widget) const override;
    int pixelMetric(PixelMetric metric, const QStyleOption *option, const QWidget *widget) const override;
    int styleHint(StyleHint hint, const QStyleOption *option, const QWidget *widget,
                  QStyleHintReturn *data) const override;
    QIcon standardIcon(StandardPixmap icon, const QStyleOption *option, const QWidget *widget) const override;
};

/// A smooth rounded rectangle. Either colour may be transparent.
void paintRounded(QPainter &painter, const QRectF &rect, const QColor &fill, const QColor &outline = Qt::transparent,
                  qreal radius = 4);

} // namespace leto
