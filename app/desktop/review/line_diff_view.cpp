#include "app/desktop/review/line_diff_view.h"

#include "app/desktop/look/icons.h"
#include "app/desktop/look/text_line.h"
#include "app/desktop/look/theme.h"

#include <QApplication>
#include <QClipboard>
#include <QKeyEvent>
#include <QMenu>
#include <QPainter>
#include <QScrollBar>

namespace leto {
namespace {

constexpr int TextMargin = 6;

int diffLineHeight()
{
    return rowHeight() - 5;
}

/// The marks that fall in the piece, counted from its start.
std::vector<TextRange> marksWithin(std::span<const TextRange> marks, TextRange piece)
{
    std::vector<TextRange> result;
    for (auto mark = std::ranges::upper_bound(marks, piece.begin, {}, &TextRange::end);
         mark != marks.end() && mark->begin < piece.end; ++mark)
        result.push_back(
            {std::max(mark->begin, piece.begin) - piece.begin, std::min(mark->end, piece.end) - piece.begin});
    return result;
}

} // namespace

void paintLineNumber(QPainter &painter, const QRect &rect, std::size_t number, std::optional<Tone> tone)
{
    painter.save();
    painter.setFont(monoFont());
    painter.setPen(tone ? tintOf(*tone).text : themeColours().mutedText);
    painter.drawText(rect, Qt::AlignRight | Qt::AlignVCenter | Qt::TextDontClip,
                     QString::number(number) + u' ' + (tone ? signOf(*tone) : QStringLiteral(" ")));
    painter.restore();
}

LineDiffView::LineDiffView(Sides sides, QWidget *parent) : QAbstractScrollArea(parent), m_sides(sides)
{
    setFrameShape(QFrame::NoFrame);
    setAccessibleName(tr("Line diff"));
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    // A bar that came and went would change the wrapping that decides whether it is needed.
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOn);
}

void LineDiffView::setTexts(std::optional<std::string> before, std::optional<std::string> after, int firstLine)
{
    const auto linesAbove = static_cast<std::size_t>(firstLine - 1);
    if (before == m_before && after == m_after && linesAbove == m_linesAbove)
        return;
    // After a push, the user goes on from where they are.
    const bool keepsPlace = arrowsWidth() > 0 && (before == m_before || after == m_after);
    const int top = verticalScrollBar()->value();
    m_before = std::move(before);
    m_after = std::move(after);
    m_linesAbove = linesAbove;
    m_folded = m_folded || !keepsPlace;
    m_current = keepsPlace ? m_current : 0;
    compare();
    if (keepsPlace) {
        m_unseen = false;
        verticalScrollBar()->setValue(top);
    }
}

void LineDiffView::setArrows(bool toBefore, bool toAfter)
{
    m_pushesToBefore = toBefore;
    m_pushesToAfter = toAfter;
    wrap();
}

void LineDiffView::findStretches()
{
    m_stretches.clear();
    std::size_t oldEnd = 0;
    std::size_t newEnd = 0;
    for (std::size_t i = 0; i < m_pairs.size(); ++i) {
        const LinePair &pair = m_pairs[i];
        if (pair.differs && (i == 0 || !m_pairs[i - 1].differs))
            m_stretches.push_back({i, {oldEnd, oldEnd, newEnd, newEnd}});
        oldEnd += pair.hidden + (pair.before.number > 0 ? 1 : 0);
        newEnd += pair.hidden + (pair.after.number > 0 ? 1 : 0);
        if (pair.differs) {
            m_stretches.back().lines.oldEnd = oldEnd;
            m_stretches.back().lines.newEnd = newEnd;
        }
    }
    m_current = std::min(m_current, std::max<std::size_t>(m_stretches.size(), 1) - 1);
}

bool LineDiffView::pushCurrent(Sides target)
{
    if (m_stretches.empty() || !(target == Sides::Before ? m_pushesToBefore : m_pushesToAfter))
        return false;
    push(m_stretches[m_current], target);
    return true;
}

void LineDiffView::push(const Stretch &stretch, Sides target)
{
    const std::string before = m_before.value_or("");
    const std::string after = m_after.value_or("");
    std::vector<std::string_view> own = splitLines(before);
    std::vector<std::string_view> other = splitLines(after);
    Hunk hunk = stretch.lines;
    if (target == Sides::After) {
        own.swap(other);
        hunk = {hunk.newBegin, hunk.newEnd, hunk.oldBegin, hunk.oldEnd};
    }
    std::string text;
    const auto append = [&text](std::span<const std::string_view> lines, std::size_t begin, std::size_t end) {
        for (std::size_t line = begin; line < std::min(end, lines.size()); ++line)
            text += lines[line];
    };
    append(own, 0, hunk.oldBegin);
    append(other, hunk.newBegin, hunk.newEnd);
    append(own, hunk.oldEnd, own.size());
    emit pushed(target, text);
}

