#include "app/desktop/compare/key_header.h"

#include "app/desktop/compare/column_header.h"
#include "app/desktop/compare/compare_delegate.h"
#include "app/desktop/look/cells.h"
#include "app/desktop/look/icons.h"
#include "app/desktop/look/text_line.h"
#include "app/desktop/look/theme.h"

#include <QMouseEvent>
#include <QPainter>

namespace leto {
namespace {

constexpr int MarkIconSize = 14;

} // namespace

KeyHeader::KeyHeader(const CompareModel &model, QWidget *parent) : QHeaderView(Qt::Vertical, parent), m_model(model)
{
    setObjectName("keys");
    setSectionsClickable(true);
}

int KeyHeader::fittingWidth() const
{
    constexpr std::size_t Sample = 2000;
    const Comparison &comparison = m_model.sheet().comparison();
    std::string_view longest;
    for (std::size_t row = 0; row < comparison.rowCount(); row += 1 + comparison.rowCount() / Sample) {
        if (comparison.key(row).size() > longest.size())
            longest = comparison.key(row);
    }
    return signWidth() + textLineWidth(longest, 1000) + MarkIconSize + 2 * CellPadding;
}

void KeyHeader::paintEvent(QPaintEvent *event)
{
    QHeaderView::paintEvent(event);
    QPainter painter(viewport());
    painter.fillRect(0, length() - offset(), width(), height(), themeColours().base);
    painter.fillRect(width() - 1, 0, 1, length() - offset(), themeColours().border);
}

void KeyHeader::paintSection(QPainter *painter, const QRect &rect, int section) const
{
    const CompareSheet &sheet = m_model.sheet();
    const std::size_t row = m_model.sheetRow(section);
    const KeyState state = sheet.comparison().keyState(row);
    const ThemeColours &colours = themeColours();
    painter->fillRect(rect, rowBackground({}, selectionModel()->rowIntersectsSelection(section)));
    painter->fillRect(rect.left(), rect.bottom(), rect.width(), 1, colours.gridLine);

    const QRect sign(rect.left() + 2, rect.top(), signWidth(), rowHeight() - 1);
    if (const Tone tone = state == KeyState::Missing ? Tone::Delete : Tone::Update; isUnexplained(state))
        paintSign(*painter, sign, signOf(tone), tintOf(tone).text);
    else if (state == KeyState::MeantToDiffer)
        paintSign(*painter, sign, markedSign(), colours.mutedText);
    else if (state == KeyState::NotCompared)
        paintSign(*painter, sign, QStringLiteral("?"), colours.mutedText);
    QRect line(sign.topRight(), QPoint(rect.right() - CellPadding, sign.bottom()));
    if (sheet.markOf(row)) {
        line.setRight(line.right() - MarkIconSize);
        iconOf(Icon::Note).paint(painter, line.right() + 2, line.top(), MarkIconSize, line.height());
    }
    const std::string &key = sheet.comparison().key(row);
    const std::vector<TextRange> matches = m_model.pattern().rangesIn(key);
    paintTextLine(*painter, line, key,
                  {.highlights = matches, .highlightColour = tintOf(Tone::Update).emphasis, .revealsHighlight = true});
}

KeyCorner::KeyCorner(QWidget *parent) : QWidget(parent)
{
    setMouseTracking(true);
}

void KeyCorner::paintEvent(QPaintEvent * /*event*/)
{
    QPainter painter(this);
    paintHeaderGround(painter, rect());
    paintWords(painter, QRect(signWidth() + 1, height() - rowHeight() - 2, width(), rowHeight()), tr("Key"),
               themeColours().mutedText);
}

void KeyCorner::mousePressEvent(QMouseEvent *event)
{
    event->accept();
}

void KeyCorner::mouseMoveEvent(QMouseEvent *event)
{
    const int x = event->position().toPoint().x();
    if (event->buttons() == Qt::NoButton) {
        m_atEdge = x > width() - 8;
        setCursor(m_atEdge ? Qt::SplitHCursor : Qt::ArrowCursor);
    } else if (m_atEdge) {
        emit widthChosen(std::max(x, 1));
    }
}

void KeyCorner::mouseDoubleClickEvent(QMouseEvent * /*event*/)
{
    emit widthChosen(0);
}

} // namespace leto
