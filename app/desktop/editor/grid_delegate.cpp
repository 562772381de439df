#include "app/desktop/editor/grid_delegate.h"

#include "app/desktop/look/cells.h"
#include "app/desktop/look/icons.h"
#include "app/desktop/look/text_line.h"
#include "app/desktop/look/theme.h"
#include "app/desktop/workspace/draft_edits.h"
#include "core/model/items/secret_text.h"

#include <QPainter>

namespace leto {
namespace {

constexpr int WidestHint = 600;
constexpr int GridIconSize = 14;
constexpr int GroupIndent = 16;

/// What a cell shows behind its own text: the released state, if that differs.
struct Aside {
    QString words;
    std::optional<std::string_view> text{};
};

std::optional<Aside> asideOf(const DraftRow &row, Field field, const ItemPtr &overridden)
{
    if (row.state != RowState::Updated && row.state != RowState::Conflict) {
        if (!overridden || field != Field::Value)
            return {};
        return Aside{row.deleted ? GridDelegate::tr("back to") : GridDelegate::tr("overrides"),
                     overridden->value.shown()};
    }
    const ItemPtr &released = row.released.item;
    if (!released)
        return field == Field::Value ? std::optional(Aside{GridDelegate::tr("they deleted it")}) : std::nullopt;
    if (hidesReleased(row, field)) {
        const QString step = describeSecretStep(secretStepOf({released, row.deleted ? released : row.item}));
        return step.isEmpty() ? std::nullopt : std::optional(Aside{step});
    }
    const std::string_view text = fieldOf(*released, field);
    if (text == fieldOf(row.shown(), field) || (field == Field::Comment && text.empty()))
        return {};
    return Aside{row.state == RowState::Conflict ? GridDelegate::tr("theirs") : GridDelegate::tr("was"), text};
}

} // namespace

GridDelegate::GridDelegate(const GridModel &model, QObject *parent) : QAbstractItemDelegate(parent), m_model(model) {}

void GridDelegate::setSearch(TextPattern pattern, Field field)
{
    m_search = std::move(pattern);
    m_searchField = field;
}

void GridDelegate::paint(QPainter *painter, const QStyleOptionViewItem &option, const QModelIndex &index) const
{
    const DraftRow &row = m_model.rowAt(index.row());
    const std::optional<Tone> tone = toneOf(row.state);
    const ThemeColours &colours = themeColours();
    const QRect inner = option.rect.adjusted(CellPadding, 0, -CellPadding, 0);
    painter->save();
    painter->setFont(option.font);
    painter->fillRect(option.rect, rowBackground(tone, option.state.testFlag(QStyle::State_Selected)));
    if (m_model.headingAt(index.row())) {
        paintHeading(*painter, option, index);
    } else if (!row.item) {
        if (index.column() == GridModel::KeyColumn)
            paintWords(*painter, inner, tr("add a key…"), colours.mutedText);
    } else if (const auto field = GridModel::fieldIn(index.column())) {
        paintField(*painter, inner, index, *field);
    } else if (index.column() == GridModel::ChangedColumn) {
        paintWords(*painter, inner, index.data().toString(), colours.mutedText);
    } else if (tone) {
        paintSign(*painter, option.rect, signOf(row.state), tintOf(*tone).text);
    } else if (row.inherited || m_model.overriddenBy(row)) {
        iconOf(row.inherited ? Icon::Link : Icon::Edit)
            .paint(painter,
                   QStyle::alignedRect(option.direction, Qt::AlignCenter, {GridIconSize, GridIconSize}, option.rect),
                   Qt::AlignCenter, row.inherited ? QIcon::Disabled : QIcon::Normal);
    }
    if (option.state.testFlag(QStyle::State_HasFocus))
        paintOutline(*painter, option.rect, colours.accent, 2);
    painter->restore();
}

void GridDelegate::paintHeading(QPainter &painter, const QStyleOptionViewItem &option, const QModelIndex &index) const
{
    const RowGroups::Heading &heading = *m_model.headingAt(index.row());
    const std::span<const RowId> rows = m_model.groups().rowsOf(heading);
    QRect rect = option.rect.adjusted(CellPadding, 0, -CellPadding, 0);
    if (!option.state.testFlag(QStyle::State_Selected))
        painter.fillRect(option.rect, themeColours().window);
    if (index.column() == GridModel::KeyColumn) {
        const RowGroups::Nesting nesting = m_model.groups().nestingOf(m_model.idAt(index.row()));
        rect.setLeft(rect.left() + nesting.depth * GroupIndent);
        iconOf(heading.isFolded ? Icon::ChevronRight : Icon::ChevronDown)
            .paint(&painter, rect.left() - 2, rect.top(), GridIconSize, rect.height());
        rect.setLeft(rect.left() + GroupIndent);
        paintTextLine(painter, rect, std::string_view(heading.parent).substr(nesting.shared),
                      {.colour = themeColours().accent});
    } else if (index.column() == GridModel::ValueColumn && heading.isFolded) {
        const auto changed = std::ranges::count_if(
            rows, [this](RowId id) { return m_model.draft().table().seen(id).state != RowState::Unchanged; });
        rect.setLeft(
            rect.left()
            + paintWords(painter, rect, plural(rows.size(), tr("%1 key"), tr("%1 keys")), themeColours().mutedText)
            + CellGap);
        if (changed > 0)
            paintWords(painter, rect, fill(tr("%1 changed"), changed), tintOf(Tone::Update).text);
    }
}

void GridDelegate::paintField(QPainter &painter, QRect rect, const QModelIndex &index, Field field) const
{
    const DraftRow &row = m_model.rowAt(index.row());
    const ThemeColours &colours = themeColours();
    const std::optional<Tone> tone = toneOf(row.state);
    std::string_view text = fieldOf(row.shown(), field);
    std::optional<Aside> aside = asideOf(row, field, m_model.overriddenBy(row));
    if (const KeyPlace *place = field == Field::Value && !aside ? m_model.borrowedPlaceOf(row) : nullptr) {
        if (const ItemPtr source = m_model.draft().table().find(place->via))
            text = source->value.shown();
        aside = place->via.empty() ? Aside{tr("through an alias")} : Aside{tr("from"), place->via};
    }
    const QFont font = painter.font();

    paintMarks(painter, rect, index, field);

    // In a changed row, the colour says which of its fields changed.
    const bool isTinted = tone && row.state != RowState::Moved
        && (row.state != RowState::Updated
            || (field == Field::Value ? !sameValue(*row.base, *row.item) : text != fieldOf(*row.base, field)));
    const QColor plain =
        field == Field::Type || field == Field::Comment || row.inherited ? colours.mutedText : colours.text;
    const QColor colour = isTinted ? tintOf(*tone).text : plain;
    if (field == Field::Key && m_model.isGrouped()) {
        const RowGroups::Nesting nesting = m_model.groups().nestingOf(m_model.idAt(index.row()));
        rect.setLeft(rect.left() + (nesting.depth + 1) * GroupIndent);
        text.remove_prefix(std::min(nesting.shared, text.size()));
    }
    int width = 0;
    if (field == Field::Value && m_model.draft().isDocument() && row.shown().type == ValueType::Json
        && !row.shown().isSecret()) {
        // A null is not the word, and an empty list is not two brackets.
        QFont keyword = monoFont();
        keyword.setItalic(true);
        keyword.setStrikeOut(row.deleted);
        painter.setFont(keyword);
        width = paintWords(painter, rect, toQString(visiblePart(text)), isTinted ? colour : colours.accent);
    } else if (field == Field::Type) {
        if (row.shown().type != ValueType::String || aside)
            width = paintWords(painter, rect, typeNameOf(m_model.draft(), row.shown()), colour);
        else if (suggestsSecret(m_model.draft(), row))
            paintWords(painter, rect, tr("secret?"), colours.mutedText);
    } else {
        const std::vector<TextRange> matches = matchesIn(text, field);
        width = paintTextLine(painter, rect, text,
                              {.colour = colour,
                               .highlights = matches,
                               .highlightColour = tintOf(Tone::Update).emphasis,
                               .strikeOut = row.deleted,
                               .marksEmpty = field != Field::Comment && !row.isBlank(),
                               .revealsHighlight = true});
    }
    // A long text keeps the room. Its tooltip says what it was.
    if (!aside || rect.width() - width < 2 * CellGap + QFontMetrics(font).horizontalAdvance(aside->words))
        return;
    painter.setFont(font);
    rect.setLeft(rect.left() + width + CellGap);
    rect.setLeft(rect.left() + paintWords(painter, rect, aside->words, colours.mutedText) + CellGap / 2);
    if (field == Field::Type)
        paintWords(painter, rect, typeNameOf(m_model.draft(), *row.released.item), colours.mutedText);
    else if (aside->text && rect.width() > 0)
        paintTextLine(painter, rect, *aside->text, {.colour = colours.mutedText});
}

void GridDelegate::paintMarks(QPainter &painter, QRect &rect, const QModelIndex &index, Field field) const
{
    const auto paintAtEnd = [&](const QIcon &icon) {
        rect.setRight(rect.right() - GridIconSize);
        icon.paint(&painter, rect.right() + 3, rect.top(), GridIconSize, rect.height());
    };
    if (!m_model.draft().table().faultOf(m_model.idAt(index.row()), field).isEmpty()) {
        paintOutline(painter, rect.adjusted(-CellPadding, 0, CellPadding, 0), tintOf(Tone::Delete).text, 1);
        paintAtEnd(iconOf(Icon::Error, Tone::Delete));
    }
    if (field == Field::Value && m_model.rowAt(index.row()).shown().isSecret())
        paintAtEnd(iconOf(Icon::Lock));
    else if (!m_model.choicesAt(index).empty())
        paintAtEnd(iconOf(Icon::ChevronDown));
}

std::vector<TextRange> GridDelegate::matchesIn(std::string_view text, Field field) const
{
    if (m_search.isEmpty())
        return m_model.filter().rangesIn(visiblePart(text));
    return field == m_searchField ? m_search.rangesIn(visiblePart(text)) : std::vector<TextRange>();
}

QSize GridDelegate::sizeHint(const QStyleOptionViewItem &option, const QModelIndex &index) const
{
    const DraftRow &row = m_model.rowAt(index.row());
    const auto field = GridModel::fieldIn(index.column());
    const int width = field && row.item ? textLineWidth(fieldOf(row.shown(), *field), WidestHint)
                                        : option.fontMetrics.horizontalAdvance(index.data().toString());
    return {width + 2 * CellPadding + 2, rowHeight()};
}

} // namespace leto