int LineDiffView::arrowsWidth() const
{
    return m_pushesToBefore || m_pushesToAfter ? 2 * diffLineHeight() + 4 : 0;
}

int LineDiffView::rowOf(const Stretch &stretch) const
{
    return static_cast<int>(std::ranges::lower_bound(m_pieces, stretch.pair, {}, &Piece::pair) - m_pieces.begin());
}

QRect LineDiffView::arrowAt(std::size_t stretch, Sides target) const
{
    if (stretch >= m_stretches.size() || !(target == Sides::Before ? m_pushesToBefore : m_pushesToAfter))
        return {};
    const int size = diffLineHeight();
    const QRect rect(sideWidth() + 2 + (target == Sides::After ? size : 0),
                     (rowOf(m_stretches[stretch]) - verticalScrollBar()->value()) * size, size, size);
    return rect.intersects(viewport()->rect()) ? rect : QRect();
}

void LineDiffView::paintArrows(QPainter &painter) const
{
    const ThemeColours &colours = themeColours();
    painter.fillRect(sideWidth(), 0, arrowsWidth(), viewport()->height(), colours.window);
    painter.fillRect(sideWidth() + arrowsWidth() - 1, 0, 1, viewport()->height(), colours.border);
    for (std::size_t stretch = 0; stretch < m_stretches.size(); ++stretch) {
        for (const Sides target : {Sides::Before, Sides::After}) {
            const QRect rect = arrowAt(stretch, target);
            if (rect.isNull())
                continue;
            if (stretch == m_current && hasFocus())
                painter.fillRect(rect, colours.selection);
            iconOf(target == Sides::Before ? Icon::ArrowLeft : Icon::ArrowRight)
                .paint(&painter, rect.adjusted(3, 3, -3, -3));
        }
    }
}

void LineDiffView::setFolded(bool folded)
{
    m_folded = folded;
    compare();
}

void LineDiffView::compare()
{
    const std::string_view before = m_before ? std::string_view(*m_before) : std::string_view();
    const std::string_view after = m_after ? std::string_view(*m_after) : std::string_view();
    m_pairs.clear();
    if (before != after) {
        m_pairs = pairLines(before, after, m_folded ? 3 : before.size() + after.size());
    } else {
        for (std::string_view line : splitLines(before)) {
            line = withoutLineEnd(line);
            m_pairs.push_back({{m_pairs.size() + 1, line}, {m_pairs.size() + 1, line}});
        }
    }
    // An empty text has no lines, but must not look absent.
    for (const auto &[text, side] : {std::pair(&m_before, &LinePair::before), std::pair(&m_after, &LinePair::after)}) {
        if (!*text || !(*text)->empty())
            continue;
        m_pairs.resize(std::max<std::size_t>(1, m_pairs.size()));
        (m_pairs.front().*side).number = 1;
        m_pairs.front().differs = m_before != m_after;
    }
    m_isIndented =
        m_linesAbove > 0 || before.find('\n') != std::string_view::npos || after.find('\n') != std::string_view::npos;
    findStretches();
    m_lastNumber = 0;
    for (const LinePair &pair : m_pairs)
        m_lastNumber = std::max({m_lastNumber, pair.before.number + m_linesAbove, pair.after.number + m_linesAbove});
    m_cells = 0;
    m_unseen = true;
    wrap();
}

int LineDiffView::sideWidth() const
{
    return (viewport()->width() - arrowsWidth()) / (m_sides == Sides::Both ? 2 : 1);
}

int LineDiffView::gutterWidth() const
{
    return QFontMetrics(monoFont()).horizontalAdvance(QString::number(m_lastNumber) + "000");
}

