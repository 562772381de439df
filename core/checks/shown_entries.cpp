#include "core/checks/shown_entries.h"

#include "core/document/difference.h"
#include "core/document/edit.h"
#include "core/document/gray.h"
#include "core/model/items/secret_text.h"

namespace leto {
namespace {

/// Beside a whole text, such an entry tells what that does.
bool isPlainKey(const Entry &entry)
{
    return entry.key() != DocumentKey && !holdsSecret(entry);
}

} // namespace

ShownEntries::ShownEntries(std::optional<DocumentKind> kind, std::span<const Entry> entries) : m_given(entries)
{
    if (!kind || !hasWholeText(entries) || std::ranges::any_of(entries, isPlainKey))
        return;
    const auto sideOf = [&](ItemPtr Entry::*side) {
        Snapshot stored;
        for (const Entry &entry : entries) {
            if (entry.*side)
                stored.put({entry.*side, nullptr});
        }
        return Document(*kind, std::move(stored));
    };
    const Document before = sideOf(&Entry::base);
    Result<DocumentMerge> merged = mergeDocument({}, before, entries);
    if (merged && !merged->entries.empty())
        m_split = std::move(merged->entries);
    // It fails where the set leaves out a secret that stays.
    else if (const Document after = sideOf(&Entry::wanted); !merged && before.hasKeys() && after.hasKeys())
        m_split = diffKeys(before, after);
}

} // namespace leto
