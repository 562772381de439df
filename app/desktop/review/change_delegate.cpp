#include "app/desktop/review/change_delegate.h"

#include "app/desktop/look/cells.h"
#include "app/desktop/look/counts.h"
#include "app/desktop/look/environment.h"
#include "app/desktop/look/icons.h"
#include "app/desktop/look/labels.h"
#include "app/desktop/look/text_line.h"
#include "app/desktop/look/theme.h"
#include "app/desktop/review/line_diff_view.h"

#include <QLineEdit>
#include <QMouseEvent>
#include <QPainter>
#include <QTableView>

namespace leto {
namespace {

using RowKind = ChangeRow::Kind;

constexpr int TickWidth = 30;
constexpr int SignWidth = 18;
constexpr int NumberWidth = 48;
constexpr int AsideGap = 16;

QRect padded(const QRect &rect)
{
    return rect.adjusted(CellPadding, 0, -CellPadding, 0);
}

/// differingRanges(), except that in long texts all from the first difference to the last is marked.
TextMarks quickMarks(std::string_view before, std::string_view after)
{
    if (before.size() + after.size() <= 4096)
        return differingRanges(before, after);
    const auto head = static_cast<std::size_t>(std::ranges::mismatch(before, after).in1 - before.begin());
    const auto tail = static_cast<std::size_t>(
        std::mismatch(before.rbegin(), before.rend() - head, after.rbegin(), after.rend() - head).first
        - before.rbegin());
    return {{{head, before.size() - tail}}, {{head, after.size() - tail}}};
}

} // namespace

struct ChangeDelegate::Cell {
    const QModelIndex &index;
    const ChangeRow &row;
    QRect rect;
    bool selected;
    bool ticked;
    /// Of the entry, while it is ticked.
    std::optional<Tone> tone;

