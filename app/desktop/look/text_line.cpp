#include "app/desktop/look/text_line.h"

#include "app/desktop/look/flat_style.h"
#include "app/desktop/look/theme.h"

#include <QLocale>
#include <QPainter>

namespace leto {
namespace {

bool continuesCharacter(char byte)
{
    return (static_cast<unsigned char>(byte) & 0xC0U) == 0x80U;
}

/// What stands for a character that cannot be seen or told from a space; empty for any other.
QString markFor(char32_t code)
{
    switch (code) {
    case U'\t':
        return QStringLiteral("→");
    case U'\n':
        return QStringLiteral("↵");
    case U'\r':
        return QStringLiteral("CR");
    case 0xA0:
        return QStringLiteral("NBSP");
    default:
        break;
    }
    const bool blankLetter = code == 0x034F || code == 0x115F || code == 0x1160 || code == 0x2800 || code == 0x3164
        || code == 0xFFA0 || code == 0xFFFC || (code >= 0xFE00 && code <= 0xFE0F)
        || (code >= 0xE0100 && code <= 0xE01EF);
    if (!blankLetter && QChar::isPrint(code) && !QChar::isSpace(code))
        return {};
    return QString::asprintf("U+%04X", static_cast<unsigned>(code));
}

/// One character as it is shown.
struct Glyph {
    char32_t code;
    std::size_t end;
    QString mark{};
    /// Its width in characters of the monospaced font, or a little more.
    qsizetype cells = 1;
};

bool isOuterSpace(std::string_view text, std::size_t at)
{
    // A run of spaces longer than this is marked wherever it is, which bounds the search.
    constexpr std::size_t Reach = 256;
    const std::string_view after = text.substr(at, Reach);
    const std::size_t next = after.find_first_not_of(' ');
    if (next == std::string_view::npos || after[next] == '\n' || after[next] == '\r')
        return true;
    const std::size_t back = std::min(at, Reach);
    return text.substr(at - back, back).find_last_not_of(' ') == std::string_view::npos;
}

Glyph glyphAt(std::string_view text, std::size_t at)
{
    const auto lead = static_cast<unsigned char>(text[at]);
    if (lead == ' ')
        return {lead, at + 1, isOuterSpace(text, at) ? QStringLiteral("·") : QString()};
    if (lead > ' ' && lead < 0x7F)
        return {lead, at + 1};
    std::size_t end = at + 1;
    while (lead >= 0xC0 && end < text.size() && end < at + 4 && continuesCharacter(text[end]))
        ++end;
    const char32_t code = toQString(text.substr(at, end - at)).toUcs4().value(0, QChar::ReplacementCharacter);
    QString mark = markFor(code);
    const qsizetype cells = !mark.isEmpty() ? mark.size() : code < 0x530 ? 1 : 2;
    return {code, end, std::move(mark), cells};
}

/// Characters that are drawn in one go.
struct TextRun {
    QString text;
    bool isMark = false;
    bool highlighted = false;
};

struct TextRuns {
    std::vector<TextRun> runs;
    /// Where reading stopped.
    std::size_t end = 0;
};

TextRuns readRuns(std::string_view text, std::size_t at, qsizetype characters, std::span<const TextRange> highlights,
                  std::size_t indent = 0)
{
    std::vector<TextRun> runs;
    auto highlight = std::ranges::upper_bound(highlights, at, {}, &TextRange::end);
    while (at < text.size() && characters > 0) {
        Glyph glyph = glyphAt(text, at);
        while (highlight != highlights.end() && highlight->end <= at)
            ++highlight;
        const bool highlighted = highlight != highlights.end() && highlight->begin < glyph.end;
        if (at < indent && !highlighted)
            glyph = {U' ', glyph.end};
        const bool isMark = !glyph.mark.isEmpty();
        if (runs.empty() || runs.back().isMark != isMark || runs.back().highlighted != highlighted
            || glyph.mark.size() > 1)
            runs.push_back({{}, isMark, highlighted});
        if (isMark)
            runs.back().text += glyph.mark;
        else
            runs.back().text += QStringView(QChar::fromUcs4(glyph.code));
        characters -= std::max<qsizetype>(1, glyph.mark.size());
        at = glyph.end;
    }
    return {std::move(runs), at};
}

qsizetype cellsIn(int width, const QFontMetricsF &metrics)
{
    return static_cast<qsizetype>(width / std::max(1.0, metrics.horizontalAdvance(u'0')));
}

/// The end of the longest piece from `at` that fits.
std::size_t fittingEnd(std::string_view text, std::size_t at, qsizetype cells)
{
    while (at < text.size()) {
        const Glyph glyph = glyphAt(text, at);
        cells -= glyph.cells;
        if (cells < 0)
            break;
        at = glyph.end;
    }
    return at;
}

std::size_t firstShownByte(std::string_view text, qsizetype cells, const TextLineStyle &style)
{
    if (!style.revealsHighlight || style.highlights.empty() || fittingEnd(text, 0, cells) == text.size())
        return 0;
    std::size_t at = std::min(style.highlights.front().begin, text.size() - 1);
    if (at < fittingEnd(text, 0, cells * 3 / 4))
        return 0;
    // A byte is at most a cell, marks aside, so near the end of the text this fills the room without overflowing it.
    const auto room = static_cast<std::size_t>(cells);
    const std::size_t tail = text.size() - at + 2;
    at -= std::min(at,
                   tail < room && fittingEnd(text, at - std::min(at, room - tail), cells - 1) == text.size()
                       ? std::max(room - tail, room / 3)
                       : room / 3);
    while (at > 0 && continuesCharacter(text[at]))
        --at;
    return at;
}

QString emptyWord()
{
    return QObject::tr("empty");
}

int paintEmptyWord(QPainter &painter, const QRect &rect, const QFontMetricsF &metrics)
{
    const QRectF box(rect.left(), QRectF(rect).center().y() - metrics.height() / 2 - 1,
                     metrics.horizontalAdvance(emptyWord()) + 10, metrics.height() + 2);
    paintRounded(painter, box.toRect(), Qt::transparent, themeColours().disabledText, 3);
    QFont font = painter.font();
    // Chinese type has no italics, only a slant that blurs it.
    font.setItalic(QLocale().language() != QLocale::Chinese);
    painter.setFont(font);
    painter.setPen(themeColours().mutedText);
    painter.drawText(box, Qt::AlignCenter, emptyWord());
    return qCeil(box.width());
}

int paintRuns(QPainter &painter, const QRect &rect, std::string_view text, const TextLineStyle &style,
              const QFontMetricsF &metrics)
{
    const qsizetype cells = cellsIn(rect.width(), metrics);
    const std::size_t from = firstShownByte(text, cells, style);
    const std::size_t indent = style.isIndented ? text.find_first_not_of(" \t") : 0;
    auto [runs, end] = readRuns(text, from, cells + 1, style.highlights, indent == std::string_view::npos ? 0 : indent);
    const QString ellipsis = QStringLiteral("…");
    if (from > 0)
        runs.insert(runs.begin(), {ellipsis});
    QVarLengthArray<qreal, 16> widths;
    for (const TextRun &run : runs)
        widths.append(metrics.horizontalAdvance(run.text));
    const bool cut = end < text.size() || std::reduce(widths.begin(), widths.end()) > rect.width() + 0.5;
    const qreal right = rect.left() + rect.width() - (cut ? metrics.horizontalAdvance(ellipsis) : -0.5);

    const QColor colour = style.colour.isValid() ? style.colour : themeColours().text;
    QColor behindMark = colour;
    behindMark.setAlpha(20);
    const qreal top = std::round(rect.top() + (rect.height() - metrics.height()) / 2);
    const qreal baseline = top + std::round(metrics.ascent());
    painter.setPen(colour);
    qreal x = rect.left();
    for (qsizetype i = 0; TextRun & run : runs) {
        qreal width = widths[i++];
        const bool last = x + width > right;
        if (last) {
            run.text = metrics.elidedText(run.text, Qt::ElideRight, right - x + metrics.horizontalAdvance(ellipsis));
            if (run.text.endsWith(ellipsis))
                run.text.chop(1);
            width = metrics.horizontalAdvance(run.text);
        }
        if (run.highlighted)
            painter.fillRect(QRectF(x, top - 1, width, metrics.height() + 2), style.highlightColour);
        if (run.isMark)
            paintRounded(painter, QRectF(x, top, width, metrics.height()), behindMark, Qt::transparent, 2);
        painter.drawText(QPointF(x, baseline), run.text);
        x += width;
        if (last)
            break;
    }
    if (style.strikeOut)
        painter.fillRect(QRectF(rect.left(), std::round(baseline - metrics.strikeOutPos()), x - rect.left(), 1),
                         colour);
    if (cut)
        painter.drawText(QPointF(std::min(x, right), baseline), ellipsis);
    return cut ? rect.width() : qCeil(x - rect.left());
}

} // namespace

int paintTextLine(QPainter &painter, const QRect &rect, std::string_view utf8, const TextLineStyle &style)
{
    if (rect.width() <= 0 || (utf8.empty() && !style.marksEmpty))
        return 0;
    painter.save();
    painter.setClipRect(rect.adjusted(0, 0, 1, 0), Qt::IntersectClip);
    painter.setLayoutDirection(Qt::LeftToRight);
    painter.setFont(monoFont());
    const QFontMetricsF metrics(painter.font());
    const int width =
        utf8.empty() ? paintEmptyWord(painter, rect, metrics) : paintRuns(painter, rect, utf8, style, metrics);
    painter.restore();
    return std::min(width, rect.width());
}

void paintAbsent(QPainter &painter, const QRect &rect)
{
    QColor hatch = themeColours().mutedText;
    hatch.setAlpha(45);
    painter.fillRect(rect, QBrush(hatch, Qt::BDiagPattern));
}

int textLineWidth(std::string_view utf8, int limit)
{
    const QFontMetricsF metrics(monoFont());
    if (utf8.empty())
        return std::min(limit, qCeil(metrics.horizontalAdvance(emptyWord())) + 10);
    const auto [runs, end] = readRuns(utf8, 0, cellsIn(limit, metrics) + 1, {});
    qreal width = 0;
    for (const TextRun &run : runs)
        width += metrics.horizontalAdvance(run.text);
    return end < utf8.size() ? limit : std::min(limit, qCeil(width));
}

int cellsInWidth(int width)
{
    return static_cast<int>(cellsIn(width, QFontMetricsF(monoFont())));
}

std::vector<TextRange> wrapTextLine(std::string_view utf8, int cells)
{
    std::vector<TextRange> pieces;
    std::size_t at = 0;
    do {
        std::size_t end = fittingEnd(utf8, at, cells);
        if (end == at && at < utf8.size())
            end = glyphAt(utf8, at).end;
        pieces.push_back({at, end});
        at = end;
    } while (at < utf8.size());
    return pieces;
}

} // namespace leto
