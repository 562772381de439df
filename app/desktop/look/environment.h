#pragma once

#include <QIcon>
#include <QWidget>

namespace leto {

/// Red if it is protected; otherwise a colour that follows from the name. Readable as text, and behind the theme's
/// base.
QColor environmentColour(std::string_view name, bool isProtected);

/// A dot in that colour, for a tab or a tree.
QIcon environmentIcon(std::string_view name, bool isProtected);

/// Paints the badge at the left of the rectangle and returns its width.
int paintEnvironmentBadge(QPainter &painter, const QRect &rect, std::string_view name, bool isProtected);

/// The environment's name on its colour.
class EnvironmentBadge : public QWidget {
    Q_OBJECT

public:
    explicit EnvironmentBadge(QWidget *parent = nullptr);

    void setEnvironment(std::string_view name, bool isProtected);
    QSize sizeHint() const override;

protected:
    void paintEvent(QPaintEvent *event) override;

private:
    std::string m_name;
    bool m_protected = false;
};

} // namespace leto
