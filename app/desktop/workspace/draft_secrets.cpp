#include "app/desktop/workspace/draft_secrets.h"

#include "app/desktop/workspace/document_secrets.h"
#include "app/desktop/workspace/draft_changes.h"
#include "app/desktop/workspace/draft_edits.h"
#include "core/formats/properties.h"
#include "core/secrets/sealing.h"

#include <QRegularExpression>

namespace leto {
namespace {

/// Whether the row gives a plain value of its own to a secret key, or takes one along in a rename.
bool exposesSecret(const DraftTable &table, const RowContent &row)
{
    if (!row.isLive() || row.item->isSecret() || (row.base && !row.isRenamed() && sameValue(*row.base, *row.item)))
        return false;
    const ItemPtr former = row.isRenamed() ? table.released().find(row.base->key) : nullptr;
    return table.isSecret(row.item->key) || (former && (former->isSecret() || table.policy().listsSecret(former->key)));
}

/// A .properties text, which need not be readable, without the values of secret keys. Where the user has typed one,
/// what stands for it is refused by the table, so that they type it again.
QString withoutSecretValues(QString text, const QString &before, const DraftTable &table)
{
    static const QRegularExpression Line(
        QStringLiteral(R"(^[ \t\f]*+((?![#!])(?:\\.|[^=:\s\\])++)(?:[^\\\n]++|\\\r?\n|\\.?)*+)"),
        QRegularExpression::MultilineOption);
    qsizetype shift = 0;
    for (const QRegularExpressionMatch &line : Line.globalMatch(QString(text))) {
        const Parsed key = readProperties(toUtf8(line.captured(1)));
        if (!key || key->items.empty() || !table.isSecret(key->items.front().key))
            continue;
        const bool isTyped = !(u'\n' + before + u'\n').contains(u'\n' + line.captured() + u'\n');
        const QString safe = line.captured(1) + u'=' + toQString(SecretPlaceholder) + (isTyped ? "?" : "");
        text.replace(line.capturedStart() + shift, line.capturedLength(), safe);
        shift += safe.size() - line.capturedLength();
    }
    return text;
}

} // namespace

Result<ItemPtr> sealValue(DraftTable &table, const Item &clear)
{
    LETO_TRY(sealed, sealItem({clear.key, clear.value}, table.policy().publicKey, table.address()));
    if (const Result<> valid = table.checkSecret(clear); !valid)
        table.setSealedFault(*sealed, valid.error().message);
    return withValue(clear, sealed->value);
}

Result<> sealEdit(DraftTable &table, TableEdit &edit)
{
    for (auto &[id, content] : edit.contents) {
        // Only going back to the release gives a row that very item.
        if (!content.isLive() || content.item->isSecret() || content.item == content.base)
            continue;
        const ItemPtr &before = table.seen(id).item;
        if (!(before && before->isSecret()) && !exposesSecret(table, content))
            continue;
        LETO_TRY(sealed, sealValue(table, *content.item));
        content.item = before && before->value.isUnmarking() ? unmarked(*sealed) : sealed;
    }
    return {};
}

std::optional<DraftFile> withSecretsSealed(DraftFile file, DraftPolicy policy)
{
    const DraftFile old = file;
    DraftTable table(file.address, file.rows, file.form);
    table.setPolicy(std::move(policy));
    const DraftSecrets secrets(file.rows);
    secrets.sealExposed(table, table.order());
    file.rows = secrets.savedRows(table);
    if (table.documentKind()) {
        concealInTextRows(table, file.rows);
        concealInText(table, file.text);
    } else {
        file.text = {withoutSecretValues(old.text.before, old.text.before, table),
                     withoutSecretValues(old.text.after, old.text.before, table)};
    }
    return file == old ? std::nullopt : std::optional(std::move(file));
}

DraftSecrets::DraftSecrets(std::span<const SavedRow> saved)
{
    for (const SavedRow &row : saved) {
        if (row.baseRelease > 0 && wasPlain(*row.content.base))
            m_bases[{row.content.base->key, row.baseRelease}] = row.content.base->value;
    }
}

Result<TableEdit> DraftSecrets::marking(DraftTable &table, std::span<const RowId> rows, bool secret)
{
    TableEdit edit;
    for (const RowId id : rows) {
        const DraftRow &row = table.seen(id);
        if (!row.isLive() || row.isBlank() || staysSecret(*row.item) == secret)
            continue;
        Value value = row.item->value.withUnmarking(!secret);
        if (!value.isSecret()) {
            LETO_TRY(sealed, mark(table, *row.item));
            value = sealed->value;
        } else if (const auto known = m_marked.find(row.item->value.encoded()); !secret && known != m_marked.end()) {
            const auto isListed = [&](const ItemPtr &item) { return item && table.policy().listsSecret(item->key); };
            if (!isListed(row.item) && !isListed(row.base) && !(row.released.item && row.released.item->isSecret()))
                value = known->second;
        }
        edit.contents.push_back({id, {row.base, withValue(*row.item, std::move(value))}});
    }
    return edit;
}

Result<ItemPtr> DraftSecrets::mark(DraftTable &table, const Item &clear)
{
    LETO_TRY(sealed, sealValue(table, clear));
    m_marked[sealed->value.encoded()] = clear.value;
    return sealed;
}

void DraftSecrets::sealExposed(DraftTable &table, std::span<const RowId> rows) const
{
    if (!table.mayHaveSecrets())
        return;
    TableEdit edit;
    const auto seal = [&](RowId id) {
        RowContent content = table.row(id);
        if (exposesSecret(table, content))
            content.item = sealValue(table, *content.item).value_or(content.item);
        // Any other base is what the store gives to all who may view it.
        if (table.row(id).state == RowState::Conflict)
            conceal(table, content);
        if (content != table.row(id))
            edit.contents.push_back({id, std::move(content)});
    };
    for (const RowId id : rows) {
        const DraftRow &row = table.row(id);
        if (row.state != RowState::Unchanged)
            seal(id);
        if (row.isRenamed() && table.rowOf(row.base->key) != NoRow)
            seal(table.rowOf(row.base->key));
    }
    TableDelta delta;
    table.apply(edit, delta);
}

std::vector<Entry> DraftSecrets::entries(const DraftTable &table) const
{
    std::vector<Entry> all = entriesOf(table);
    for (Entry &entry : all) {
        RowContent content{std::move(entry.base), std::move(entry.wanted)};
        conceal(table, content);
        entry.base = std::move(content.base);
        entry.wanted = std::move(content.item);
    }
    return all;
}

std::vector<SavedRow> DraftSecrets::savedRows(const DraftTable &table,
                                              const std::optional<TableEdit::Content> &typed) const
{
    std::vector<SavedRow> all = savedRowsOf(table, typed);
    for (SavedRow &row : all) {
        conceal(table, row.content);
        if (!row.content.base || !row.content.base->isSecret())
            row.baseRelease = 0;
    }
    return all;
}

void DraftSecrets::conceal(const DraftTable &table, RowContent &content) const
{
    const ItemPtr base = content.base;
    if (!base || !table.isSecret(base->key))
        return;
    const auto sealed = [&table](const ItemPtr &plain) {
        // With no key to seal to, the mask makes it a conflict, which is better than a leak.
        const ItemPtr mask = withSealedValue(*plain, std::string(SecretMask));
        return protectEntry({plain, mask}, table.policy().publicKey, table.address()).value_or(Entry{mask, mask}).base;
    };
    const DraftRow &own = table.row(table.rowOf(base->key));
    const Row released =
        own.isText ? own.released : Row{table.released().find(base->key), table.released().stampOf(base->key)};
    const StampPtr stamp = sameItem(released.item, base) ? released.stamp : nullptr;
    if (!base->isSecret()) {
        const Value fresh = sealed(base)->value;
        content.base =
            withValue(*base, stamp ? m_bases.try_emplace({base->key, stamp->release}, fresh).first->second : fresh);
    }
    // A value that the row keeps must still equal its base's, so that the row's other edits merge.
    if (content.item && !content.item->isSecret() && !content.isRenamed())
        content.item =
            sameValue(*base, *content.item) ? withValue(*content.item, content.base->value) : sealed(content.item);
}

} // namespace leto
