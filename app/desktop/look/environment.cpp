#include "app/desktop/look/environment.h"

#include "app/desktop/look/flat_style.h"
#include "app/desktop/look/theme.h"

#include <QApplication>
#include <QIconEngine>
#include <QPainter>

namespace leto {
namespace {

QFont badgeFont()
{
    QFont font = QApplication::font();
    font.setBold(true);
    font.setPointSizeF(QFontInfo(font).pointSizeF() * 0.85);
    return font;
}

QString badgeText(std::string_view name)
{
    return QFontMetrics(badgeFont()).elidedText(toQString(name).toUpper(), Qt::ElideRight, 160);
}

QSize badgeSize(std::string_view name)
{
    const QFontMetrics metrics(badgeFont());
    return {metrics.horizontalAdvance(badgeText(name)) + 14, metrics.height() + 6};
}

class DotIconEngine : public QIconEngine {
public:
    DotIconEngine(std::string_view name, bool isProtected) : m_name(name), m_protected(isProtected) {}

    QIconEngine *clone() const override { return new DotIconEngine(*this); }

    void paint(QPainter *painter, const QRect &rect, QIcon::Mode /*mode*/, QIcon::State /*state*/) override
    {
        const qreal side = std::min(rect.width(), rect.height()) * 0.625;
        QRectF dot(0, 0, side, side);
        dot.moveCenter(QRectF(rect).center());
        // The shape tells a protected environment apart for those who do not see red.
        paintRounded(*painter, dot, environmentColour(m_name, m_protected), Qt::transparent,
                     side / (m_protected ? 6 : 2));
    }

    QPixmap pixmap(const QSize &size, QIcon::Mode mode, QIcon::State state) override
    {
        QPixmap result(size);
        result.fill(Qt::transparent);
        QPainter painter(&result);
        paint(&painter, result.rect(), mode, state);
        painter.end();
        return result;
    }

private:
    std::string m_name;
    bool m_protected;
};

} // namespace

QColor environmentColour(std::string_view name, bool isProtected)
{
    struct Shades {
        QRgb light;
        QRgb dark;
    };
    static constexpr Shades Protected{0xB8232F, 0xFF9A94};
    static constexpr std::array<Shades, 5> Others{
        {{0x0B6B66, 0x5FD4C8}, {0x1D5BCB, 0x86B3FF}, {0x8F4E00, 0xF2B261}, {0x7A3BB0, 0xCDA8F7}, {0x4A5A72, 0xAEBDD4}}};
    static constexpr std::array<std::pair<std::string_view, std::size_t>, 8> Usual{
        {{"dev", 0}, {"local", 4}, {"test", 1}, {"fat", 1}, {"qa", 1}, {"stag", 2}, {"uat", 2}, {"pre", 3}}};

    const std::string lower = folded(name);
    const auto usual = std::ranges::find_if(Usual, [&](const auto &known) { return lower.starts_with(known.first); });
    const std::size_t index = usual != Usual.end() ? usual->second : qChecksum(QByteArrayView(lower)) % Others.size();
    const Shades shades = isProtected ? Protected : Others.at(index);
    return isDarkTheme() ? shades.dark : shades.light;
}

QIcon environmentIcon(std::string_view name, bool isProtected)
{
    return QIcon(new DotIconEngine(name, isProtected));
}

int paintEnvironmentBadge(QPainter &painter, const QRect &rect, std::string_view name, bool isProtected)
{
    const QRect badge = QStyle::alignedRect(Qt::LeftToRight, Qt::AlignLeft | Qt::AlignVCenter, badgeSize(name), rect);
    const QColor colour = environmentColour(name, isProtected);
    paintRounded(painter, badge, colour, colour, 3);
    painter.save();
    painter.setFont(badgeFont());
    painter.setPen(themeColours().base);
    painter.drawText(badge, Qt::AlignCenter, badgeText(name));
    painter.restore();
    return badge.width();
}

EnvironmentBadge::EnvironmentBadge(QWidget *parent) : QWidget(parent)
{
    setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
}

void EnvironmentBadge::setEnvironment(std::string_view name, bool isProtected)
{
    m_name = name;
    m_protected = isProtected;
    setAccessibleName(fill(isProtected ? tr("Protected environment %1") : tr("Environment %1"), name));
    setToolTip(isProtected ? tr("A release here needs one more confirmation") : QString());
    updateGeometry();
    update();
}

QSize EnvironmentBadge::sizeHint() const
{
    return badgeSize(m_name);
}

void EnvironmentBadge::paintEvent(QPaintEvent * /*event*/)
{
    QPainter painter(this);
    if (!m_name.empty())
        paintEnvironmentBadge(painter, rect(), m_name, m_protected);
}

} // namespace leto
