#pragma once

#include <QColor>
#include <QRect>

class QPainter;

/// What the delegates of tables paint with, besides users' text.
namespace leto {

inline constexpr int CellPadding = 7;
inline constexpr int CellGap = 10;

/// As much as any cell can show.
std::string_view visiblePart(std::string_view text);

/// In the painter's font. Returns the width that it took.
int paintWords(QPainter &painter, const QRect &rect, const QString &words, const QColor &colour);
void paintOutline(QPainter &painter, const QRect &rect, const QColor &colour, int width);
void paintSign(QPainter &painter, const QRect &rect, const QString &sign, const QColor &colour);

} // namespace leto
