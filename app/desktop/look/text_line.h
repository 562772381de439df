#pragma once

#include "core/formats/report/diff_view.h"

#include <QColor>
#include <QRect>

class QPainter;

/// One line of users' text in the monospaced font, with nothing hidden: spaces at either end, tabs, line breaks and
/// characters of no width are drawn as marks. The cost depends on the room, not on the length of the text.
namespace leto {

struct TextLineStyle {
    /// The theme's text colour if not valid.
    QColor colour{};
    /// In order, not overlapping.
    std::span<const TextRange> highlights{};
    QColor highlightColour{};
    bool strikeOut = false;
    /// Whether empty text is drawn as the word "empty". Turn it off for comments and for lines of a document.
    bool marksEmpty = true;
    /// Leaves out the start of the text if that brings the first highlight into view.
    bool revealsHighlight = false;
    /// It is a line of a longer text, so spaces and tabs at its start are marked only where they are highlighted.
    bool isIndented = false;
};

/// Ends with an ellipsis if the text does not fit. Returns the width that it took.
int paintTextLine(QPainter &painter, const QRect &rect, std::string_view utf8, const TextLineStyle &style = {});

/// Hatches the place of a key or line that is absent, which is not the same as empty.
void paintAbsent(QPainter &painter, const QRect &rect);

/// The width that the text needs, or `limit` if it needs more.
int textLineWidth(std::string_view utf8, int limit);

/// How many plain characters fit the width.
int cellsInWidth(int width);
/// Cuts the text into pieces that each fit so many cells. Empty text is one piece.
std::vector<TextRange> wrapTextLine(std::string_view utf8, int cells);

} // namespace leto
