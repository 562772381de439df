#include "app/desktop/look/icons.h"

#include "app/desktop/look/theme.h"

#include <QIconEngine>
#include <QPainter>
#include <QPixmapCache>

namespace leto {
namespace {

constexpr std::array IconFiles{
    "add",          "app",           "arrow-down", "arrow-left", "arrow-right", "arrow-up", "check",
    "chevron-down", "chevron-right", "clock",      "close",      "cluster",     "compare",  "copy",
    "delete",       "document",      "draft",      "edit",       "environment", "error",    "export",
    "filter",       "gray",          "history",    "import",     "info",        "key",      "link",
    "lock",         "more",          "namespace",  "note",       "open",        "panel",    "plan",
    "proposal",     "public",        "redo",       "replace",    "review",      "rollback", "save",
    "search",       "server",        "settings",   "store",      "undo",        "user",     "warning"};
static_assert(IconFiles.size() == static_cast<std::size_t>(Icon::Warning) + 1);

/// One of the pictures that scripts/icons has drawn from the SVG files, so that no system needs Qt Svg.
QImage drawing(const QString &name, int side)
{

    return QImage(fill(QStringLiteral(":/icons/%1.png"), name))
        .convertToFormat(QImage::Format_ARGB32_Premultiplied)
        .scaled(side, side, Qt::IgnoreAspectRatio, Qt::SmoothTransformation);
}

/// Fills a drawing with the theme's colour.
class ThemedIconEngine : public QIconEngine {
public:
    ThemedIconEngine(const char *name, std::optional<Tone> tone) : m_name(QString::fromLatin1(name)), m_tone(tone) {}

    QIconEngine *clone() const override { return new ThemedIconEngine(*this); }

    void paint(QPainter *painter, const QRect &rect, QIcon::Mode mode, QIcon::State state) override
    {
        const int side = std::min(rect.width(), rect.height());
        const QRect square(rect.x() + (rect.width() - side) / 2, rect.y() + (rect.height() - side) / 2, side, side);
        painter->drawPixmap(square, pixmap(square.size() * painter->device()->devicePixelRatio(), mode, state));
    }

    QPixmap pixmap(const QSize &size, QIcon::Mode mode, QIcon::State /*state*/) override
    {
        const int side = std::min(size.width(), size.height());
        const QColor colour = colourFor(mode);
        const QString key = fill(QStringLiteral("leto/%1/%2/%3"), m_name, side, colour.name());
        QPixmap result;
        if (side <= 0 || QPixmapCache::find(key, &result))
            return result;
        QImage image = drawing(m_name, side);
        QPainter painter(&image);
        painter.setCompositionMode(QPainter::CompositionMode_SourceIn);
        painter.fillRect(image.rect(), colour);
        painter.end();
        result = QPixmap::fromImage(image);
        QPixmapCache::insert(key, result);
        return result;
    }

private:
    QColor colourFor(QIcon::Mode mode) const
    {
        if (mode == QIcon::Disabled)
            return themeColours().disabledText;
        return m_tone ? tintOf(*m_tone).text : themeColours().mutedText;
    }

    QString m_name;
    std::optional<Tone> m_tone;
};

} // namespace

QIcon iconOf(Icon icon, std::optional<Tone> tone)
{
    return QIcon(new ThemedIconEngine(IconFiles.at(static_cast<std::size_t>(icon)), tone));
}

QIcon applicationIcon()
{
    QIcon icon;

    for (const int side : {16, 32, 64, 128})
        icon.addPixmap(QPixmap::fromImage(drawing(QStringLiteral("leto"), side)));
    return icon;
}

} // namespace leto