void LineDiffView::cutIntoPieces()
{
    m_pieces.clear();
    const auto piecesOf = [this](const LineSide &side, Sides other) {
        return side.number == 0 || m_sides == other ? std::vector<TextRange>() : wrapTextLine(side.text, m_cells);
    };
    for (std::size_t pair = 0; pair < m_pairs.size(); ++pair) {
        const std::vector<TextRange> before = piecesOf(m_pairs[pair].before, Sides::After);
        const std::vector<TextRange> after = piecesOf(m_pairs[pair].after, Sides::Before);
        for (std::size_t i = 0; i < std::max({before.size(), after.size(), std::size_t{1}}); ++i)
            m_pieces.push_back({pair, i == 0, i < before.size() ? std::optional(before[i]) : std::nullopt,
                                i < after.size() ? std::optional(after[i]) : std::nullopt});
    }
}

void LineDiffView::wrap()
{
    const auto placeOf = [](const Piece &piece) {
        return std::pair(piece.pair,
                         std::max(piece.before.value_or(TextRange()).begin, piece.after.value_or(TextRange()).begin));
    };
    int top = verticalScrollBar()->value();
    const int cells = std::max(8, cellsInWidth(sideWidth() - gutterWidth() - 2 * TextMargin) - 1);
    if (std::exchange(m_cells, cells) != cells) {
        // The text at the top stays there.
        const auto place = top < std::ssize(m_pieces) ? placeOf(m_pieces[static_cast<std::size_t>(top)]) : placeOf({});
        cutIntoPieces();
        top = static_cast<int>(std::ranges::upper_bound(m_pieces, place, {}, placeOf) - m_pieces.begin()) - 1;
    }
    const int page = std::max(1, viewport()->height() / diffLineHeight());
    verticalScrollBar()->setPageStep(page);
    verticalScrollBar()->setRange(0, std::max(0, static_cast<int>(m_pieces.size()) - page));
    verticalScrollBar()->setValue(top);
    if (m_unseen)
        revealFirstDifference();
    viewport()->update();
}

void LineDiffView::revealFirstDifference()
{
    const auto first = std::ranges::find_if(m_pieces, [this](const Piece &piece) { return isMarked(piece); });
    const int row = first == m_pieces.end() ? 0 : static_cast<int>(first - m_pieces.begin());
    verticalScrollBar()->setValue(row < verticalScrollBar()->pageStep() ? 0 : row - 1);
}

bool LineDiffView::isMarked(const Piece &piece) const
{
    const LinePair &pair = m_pairs[piece.pair];
    if (pair.before.marks.empty() && pair.after.marks.empty())
        return pair.differs;
    return (piece.before && !marksWithin(pair.before.marks, *piece.before).empty())
        || (piece.after && !marksWithin(pair.after.marks, *piece.after).empty());
}

bool LineDiffView::goToDifference(int direction)
{
    if (arrowsWidth() > 0) {
        const std::size_t next = m_current + static_cast<std::size_t>(direction);
        if (next >= m_stretches.size())
            return false;
        m_current = next;
        verticalScrollBar()->setValue(rowOf(m_stretches[next]) - 1);
        viewport()->update();
        return true;
    }
    const auto marked = [this](int row) { return row >= 0 && isMarked(m_pieces[static_cast<std::size_t>(row)]); };
    const int top = verticalScrollBar()->value();
    // A difference is shown one row below the top.
    for (int row = top + 1 + direction; row >= 0 && row < std::ssize(m_pieces); row += direction) {
        if (marked(row) && !marked(row - 1)) {
            verticalScrollBar()->setValue(row - 1);
            break;
        }
    }
    return verticalScrollBar()->value() != top;
}

void LineDiffView::paintSide(QPainter &painter, const QRect &rect, const Piece &piece, Sides side) const
{
    const bool isBefore = side == Sides::Before;
    const LinePair &pair = m_pairs[piece.pair];
    const LineSide &line = isBefore ? pair.before : pair.after;
    if (line.number == 0) {
        paintAbsent(painter, rect);
        return;
    }
    const auto tone = pair.differs ? std::optional(isBefore ? Tone::Delete : Tone::Create) : std::nullopt;
    painter.fillRect(rect, rowBackground(tone, false));
    const int gutter = gutterWidth();
    if (piece.isFirst)
        paintLineNumber(painter, QRect(rect.topLeft(), QSize(gutter, rect.height())), line.number + m_linesAbove, tone);
    if (const auto &range = isBefore ? piece.before : piece.after) {
        const std::vector<TextRange> marks = marksWithin(line.marks, *range);
        paintTextLine(painter, rect.adjusted(gutter + TextMargin, 0, 0, 0),
                      line.text.substr(range->begin, range->end - range->begin),
                      {.highlights = marks,
                       .highlightColour = tone ? tintOf(*tone).emphasis : QColor(),
                       .marksEmpty = (isBefore ? m_before : m_after)->empty(),
                       .isIndented = m_isIndented && piece.isFirst});
    }
}

