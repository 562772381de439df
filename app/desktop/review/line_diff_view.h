#pragma once

#include "app/desktop/review/line_pairs.h"
#include "core/model/change/text_diff.h"
#include "core/model/palette.h"

#include <QAbstractScrollArea>

namespace leto {

/// Paints the number of a line and, if it differs, its sign.
void paintLineNumber(QPainter &painter, const QRect &rect, std::size_t number, std::optional<Tone> tone);

/// Two texts side by side, line by line, with the differing characters marked. Long lines wrap, so all of a text can be
/// reached by scrolling down. Unchanged stretches are folded until the user clicks one or presses Enter.
class LineDiffView : public QAbstractScrollArea {
    Q_OBJECT

public:
    enum class Sides { Both, Before, After };

    explicit LineDiffView(Sides sides = Sides::Both, QWidget *parent = nullptr);

    /// Nothing stands for an absent text. The lines are numbered from `firstLine`.
    void setTexts(std::optional<std::string> before, std::optional<std::string> after, int firstLine = 1);
    /// Gives each stretch of differing lines an arrow to the left text, to the right text, or both.
    void setArrows(bool toBefore, bool toAfter);
    /// Acts as the arrow of the current stretch does: the one that goToDifference() went to, or else the first.
    /// Returns false if there is no such arrow.
    bool pushCurrent(Sides target);
    /// Where the arrow of the nth stretch is in the viewport. Null if it has none there.
    QRect arrowAt(std::size_t stretch, Sides target) const;
    void setFolded(bool folded);
    const std::vector<LinePair> &lines() const { return m_pairs; }
    /// Scrolls to the next (1) or previous (-1) stretch of differing lines. Returns false if there is none.
    bool goToDifference(int direction);

signals:
    /// The user wants the text on that side to be this one, which has taken a stretch of lines from the other.
    void pushed(leto::LineDiffView::Sides target, const std::string &text);

protected:
    void paintEvent(QPaintEvent *event) override;
    void resizeEvent(QResizeEvent *event) override;
    void keyPressEvent(QKeyEvent *event) override;
    void mousePressEvent(QMouseEvent *event) override;
    void contextMenuEvent(QContextMenuEvent *event) override;

private:
    /// A row on the screen: a piece of each side of a pair.
    struct Piece {
        std::size_t pair;
        bool isFirst;
        std::optional<TextRange> before;
        std::optional<TextRange> after;
    };

    /// Differing lines that follow each other.
    struct Stretch {
        /// The first in m_pairs.
        std::size_t pair;
        Hunk lines;
    };

    void compare();
    void findStretches();
    void push(const Stretch &stretch, Sides target);
    int arrowsWidth() const;
    int rowOf(const Stretch &stretch) const;
    void paintArrows(QPainter &painter) const;
    void wrap();
    void cutIntoPieces();
    void revealFirstDifference();
    int sideWidth() const;
    int gutterWidth() const;
    bool isMarked(const Piece &piece) const;
    void paintSide(QPainter &painter, const QRect &rect, const Piece &piece, Sides side) const;

    Sides m_sides;
    std::optional<std::string> m_before;
    std::optional<std::string> m_after;
    std::size_t m_linesAbove = 0;
    /// They have several lines, or are part of a text, so spaces at the start of a line are indentation.
    bool m_isIndented = false;
    bool m_pushesToBefore = false;
    bool m_pushesToAfter = false;
    std::vector<Stretch> m_stretches;
    std::size_t m_current = 0;
    bool m_folded = true;
    std::vector<LinePair> m_pairs;
    std::size_t m_lastNumber = 0;
    std::vector<Piece> m_pieces;
    /// What m_pieces was wrapped to.
    int m_cells = 0;
    /// Until the texts are first painted, the view has not got the size at which they will be read.
    bool m_unseen = false;
};

} // namespace leto
