#include "app/desktop/compare/sheet_editor.h"

#include "app/desktop/workspace/draft_edits.h"
#include "core/document/edit.h"
#include "core/model/items/secret_text.h"

namespace leto {
namespace {

/// A key that comes from another column has a path into that one's lists.
void anchorNewKeys(const Document &document, std::vector<Entry> &entries)
{
    std::vector<Entry> completed = entries;
    completeEntries(document, completed);
    for (std::size_t i = 0; i < entries.size(); ++i) {
        if (entries[i].base)
            continue;
        Item item = *entries[i].wanted;
        item.path = completed[i].wanted->path;
        entries[i].wanted = makeItem(std::move(item));
    }
}

} // namespace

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
    if (item && (id != NoRow || !base))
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
        if (push.to < 0 || !m_sheet.column(push.to).isEditable() || m_sheet.ownKey({push.from.row, push.to}).empty())
            return true;
        const ItemPtr &from = m_sheet.item(push.from);
        const ItemPtr &to = m_sheet.item({push.from.row, push.to});
        if (!from || !to)
            return from == to;
        const Comparison &comparison = m_sheet.comparison();
        const bool differsInKind =
            m_sheet.column(push.to).document() && (from->type == ValueType::Json) != (to->type == ValueType::Json);
        // A secret makes a plain key secret, even if the two are equal.
        if (differsInKind || comparison.matches().of(from, to) != Match::Same || (from->isSecret() && !to->isSecret()))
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
    std::map<int, Trail> trails;
    EntriesByColumn entries;
    for (const auto &[from, to] : pushes) {
        const ItemPtr base = m_sheet.ownItem({from.row, to});
        Entry entry{base, carried({from, to}, base)};
        Trail &trail = trails[to];
        for (std::size_t row = from.row; row-- > trail.nextRow;) {
            if (m_sheet.item({row, to})) {
                trail.key = m_sheet.ownKey({row, to});
                break;
            }
        }
        // A key that comes back has its place already.
        if (!base && !m_sheet.isEdited({from.row, to}))
            entry.after = trail.key;
        trail.nextRow = from.row + 1;
        if (entry.wanted)
            trail.key = entry.key();
        entries[to].push_back(std::move(entry));
    }
    const bool isPromotion = std::ranges::all_of(
        pushes, [this](const Push &push) { return m_sheet.column(push.from.column).draft() != nullptr; });
    // A document would take an edit for typed text, and work out the types that these values bring along.
    const bool bringsTypes = std::ranges::any_of(
        entries, [this](const auto &own) { return m_sheet.column(own.first).document().has_value(); });
    apply(QObject::tr("Push values"), std::move(entries),
          isPromotion       ? Origin::Promotion
              : bringsTypes ? Origin::Import
                            : Origin::Edit);
}

ItemPtr SheetEditor::carried(const Push &push, const ItemPtr &current) const
{
    const CompareColumn &source = m_sheet.column(push.from.column);
    const bool isToDocument = m_sheet.column(push.to).document().has_value();
    ItemPtr item = source.document() ? m_sheet.item(push.from) : source.carried(m_sheet.ownKey(push.from), current);
    if (!item || (!source.document() && !isToDocument))
        return item;
    Item own = *item;
    own.key = m_sheet.ownKey({push.from.row, push.to});
    if (!source.document() || !isToDocument)
        own.path = current ? current->path : RareText();
    if (!isToDocument && own.type == ValueType::Raw)
        own.type = ValueType::String;
    // Every value of a table may be a string, and that says nothing about a document's.
    if (!source.document() && own.type == ValueType::String && !own.isSecret())
        own.type = typeInDocument(*m_sheet.column(push.to).document(), current.get(), own.value.shown());
    return makeItem(std::move(own));
}

void SheetEditor::setText(int column, std::string text)
{
    const CompareColumn &target = m_sheet.column(column);
    const ItemPtr seen = target.editedDocument().value_or(*target.document()).stored().find(DocumentKey);
    apply(QObject::tr("Push lines"), {{column, {{seen, makeItem({std::string(DocumentKey), std::move(text)})}}}});
}

