#include "core/compare/document_columns.h"

#include "core/compare/document_edits.h"
#include "core/model/items/secret_text.h"

#include <set>

#include <future>

namespace leto {
namespace {

struct DocumentColumn {
    ComparedColumn *column;
    Document document;
};

/// Does the work for each side, for a large text on a thread of its own.
void forEachSide(std::span<DocumentColumn> sides, const std::function<void(DocumentColumn &)> &work)
{
    constexpr std::size_t LargeText = std::size_t{64} * 1024;
    std::vector<std::future<void>> runs;
    for (DocumentColumn &side : sides) {
        const bool isLarge = side.column->items.byteSize() > LargeText;
        runs.push_back(std::async(isLarge ? std::launch::async : std::launch::deferred, work, std::ref(side)));
    }
    for (std::future<void> &run : runs)
        run.get();
}

bool holdsSecrets(const DocumentColumn &side)
{
    return side.document.stored().size() > 1 || side.document.isSecret() || !side.column->secretKeys.empty();
}

void compareTexts(std::span<const DocumentColumn> sides)
{
    const bool hasSecrets = std::ranges::any_of(sides, holdsSecrets);
    const auto secret =
        std::ranges::find_if(sides, [](const DocumentColumn &side) { return side.document.isSecret(); });
    for (const auto &[column, document] : sides) {
        ItemPtr text = document.stored().find(DocumentKey);
        if (column->isFile && secret != sides.end() && standsForSecret(document.text()))
            text = secret->document.stored().find(DocumentKey);
        column->items = text ? Snapshot({&text, 1}) : Snapshot();
        if (column->isFile && hasSecrets)
            column->secretKeys = {std::string(DocumentKey)};
    }
}

/// Gives the file's placeholders their secrets, and hides its clear values for secrets wherever they have moved.
void matchFileToSecrets(const DocumentColumn &file, const Document &reference)
{
    ComparedColumn &column = *file.column;
    std::vector<std::string> listed = column.secretKeys;
    for (const Row &row : reference.stored()) {
        if (row.item->isSecret())
            listed.push_back(row.item->key);
    }
    if (listed.empty())
        return;
    std::ranges::sort(listed);
    for (const ItemPtr &item : column.items.items()) {
        const ItemPtr held = reference.keys().find(item->key);
        if (held && held->isSecret() && standsForSecret(item->value.shown()))
            column.items.put({makeItem({item->key, held->value, item->comment, held->type, item->path}), nullptr});
        else if (isSecretIn(reference.keys(), listed, item->key))
            column.secretKeys.push_back(item->key);
    }
    if (const Result<DocumentDiff> difference = diffDocuments(reference, file.document))
        std::ranges::copy(difference->toSeal, std::back_inserter(column.secretKeys));
    std::ranges::sort(column.secretKeys);
}

} // namespace

void compareByKey(std::span<ComparedColumn> columns, std::span<const std::optional<DocumentKind>> kinds)
{
    std::vector<DocumentColumn> sides;
    for (std::size_t i = 0; i < columns.size(); ++i) {
        columns[i].isDocument = kinds[i].has_value();
        if (kinds[i] && !columns[i].items.isEmpty())
            sides.push_back({&columns[i], {}});
    }
    forEachSide(sides, [&](DocumentColumn &side) {
        side.document = {*kinds[side.column - columns.data()], side.column->items};
    });
    const auto isByKey = [](const DocumentColumn &side) {
        return side.document.hasKeys() && !std::ranges::binary_search(side.column->secretKeys, DocumentKey);
    };
    if (!std::ranges::all_of(sides, isByKey))
        return compareTexts(sides);
    const auto stored = std::ranges::find_if(sides, [](const DocumentColumn &side) { return !side.column->isFile; });
    forEachSide(sides, [&](const DocumentColumn &side) {
        const DocumentColumn &reference = stored == sides.end() ? sides.front() : *stored;
        ComparedColumn &column = *side.column;
        column.items = &side == &reference ? side.document.keys() : alignedKeys(reference.document, side.document);
        if (&side != &reference)
            column.ownKeys = ownKeysOf(side.document.keys(), column.items);
        if (column.isFile)
            matchFileToSecrets(side, reference.document);
    });
}

Result<> compareSection(std::span<ComparedColumn> columns, std::span<const std::optional<DocumentKind>> kinds,
                        std::string_view section)
{
    std::vector<DocumentColumn> sides;
    for (std::size_t i = 0; i < columns.size() && !section.empty(); ++i) {
        if (kinds[i])
            sides.push_back({&columns[i], Document(*kinds[i], columns[i].items)});
    }
    compareByKey(columns, kinds);
    std::optional<Error> lack;
    bool isFound = false;
    for (const auto &[column, document] : sides) {
        if (column->items.find(DocumentKey))
            return fail(ErrorKind::Invalid, QObject::tr("A text without keys has no sections to compare"));
        const Result<Snapshot> keys = document.keysIn(section);
        isFound = isFound || keys;
        if (!keys)
            lack = keys.error();
        std::set<std::string, std::less<>> names;
        for (const Row &row : keys ? *keys : Snapshot())
            names.insert(document.keyIn(section, row.item->key).value_or(""));
        for (const ItemPtr &item : column->items.items()) {
            const auto own = column->ownKeys.find(item->key);
            if (!names.contains(own == column->ownKeys.end() ? item->key : own->second))
                column->items.remove(item->key);
        }
    }
    return lack && !isFound ? Failure(*lack) : Result<>();
}

OwnKeys ownKeysOf(const Snapshot &keys, const Snapshot &aligned)
{
    OwnKeys names;
    for (auto own = keys.begin(), row = aligned.begin(); own != keys.end() && row != aligned.end(); ++own, ++row) {
        if ((*own).item != (*row).item && (*own).item->key != (*row).item->key)
            names.emplace((*row).item->key, (*own).item->key);
    }
    return names;
}

} // namespace leto