void LineDiffView::paintEvent(QPaintEvent * /*event*/)
{
    const ThemeColours &colours = themeColours();
    m_unseen = false;
    QPainter painter(viewport());
    painter.fillRect(viewport()->rect(), colours.base);
    QRect rect(0, 0, sideWidth(), diffLineHeight());
    for (auto row = static_cast<std::size_t>(verticalScrollBar()->value());
         row < m_pieces.size() && rect.top() < viewport()->height(); ++row, rect.translate(0, rect.height())) {
        const Piece &piece = m_pieces[row];
        if (const std::size_t hidden = m_pairs[piece.pair].hidden; hidden > 0) {
            const QRect across(0, rect.top(), viewport()->width(), rect.height());
            painter.fillRect(across, colours.window);
            painter.setPen(colours.accent);
            painter.drawText(across.adjusted(gutterWidth() + TextMargin, 0, 0, 0), Qt::AlignVCenter,
                             fill(tr("⋯ show unchanged lines (%1)"), hidden));
        } else if (m_sides == Sides::Both) {
            paintSide(painter, rect, piece, Sides::Before);
            paintSide(painter, rect.translated(rect.width() + arrowsWidth(), 0), piece, Sides::After);
        } else {
            paintSide(painter, rect, piece, m_sides);
        }
    }
    if (arrowsWidth() > 0)
        paintArrows(painter);
    if (m_sides == Sides::Both)
        painter.fillRect(sideWidth(), 0, 1, viewport()->height(), colours.border);
    if (hasFocus())
        painter.fillRect(0, 0, 2, viewport()->height(), colours.accent);
}

void LineDiffView::resizeEvent(QResizeEvent * /*event*/)
{
    wrap();
}

void LineDiffView::keyPressEvent(QKeyEvent *event)
{
    switch (event->key()) {
    case Qt::Key_Return:
    case Qt::Key_Enter:
        return setFolded(!m_folded);
    case Qt::Key_Home:
        return verticalScrollBar()->triggerAction(QScrollBar::SliderToMinimum);
    case Qt::Key_End:
        return verticalScrollBar()->triggerAction(QScrollBar::SliderToMaximum);
    default:
        return QAbstractScrollArea::keyPressEvent(event);
    }
}

void LineDiffView::mousePressEvent(QMouseEvent *event)
{
    for (std::size_t stretch = 0; event->button() == Qt::LeftButton && stretch < m_stretches.size(); ++stretch) {
        for (const Sides target : {Sides::Before, Sides::After}) {
            if (arrowAt(stretch, target).contains(event->pos())) {
                m_current = stretch;
                return push(m_stretches[stretch], target);
            }
        }
    }
    const auto row = static_cast<std::size_t>(verticalScrollBar()->value() + event->pos().y() / diffLineHeight());
    if (event->button() != Qt::LeftButton || row >= m_pieces.size() || m_pairs[m_pieces[row].pair].hidden == 0)
        return;
    // The line above the fold stays where it is.
    const std::size_t above = m_pieces[row].pair;
    std::size_t unfolded = above;
    for (const LinePair &pair : std::span(m_pairs).first(above))
        unfolded += pair.hidden > 0 ? pair.hidden - 1 : 0;
    const int offset = static_cast<int>(row) - verticalScrollBar()->value();
    setFolded(false);
    verticalScrollBar()->setValue(
        static_cast<int>(std::ranges::lower_bound(m_pieces, unfolded, {}, &Piece::pair) - m_pieces.begin()) - offset);
}

void LineDiffView::contextMenuEvent(QContextMenuEvent *event)
{
    auto *menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    const auto offer = [menu](const QString &label, const std::optional<std::string> &text) {
        if (text)
            menu->addAction(label, menu, [copy = toQString(*text)] { QApplication::clipboard()->setText(copy); });
    };
    if (m_sides == Sides::Both) {
        offer(tr("Copy the left text"), m_before);
        offer(tr("Copy the right text"), m_after);
    } else {
        offer(tr("Copy the text"), m_sides == Sides::Before ? m_before : m_after);
    }
    menu->addAction(m_folded ? tr("Show unchanged lines") : tr("Fold unchanged lines"), this,
                    [this] { setFolded(!m_folded); });
    menu->popup(event->globalPos());
}

} // namespace leto