void SheetEditor::toggleDeleted(std::span<const SheetCell> cells)
{
    if (std::ranges::none_of(cells, [this](SheetCell cell) { return m_sheet.item(cell) != nullptr; }))
        return revert(cells);
    EntriesByColumn entries;
    for (const SheetCell cell : cells)
        entries[cell.column].push_back({m_sheet.ownItem(cell), nullptr});
    apply(QObject::tr("Delete"), std::move(entries));
}

void SheetEditor::revert(std::span<const SheetCell> cells)
{
    std::map<DraftPtr, std::vector<std::string>> keys;
    for (const SheetCell cell : cells) {
        if (!m_sheet.isEdited(cell))
            continue;
        const CompareColumn &column = m_sheet.column(cell.column);
        if (m_sheet.isByText() && column.document())
            keys[column.draft()].assign(column.editedKeys().begin(), column.editedKeys().end());
        else
            keys[column.draft()].push_back(m_sheet.ownKey(cell));
    }
    m_undo.record(drafts(), [&] {
        for (auto &[draft, own] : keys)
            draft->revert(std::move(own));
    });
}

void SheetEditor::setValues(std::span<const SheetCell> cells, const std::string &value)
{
    EntriesByColumn entries;
    for (const SheetCell cell : cells)
        entries[cell.column].push_back({m_sheet.ownItem(cell), withValue(cell, value)});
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
    const RowId id = draft->table().rowOf(m_sheet.ownKey(cell));
    const ItemPtr item = m_sheet.ownItem(cell);
    return {cell, draft, id, {draft->table().row(id).base, item ? item : withValue(cell, {})}, item};
}

void SheetEditor::finishEdit(const ValueEdit &edit, const std::string &text, std::span<const SheetCell> others)
{
    EntriesByColumn entries;
    entries[edit.cell.column].push_back({edit.base, standsForSecret(text) ? edit.base : edit.itemWith(text)});
    for (const SheetCell cell : others) {
        if (cell != edit.cell)
            entries[cell.column].push_back({m_sheet.ownItem(cell), withValue(cell, text)});
    }
    apply(QObject::tr("Edit"), std::move(entries));
}

std::vector<DraftPtr> SheetEditor::drafts() const
{
    std::vector<DraftPtr> all;
    for (int column = 0; column < m_sheet.columnCount(); ++column) {
        if (DraftPtr draft = m_sheet.column(column).draft(); draft && std::ranges::count(all, draft) == 0)
            all.push_back(std::move(draft));
    }
    return all;
}

ItemPtr SheetEditor::withValue(SheetCell cell, std::string value) const
{
    const std::string key = m_sheet.ownKey(cell);
    ItemPtr like = m_sheet.ownItem(cell);
    const DraftPtr draft = m_sheet.column(cell.column).draft();
    if (standsForSecret(value))
        return like;
    if (!like && draft)
        like = m_sheet.released(cell);
    if (!like)
        like = withKey(m_sheet.comparison().reference(cell.row), key);
    const bool dropsType = like && like->type == ValueType::Raw && !m_sheet.column(cell.column).document();
    const ItemPtr item =
        overlay(like, {key, std::move(value), {}, dropsType ? std::optional(ValueType::String) : std::nullopt});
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
    // The sections of one document share its draft.
    std::map<DraftPtr, std::vector<Entry>> byDraft;
    for (auto &[column, own] : std::exchange(entries, {})) {
        std::erase_if(own,
                      [](const Entry &entry) { return sameItem(entry.base, entry.wanted) || entry.key().empty(); });
        if (const std::optional<Document> document = m_sheet.column(column).document())
            anchorNewKeys(*document, own);
        if (!own.empty() && m_sheet.column(column).isEditable())
            std::ranges::move(own, std::back_inserter(byDraft[m_sheet.column(column).draft()]));
    }
    m_undo.record(drafts(), [&] {
        for (auto &[draft, own] : byDraft)
            draft->take(label, std::move(own), origin);
    });
}

} // namespace leto
