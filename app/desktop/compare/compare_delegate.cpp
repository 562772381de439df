#include "app/desktop/compare/compare_delegate.h"

#include "app/desktop/look/cells.h"
#include "app/desktop/look/icons.h"
#include "app/desktop/look/text_line.h"
#include "app/desktop/look/theme.h"
#include "core/model/items/secret_text.h"

#include <QPainter>

namespace leto {

int signWidth()
{
    return rowHeight() - 2;
}

QString markedSign()
{
    return QStringLiteral("≠");
}

CompareDelegate::CompareDelegate(const CompareModel &model, QObject *parent)
    : QAbstractItemDelegate(parent), m_model(model), m_sheet(model.sheet())
{
}

void CompareDelegate::paint(QPainter *painter, const QStyleOptionViewItem &option, const QModelIndex &index) const
{
    const SheetCell cell = m_model.cellAt(index);
    const Comparison &comparison = m_sheet.comparison();
    const CellState state = comparison.cellState(cell.row, cell.column);
    std::optional<Tone> tone;
    if (state == CellState::Missing && comparison.keyState(cell.row) == KeyState::Missing)
        tone = Tone::Delete;
    else if (state == CellState::Different && !comparison.mark(cell.row))
        tone = Tone::Update;

    const ThemeColours &colours = themeColours();
    const QRect sign(option.rect.left(), option.rect.top(), signWidth(), rowHeight() - 1);
    QRect line(sign.topRight(), QPoint(option.rect.right() - CellPadding, sign.bottom()));
    painter->save();
    painter->setFont(option.font);
    painter->fillRect(option.rect, rowBackground(tone, option.state.testFlag(QStyle::State_Selected)));
    if (state == CellState::Missing)
        paintAbsent(*painter, option.rect);
    else if (comparison.comparesBy() == CompareBy::ValueCommentAndType)
        paintDetails(*painter, line.translated(0, option.rect.height() - line.height()), cell);
    if (tone)
        paintSign(*painter, sign, signOf(*tone), tintOf(*tone).text);
    else if (state == CellState::Different)
        paintSign(*painter, sign, markedSign(), colours.mutedText);
    else if (state == CellState::NotCompared)
        paintSign(*painter, sign, QStringLiteral("?"), colours.mutedText);
    if (m_sheet.isEdited(cell)) {
        painter->fillRect(option.rect.left(), option.rect.top(), 3, option.rect.height(), colours.accent);
        paintDraftNote(*painter, line, cell);
    } else if (state == CellState::NotCompared) {
        const QString words = tr("Not compared");
        const int right = line.right();
        line.setRight(
            std::max(right - option.fontMetrics.horizontalAdvance(words) - CellGap, line.left() + line.width() / 3));
        paintWords(*painter, QRect(QPoint(line.right() + CellGap / 2, line.top()), QPoint(right, line.bottom())), words,
                   colours.mutedText);
    }
    paintValue(*painter, line, cell, tone);
    if (option.state.testFlag(QStyle::State_HasFocus))
        paintOutline(*painter, option.rect, colours.accent, 2);
    painter->restore();
}

void CompareDelegate::paintValue(QPainter &painter, const QRect &rect, SheetCell cell, std::optional<Tone> tone) const
{
    const ItemPtr item = m_sheet.shown(cell);
    if (!item) {
        paintWords(painter, rect, tr("missing"), tone ? tintOf(*tone).text : themeColours().mutedText);
        return;
    }
    const ItemPtr reference =
        m_sheet.shown({cell.row, static_cast<int>(m_sheet.comparison().differsFrom(cell.row, cell.column))});
    const std::string_view value = visiblePart(item->value.shown());
    const std::vector<TextRange> highlights = item->isSecret() || reference->isSecret() ? std::vector<TextRange>()
        : tone ? differingRanges(visiblePart(reference->value.shown()), value).after
               : m_model.pattern().rangesIn(value);
    paintTextLine(painter, rect, item->value.shown(),
                  {.colour = tone ? tintOf(*tone).text : QColor(),
                   .highlights = highlights,
                   .highlightColour = tintOf(Tone::Update).emphasis,
                   .revealsHighlight = true});
}

void CompareDelegate::paintDraftNote(QPainter &painter, QRect &rect, SheetCell cell) const
{
    const DraftTable &table = m_sheet.column(cell.column).draft()->table();
    const RowId id = table.rowOf(m_sheet.ownKey(cell));
    const ItemPtr released = m_sheet.released(cell);
    const ItemPtr &item = m_sheet.item(cell);
    QString words = !released ? tr("new") : item ? tr("was") : tr("deleted, was");
    bool showsReleased = released != nullptr;
    QColor colour = themeColours().accent;
    if (table.row(id).state == RowState::Conflict) {
        words = signOf(Tone::Conflict) + u' ' + (released ? tr("theirs") : tr("they deleted it"));
        colour = tintOf(Tone::Conflict).text;
    } else if (!m_sheet.faultOf(cell).isEmpty()) {
        words = tr("not valid");
        colour = tintOf(Tone::Delete).text;
        showsReleased = false;
    } else if (released && item && (released->isSecret() || item->isSecret())) {
        words = sameValue(*released, *item) ? tr("edited") : describeSecretStep(secretStepOf({released, item}));
        showsReleased = false;
    } else if (released && item && (sameValue(*released, *item) || m_sheet.isByText())) {
        words = tr("edited");
        showsReleased = false;
    }
    const int wordsWidth = painter.fontMetrics().horizontalAdvance(words) + CellGap / 2;
    // The value itself comes first, and the one that it replaces gets what is left.
    const int own = item ? textLineWidth(item->value.shown(), rect.width() / 2)
                         : painter.fontMetrics().horizontalAdvance(tr("missing"));
    const int room = std::max(rect.width() - own - wordsWidth - 2 * CellGap, 0);
    const int valueWidth = showsReleased && room > 0 ? textLineWidth(released->value.shown(), room) + 2 : 0;
    QRect note = rect;
    note.setLeft(std::max(rect.left(), rect.right() - wordsWidth - valueWidth));
    rect.setRight(note.left() - CellGap / 2);
    paintWords(painter, note, words, colour);
    if (valueWidth > 0) {
        painter.save();
        paintTextLine(painter, note.adjusted(wordsWidth, 0, 0, 0), released->value.shown(),
                      {.colour = themeColours().mutedText});
        painter.restore();
    }
}

void CompareDelegate::paintDetails(QPainter &painter, const QRect &rect, SheetCell cell) const
{
    const Item &item = *m_sheet.item(cell);
    const ItemPtr reference = m_sheet.comparison().reference(cell.row);
    const QColor muted = themeColours().mutedText;
    const Tint differing = tintOf(Tone::Update);
    const QString type = toQString(nameOf(item.type));
    if (item.type != reference->type)
        painter.fillRect(rect.left() - 2, rect.top() + 3, painter.fontMetrics().horizontalAdvance(type) + 4,
                         rect.height() - 6, differing.emphasis);
    const int width = paintWords(painter, rect, type, item.type == reference->type ? muted : differing.text);
    const bool differs = item.comment != reference->comment;
    const std::vector<TextRange> highlights =
        differingRanges(visiblePart(reference->comment), visiblePart(item.comment)).after;
    painter.save();
    paintTextLine(painter, rect.adjusted(width + CellGap, 0, 0, 0), item.comment,
                  {.colour = differs ? differing.text : muted,
                   .highlights = highlights,
                   .highlightColour = differing.emphasis,
                   .marksEmpty = differs,
                   .revealsHighlight = true});
    painter.restore();
}

QSize CompareDelegate::sizeHint(const QStyleOptionViewItem & /*option*/, const QModelIndex &index) const
{
    constexpr int Widest = 700;
    const ItemPtr &item = m_sheet.item(m_model.cellAt(index));
    return {signWidth() + (item ? textLineWidth(item->value.shown(), Widest) : 0) + 2 * CellPadding, rowHeight()};
}

} // namespace leto