    QColor ink() const { return ticked ? themeColours().text : themeColours().mutedText; }
    QColor toneInk() const { return tone ? tintOf(*tone).text : themeColours().mutedText; }
};

ChangeDelegate::ChangeDelegate(const ChangeModel &model, QTableView &view)
    : QStyledItemDelegate(&view), m_model(model), m_view(view)
{
}

int ChangeDelegate::keyIndent() const
{
    return (m_model.editing() == ChangeModel::Editing::None ? CellPadding * 2 : TickWidth) + SignWidth;
}

bool ChangeDelegate::fits(const ChangeRow &row) const
{
    const auto fitsIn = [](std::string_view text, int room) { return textLineWidth(text, room + 1) <= room; };
    const int keyRoom = m_view.columnWidth(ChangeModel::KeyColumn) - keyIndent() - CellPadding;
    if (row.kind == RowKind::More || (row.leads && !fitsIn(m_model.rows().keyOf(row), keyRoom)))
        return false;
    const QString aside = m_model.rows().asideOf(row);
    int taken = 2 * CellPadding + (row.kind == RowKind::Line ? NumberWidth : 0);
    if (!aside.isEmpty())
        taken += AsideGap + m_view.fontMetrics().horizontalAdvance(aside);
    return !m_model.rows().sentenceOf(row).isEmpty()
        || std::ranges::all_of(std::array{ChangeModel::BeforeColumn, ChangeModel::AfterColumn}, [&](int column) {
               const auto text = m_model.rows().textAt(row, column);
               return !text || fitsIn(*text, m_view.columnWidth(column) - taken);
           });
}

QRect ChangeDelegate::spanOf(const QRect &cell, int firstColumn, int lastColumn) const
{
    int width = 0;
    for (int column = firstColumn; column <= lastColumn; ++column)
        width += m_view.columnWidth(column);
    return {m_view.columnViewportPosition(firstColumn), cell.top(), width, cell.height()};
}

void ChangeDelegate::paint(QPainter *painter, const QStyleOptionViewItem &option, const QModelIndex &index) const
{
    const ChangeRow &row = m_model.rows()[index.row()];
    const bool ticked = row.kind == RowKind::Follower || m_model.isTicked(row.ref);
    const Cell cell{index,       row,
                    option.rect, option.state.testFlag(QStyle::State_Selected),
                    ticked,      row.isOfEntry() && ticked ? std::optional(m_model.toneAt(row.ref)) : std::nullopt};
    const ThemeColours &colours = themeColours();
    // A row that spans columns is painted whole in each of its cells; a table's own spans are slow by the thousand.
    painter->save();
    painter->setClipRect(cell.rect, Qt::IntersectClip);
    painter->setFont(option.font);
    painter->fillRect(cell.rect, rowBackground(cell.tone, cell.selected));
    if (row.kind == RowKind::Heading) {
        paintHeading(*painter, cell);
    } else if (row.kind == RowKind::Remark) {
        const bool deletes = m_model.change().sets[row.ref.set].action() == NamespaceAction::Delete;
        paintWords(*painter, spanOf(cell.rect, 0, ChangeModel::NoteColumn).adjusted(keyIndent() - SignWidth, 0, 0, 0),
                   m_model.rows().sentenceOf(row), deletes ? tintOf(Tone::Delete).text : colours.text);
    } else if (index.column() == ChangeModel::KeyColumn) {
        paintKey(*painter, cell);
    } else if (index.column() <= ChangeModel::AfterColumn) {
        paintSide(*painter, cell);
    } else if (row.leads && index.column() == ChangeModel::StatusColumn) {
        paintStatus(*painter, cell);
    } else if (row.leads) {
        const QString notes = m_model.notesOf(row.ref).left(2000).replace(u'\n', QStringLiteral(" · "));
        const bool isRejected =
            m_model.remarks().rejects(m_model.change().sets[row.ref.set].address, m_model.entry(row.ref).key());
        if (!notes.isEmpty())
            paintWords(*painter, padded(cell.rect), printable(toUtf8(notes)),
                       isRejected ? tintOf(Tone::Delete).text : colours.text);
        else if (cell.selected && index.flags().testFlag(Qt::ItemIsEditable))
            paintWords(*painter, padded(cell.rect), tr("F2 adds a note"), colours.mutedText);
    }
    if (row.leads || row.kind == RowKind::Follower)
        painter->fillRect(cell.rect.left(), cell.rect.top(), cell.rect.width(), 1,
                          cell.tone ? colours.base : colours.gridLine);
    if (index.column() == 0 && index.row() == m_view.currentIndex().row() && m_view.hasFocus())
        painter->fillRect(cell.rect.left(), cell.rect.top(), 3, cell.rect.height(), colours.accent);
    painter->restore();
}

void ChangeDelegate::paintTickBox(QPainter &painter, const QRect &rect, const QModelIndex &index) const
{
    const QVariant ticked = index.siblingAtColumn(0).data(Qt::CheckStateRole);
    if (!ticked.isValid())
        return;
    static constexpr std::array States{QStyle::State_Off, QStyle::State_NoChange, QStyle::State_On};
    QStyleOptionViewItem box;
    box.rect = QRect(rect.left() + 9, rect.top() + (rect.height() - 14) / 2, 14, 14);
    box.palette = m_view.palette();
    box.state = QStyle::State_Enabled | States.at(ticked.toUInt());
    m_view.style()->drawPrimitive(QStyle::PE_IndicatorItemViewItemCheck, &box, &painter, &m_view);
}

void ChangeDelegate::paintHeading(QPainter &painter, const Cell &cell) const
{
    const ThemeColours &colours = themeColours();
    const ItemChangeSet &set = m_model.change().sets[cell.row.ref.set];
    QRect rest = spanOf(cell.rect, 0, ChangeModel::NoteColumn);
    painter.fillRect(rest, cell.selected ? colours.selection : colours.window);
    if (cell.index.row() > 0)
        painter.fillRect(rest.left(), rest.top(), rest.width(), 1, colours.border);
    paintTickBox(painter, rest, cell.index);
    rest.adjust(keyIndent() - SignWidth, 0, -CellPadding, 0);
    const auto advance = [&rest](int width) { rest.setLeft(rest.left() + width + 10); };
    advance(paintEnvironmentBadge(painter, rest, set.address.env, m_isProtected && m_isProtected(set.address.env)));
    QFont bold = painter.font();
    bold.setBold(true);
    painter.setFont(bold);
    const EntryCounts counts = m_model.tickedLines(cell.row.ref.set);
    const QString address = elidedAddress(toQString(set.address.toString()), painter.fontMetrics(),
                                          rest.width() - countsWidth(counts) - CellGap);
    advance(paintWords(painter, rest, address, colours.text));
    paintCounts(painter, rest, counts);
}

void ChangeDelegate::paintKey(QPainter &painter, const Cell &cell) const
{
    QRect rest = cell.rect.adjusted(keyIndent(), 0, -CellPadding, 0);
    if (const QString label = m_model.rows().labelOf(cell.row); !label.isEmpty()) {
        const int width = painter.fontMetrics().horizontalAdvance(label) + 2;
        paintWords(painter, rest.adjusted(rest.width() - width, 0, 0, 0), label, themeColours().mutedText);
        rest.setRight(rest.right() - width - CellPadding);
    }
    if (!cell.row.leads && cell.row.kind != RowKind::Follower)
        return;
    paintTickBox(painter, cell.rect, cell.index);
    const Entry &entry = m_model.rows().entryOf(cell.row);
    const Tone tone = cell.row.leads ? m_model.toneAt(cell.row.ref) : toneOf(entry.kind());
    paintTextLine(painter, rest.adjusted(2 - SignWidth, 0, 0, 0), styleOf(tone).sign, {.colour = tintOf(tone).text});
    if (const QString name = cell.row.leads ? m_model.hunkNameOf(cell.row.ref) : QString(); !name.isEmpty())
        paintWords(painter, rest, name, cell.toneInk());
    else
        paintTextLine(painter, rest, m_model.rows().keyOf(cell.row),
                      {.colour = cell.toneInk(), .strikeOut = !entry.wanted});
}

void ChangeDelegate::paintSide(QPainter &painter, const Cell &cell) const
{
    const ThemeColours &colours = themeColours();
    const ChangeRow &row = cell.row;
    const bool isBefore = cell.index.column() == ChangeModel::BeforeColumn;
    const bool isLine = row.kind == RowKind::Line;
    std::optional<Tone> tone = cell.tone;
    if (isLine) {
        tone = cell.ticked && m_model.rows().lineAt(row).differs ? std::optional(isBefore ? Tone::Delete : Tone::Create)
                                                                 : std::nullopt;
        painter.fillRect(cell.rect, rowBackground(tone, cell.selected));
    }
    if (const QString sentence = m_model.rows().sentenceOf(row); !sentence.isEmpty()) {
        const QColor ink = row.kind == RowKind::Fault ? tintOf(Tone::Delete).text : cell.ink();
        paintWords(painter, padded(spanOf(cell.rect, ChangeModel::BeforeColumn, ChangeModel::AfterColumn)), sentence,
                   isLine ? colours.mutedText : ink);
        return;
    }
    const auto before = m_model.rows().textAt(row, ChangeModel::BeforeColumn);
    const auto after = m_model.rows().textAt(row, ChangeModel::AfterColumn);
    if (!(isBefore ? before : after)) {
        painter.fillRect(cell.rect, rowBackground({}, cell.selected));
        paintAbsent(painter, cell.rect);
        return;
    }
    QRect rest = padded(cell.rect);
    TextMarks marks;
    if (isLine) {
        const LinePair &pair = m_model.rows().lineAt(row);
        marks = {pair.before.marks, pair.after.marks};
        paintLineNumber(painter, QRect(cell.rect.topLeft(), QSize(NumberWidth, cell.rect.height())),
                        (isBefore ? pair.before : pair.after).number,
                        pair.differs ? std::optional(isBefore ? Tone::Delete : Tone::Create) : std::nullopt);
        rest.setLeft(rest.left() + NumberWidth);
    } else if (before && after) {
        marks = quickMarks(*before, *after);
    }
    const int width = paintTextLine(painter, rest, isBefore ? *before : *after,
                                    {.colour = cell.ink(),
                                     .highlights = isBefore ? marks.before : marks.after,
                                     .highlightColour = tone ? tintOf(*tone).emphasis : colours.hover,
                                     .strikeOut = row.kind == RowKind::Value && !after,
                                     .marksEmpty = !isLine,
                                     .revealsHighlight = true,
                                     .isIndented = isLine});
    if (!isBefore || !after)
        paintWords(painter, rest.adjusted(width + AsideGap, 0, 0, 0), m_model.rows().asideOf(row), colours.mutedText);
}

void ChangeDelegate::paintStatus(QPainter &painter, const Cell &cell) const
{
    const ChangeModel::Status status = m_model.statusOf(cell.row.ref);
    if (status == ChangeModel::Status::Unknown)
        return;
    const bool conflicts = status == ChangeModel::Status::Conflict;
    const QRect rect = padded(cell.rect);
    const QIcon icon = status == ChangeModel::Status::Applies ? iconOf(Icon::Check, Tone::Create)
        : conflicts                                           ? iconOf(Icon::Warning, Tone::Conflict)
                                                              : iconOf(Icon::Info);
    icon.paint(&painter, QRect(rect.left(), rect.top(), 14, rect.height()));
    paintWords(painter, rect.adjusted(20, 0, 0, 0), cell.index.data().toString(),
               conflicts ? tintOf(Tone::Conflict).text : themeColours().mutedText);
}

QWidget *ChangeDelegate::createEditor(QWidget *parent, const QStyleOptionViewItem & /*option*/,
                                      const QModelIndex & /*index*/) const
{
    auto *editor = new QLineEdit(parent);
    editor->setMaxLength(std::numeric_limits<int>::max());
    editor->setAccessibleName(tr("Note"));
    return editor;
}

void ChangeDelegate::setEditorData(QWidget *editor, const QModelIndex &index) const
{
    // The view calls this again when the model changes, which must not undo the typing.
    if (!static_cast<QLineEdit *>(editor)->isModified())
        QStyledItemDelegate::setEditorData(editor, index);
}

bool ChangeDelegate::editorEvent(QEvent *event, QAbstractItemModel *model, const QStyleOptionViewItem &option,
                                 const QModelIndex &index)
{
    if (event->type() != QEvent::MouseButtonPress && event->type() != QEvent::MouseButtonDblClick)
        return false;
    const auto *click = static_cast<QMouseEvent *>(event);
    if (click->button() != Qt::LeftButton || !index.flags().testFlag(Qt::ItemIsUserCheckable)
        || click->position().x() >= option.rect.left() + TickWidth)
        return false;
    const bool ticked = index.data(Qt::CheckStateRole).toInt() == Qt::Checked;
    return model->setData(index, ticked ? Qt::Unchecked : Qt::Checked, Qt::CheckStateRole);
}

} // namespace leto
