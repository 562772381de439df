#pragma once

#include "app/desktop/review/line_pairs.h"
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

    /// Nothing stands for an absent text.
    void setTexts(std::optional<std::string> before, std::optional<std::string> after);
    void setFolded(bool folded);
    const std::vector<LinePair> &lines() const { return m_pairs; }
    /// Scrolls to the next (1) or previous (-1) stretch of differing lines. Returns false if there is none.
    bool goToDifference(int direction);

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

    void compare();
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
