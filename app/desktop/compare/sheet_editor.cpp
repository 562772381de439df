#include "app/desktop/compare/sheet_editor.h"

#include "app/desktop/workspace/draft_edits.h"
#include "core/model/items/secret_text.h"

namespace leto {

std::string ValueEdit::startText() const
{
    return seen.item->value.plainOrEmpty();
}

ItemPtr ValueEdit::itemWith(std::string text) const
{
    const ItemPtr item = withField(seen, Field::Value, std::move(text)).item;
    // Where the key is absent, its draft cannot know that it is a secret.
    return base || !seen.item->isSecret() || item->isSecret() ? item : draft->seal(*item).value_or(nullptr);
}

void ValueEdit::noteTyping(std::string text) const
{
    const ItemPtr item = text == startText() ? nullptr : itemWith(std::move(text));
    if (item)
        draft->setTypedRow(TableEdit::Content{id, {seen.base, item}});
    else
        stop();
}

void ValueEdit::stop() const
{
    draft->setTypedRow({});
}

std::vector<Push> SheetEditor::effective(std::vector<Push> pushes) const
{
    std::erase_if(pushes, [this](const Push &push) {
        if (push.to < 0 || !m_sheet.column(push.to).isEditable())
            return true;
        const ItemPtr &from = m_sheet.item(push.from);
        const ItemPtr &to = m_sheet.item({push.from.row, push.to});
        if (!from || !to)
            return from == to;
        const Comparison &comparison = m_sheet.comparison();
        // A secret makes a plain key secret, even if the two are equal.
        if (comparison.matches().of(from, to) != Match::Same || (from->isSecret() && !to->isSecret()))
            return false;
        // Where only a comment differs and comments are not shown, the user sees nothing to push.
        return comparison.comparesBy() == CompareBy::Value || (from->comment == to->comment && from->type == to->type);
    });
    return pushes;
}

void SheetEditor::push(const std::vector<Push> &pushes)
{
    /// How far a target has been searched for the key that a new one is to follow.
    struct Trail {
        std::size_t nextRow = 0;
        std::string key;
    };
    const Comparison &comparison = m_sheet.comparison();
    std::map<int, Trail> trails;
    EntriesByColumn entries;
    for (const auto &[from, to] : pushes) {
        const std::string &key = comparison.key(from.row);
        const ItemPtr &base = m_sheet.item({from.row, to});
        Entry entry{base, m_sheet.column(from.column).carried(key, base)};
        Trail &trail = trails[to];
        for (std::size_t row = from.row; row-- > trail.nextRow;) {
            if (m_sheet.item({row, to})) {
                trail.key = comparison.key(row);
                break;
            }
        }
        // A key that comes back has its place already.
        if (!base && !m_sheet.isEdited({from.row, to}))
            entry.after = trail.key;
        trail.nextRow = from.row + 1;
        if (entry.wanted)
            trail.key = key;
        entries[to].push_back(std::move(entry));
    }
    const bool isPromotion = std::ranges::all_of(
        pushes, [this](const Push &push) { return m_sheet.column(push.from.column).draft() != nullptr; });
    apply(QObject::tr("Push values"), std::move(entries), isPromotion ? Origin::Promotion : Origin::Edit);
}

void SheetEditor::toggleDeleted(std::span<const SheetCell> cells)
{
    if (std::ranges::none_of(cells, [this](SheetCell cell) { return m_sheet.item(cell) != nullptr; }))
        return revert(cells);
    EntriesByColumn entries;
    for (const SheetCell cell : cells)
        entries[cell.column].push_back({m_sheet.item(cell), nullptr});
    apply(QObject::tr("Delete"), std::move(entries));
}

void SheetEditor::revert(std::span<const SheetCell> cells)
{
    std::map<int, std::vector<std::string>> keys;
    for (const SheetCell cell : cells) {
        if (m_sheet.isEdited(cell))
            keys[cell.column].push_back(m_sheet.comparison().key(cell.row));
    }
    m_undo.record(drafts(), [&] {
        for (auto &[column, own] : keys)
            m_sheet.column(column).draft()->revert(std::move(own));
    });
}

void SheetEditor::setValues(std::span<const SheetCell> cells, const std::string &value)
{
    EntriesByColumn entries;
    for (const SheetCell cell : cells)
        entries[cell.column].push_back({m_sheet.item(cell), withValue(cell, value)});
    apply(QObject::tr("Edit"), std::move(entries));
}

void SheetEditor::discard()
{
    const std::vector<DraftPtr> all = drafts();
    m_undo.record(all, [&] {
        for (const DraftPtr &draft : all) {
            if (!draft->isEmpty())
                draft->discard();
        }
    });
}

ValueEdit SheetEditor::beginEdit(SheetCell cell) const
{
    const DraftPtr draft = m_sheet.column(cell.column).draft();
    const RowId id = draft->table().rowOf(m_sheet.comparison().key(cell.row));
    const ItemPtr &item = m_sheet.item(cell);
    return {cell, draft, id, {draft->table().row(id).base, item ? item : withValue(cell, {})}, item};
}

void SheetEditor::finishEdit(const ValueEdit &edit, const std::string &text, std::span<const SheetCell> others)
{
    EntriesByColumn entries;
    entries[edit.cell.column].push_back({edit.base, standsForSecret(text) ? edit.base : edit.itemWith(text)});
    for (const SheetCell cell : others) {
        if (cell != edit.cell)
            entries[cell.column].push_back({m_sheet.item(cell), withValue(cell, text)});
    }
    apply(QObject::tr("Edit"), std::move(entries));
}

std::vector<DraftPtr> SheetEditor::drafts() const
{
    std::vector<DraftPtr> all;
    for (int column = 0; column < m_sheet.columnCount(); ++column) {
        if (DraftPtr draft = m_sheet.column(column).draft())
            all.push_back(std::move(draft));
    }
    return all;
}

ItemPtr SheetEditor::withValue(SheetCell cell, std::string value) const
{
    const std::string &key = m_sheet.comparison().key(cell.row);
    ItemPtr like = m_sheet.item(cell);
    const DraftPtr draft = m_sheet.column(cell.column).draft();
    if (standsForSecret(value))
        return like;
    if (!like && draft)
        like = draft->released().items.find(key);
    const ItemPtr item = overlay(like ? like : m_sheet.comparison().reference(cell.row), {key, std::move(value)});
    return draft && isSecretElsewhere(cell) ? draft->seal(*item).value_or(nullptr) : item;
}

/// The cell is empty, and a value for it is to be a secret as it is in another column.
bool SheetEditor::isSecretElsewhere(SheetCell cell) const
{
    for (int column = 0; !m_sheet.item(cell) && column < m_sheet.columnCount(); ++column) {
        const ItemPtr &other = m_sheet.item({cell.row, column});
        if (other && other->isSecret() && m_sheet.column(column).spec().location.isEmpty())
            return true;
    }
    return false;
}

void SheetEditor::apply(const QString &label, EntriesByColumn entries, Origin origin)
{
    m_undo.record(drafts(), [&] {
        for (auto &[column, own] : entries) {
            std::erase_if(own, [](const Entry &entry) { return sameItem(entry.base, entry.wanted); });
            if (!own.empty() && m_sheet.column(column).isEditable())
                m_sheet.column(column).draft()->take(label, std::move(own), origin);
        }
    });
}

} // namespace leto
