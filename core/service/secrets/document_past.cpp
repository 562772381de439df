#include "core/service/secrets/document_past.h"

#include "core/document/difference.h"
#include "core/document/edit.h"
#include "core/document/key_names.h"
#include "core/document/layers.h"
#include "core/model/items/secret_text.h"
#include "core/secrets/whole_text.h"
#include "core/store/log/release_log.h"
#include "core/store/tables/secret_tables.h"

namespace leto::service {
namespace {

/// A hunk holds lines of the text, and the path of a list's element has digests of its values. A gray change gives a
/// list whole, by index.
bool dependsOnItsText(const ItemChangeSet &set)
{
    return std::ranges::any_of(set.entries, [&](const Entry &entry) {
        return isHunk(entry) || (!set.is<kind::SendGray>() && !outerListOf(entry.key()).empty());
    });
}

bool isInClear(const Item &item)
{
    return !item.isSecret() && !standsForSecret(*item.value.plain());
}

/// Under that name, at any index.
bool hasInClear(const Document &document, const Item &item)
{
    const std::string name = withoutIndexes(item.key);
    return std::ranges::any_of(document.keys().items(), [&](const ItemPtr &other) {
        return sameValue(*other, item) && withoutIndexes(other->key) == name;
    });
}

std::string pathsOf(std::span<const Entry> entries)
{
    std::string paths;
    for (const Entry &entry : entries)
        paths.append(entry.base ? entry.base->path.str() : "").append(entry.wanted ? entry.wanted->path.str() : "");
    return paths;
}

void takeHunksAndPaths(std::vector<Entry> &entries, std::span<const Entry> derived)
{
    std::unordered_map<std::string, std::string> notesOfHunks;
    std::unordered_map<std::string_view, const Entry *> derivedByKey;
    for (const Entry &entry : derived)
        derivedByKey.emplace(entry.key(), &entry);
    for (Entry &entry : entries) {
        if (isHunk(entry))
            notesOfHunks.emplace(entry.key(), entry.note);
        if (const auto found = derivedByKey.find(entry.key()); found != derivedByKey.end()) {
            entry.base = withPathOf(entry.base, found->second->base);
            entry.wanted = withPathOf(entry.wanted, found->second->wanted);
        }
    }
    std::erase_if(entries, isHunk);
    for (const Entry &hunk : notesOfHunks.empty() ? std::span<const Entry>() : derived) {
        if (isHunk(hunk))
            entries.emplace_back(hunk).note = notesOfHunks[hunk.key()];
    }
}

void giveWholeText(ItemChangeSet &set, Document base, Document wanted)
{
    set.entries = {{base.stored().find(DocumentKey), wanted.stored().find(DocumentKey)}};
    WholeText{std::move(base), std::move(wanted)}.writeTo(set);
}

} // namespace

DocumentPast::DocumentPast(Database &database, const KeyRing &ring, const NamespaceInfo &info, Document current,
                           std::span<const std::string> keys, const std::string &salt, const PlainElements *plain)
    : m_database(&database), m_ring(&ring), m_info(&info), m_salt(&salt), m_current(std::move(current)),
      m_sealsAll(std::ranges::find(keys, DocumentKey) != keys.end()), m_values(m_current, keys, plain)
{
}

Result<DocumentPast> DocumentPast::read(Database &database, const KeyRing &ring, const NamespaceInfo &info,
                                        Document current, std::span<const std::string> keys, const std::string &salt,
                                        const PlainElements *plain)
{
    DocumentPast past(database, ring, info, std::move(current), keys, salt, plain);
    if (past.m_sealsAll)
        return past;
    LETO_CHECK(past.m_values.find(database, info));
    // A list element that comes back, as in a rollback, is known in the earlier texts only by its value.
    for (const auto &[name, marked] : past.m_values.namesAt(info.release)) {
        const ItemPtr item = past.m_current.keys().find(name);
        if (!item || !item->isSecret())
            continue;
        LETO_TRY(value, past.openOwn(*item));
        past.m_values.note({name, std::move(value)}, marked);
    }
    return past;
}

/// A value that has only been marked is then one and the same secret in every release.
Value DocumentPast::sealed(std::string_view value, const std::string &marked) const
{
    return Value::decode(m_ring->conceal(SealKind::Stored, value, m_info->id, *m_salt + '/' + marked), true);
}

/// A proposal can hold another namespace's secret, which must not become this one's by being sealed again.
Result<std::string> DocumentPast::openOwn(const Item &item) const
{
    LETO_TRY(content, m_ring->openValue(item.value));
    const bool isOwn = content.owner == m_info->id || content.owner == folded(m_info->address.toString());
    return isOwn ? std::move(content.value) : std::string(SecretPlaceholder);
}

Document DocumentPast::sealedAsWhole(const Document &text) const
{
    const ItemPtr content = text.stored().find(DocumentKey);
    const std::string clear = clearText(text, [this](const Item &item) { return openOwn(item); }).value_or(text.text());
    return {text.kind(), Snapshot(std::array{withValue(*content, sealed(clear, content->key))})};
}

Document DocumentPast::cut(const Document &text, const PastValues::Names &names) const
{
    if (text.isSecret() || !text.stored().find(DocumentKey))
        return text;
    if (m_sealsAll || text.fault())
        return sealedAsWhole(text);
    const auto ofName = [&](const Item &item) -> Result<std::optional<Value>> {
        const auto named = names.find(item.key);
        const std::string *marked = named == names.end() ? m_values.ownerOf(item) : &named->second;
        if (!marked || !isInClear(item) || (named == names.end() && hasInClear(m_current, item)))
            return std::nullopt;
        // Its anchor is no key, so an edit would leave the value where it is written.
        if (const KeyPlace *place = text.placeOf(item.key); place->isBorrowed && place->via.empty())
            return Failure(Error{});
        return sealed(*item.value.plain(), *marked);
    };
    const auto ofCopy = [&](const Item &item) -> Result<std::optional<Value>> {
        const std::string *marked = m_values.ownerOfCopyIn(item.value.plainOrEmpty());
        return marked ? std::optional(sealed(*item.value.plain(), *marked)) : std::nullopt;
    };
    Result<Document> result = replaceValues(text, ofName);
    if (result && m_values.ownerOfCopyIn(result->text()))
        result = replaceValues(*result, ofCopy);
    return result && !m_values.ownerOfCopyIn(result->text()) ? std::move(*result) : sealedAsWhole(text);
}

/// `marked` is set if the key is known to be one of those that are secret now.
ItemPtr DocumentPast::sealedKey(const ItemPtr &item, const std::string *marked) const
{
    if (!item)
        return item;
    marked = marked ? marked : m_values.ownerOf(*item);
    marked = marked ? marked : m_values.ownerOfCopyIn(item->value.plainOrEmpty());
    const bool sealsValue = marked && isInClear(*item);
    const bool dropsComment = !item->comment.empty() && (m_sealsAll || m_values.ownerOfCopyIn(item->comment));
    if (!sealsValue && !dropsComment)
        return item;
    return makeItem({item->key, sealsValue ? sealed(*item->value.plain(), *marked) : item->value,
                     dropsComment ? std::string() : item->comment, item->type, item->path});
}

Result<bool> DocumentPast::seal(ItemChangeSet &set)
{
    const std::vector<Entry> before = set.entries;
    if (const std::optional<WholeText> text = WholeText::of(set)) {
        const PastValues::Names inBase = m_values.findIn(text->base);
        const PastValues::Names inWanted = m_values.findIn(text->wanted);
        const WholeText result{cut(text->base, inBase), cut(text->wanted, inWanted)};
        if (result.base.stored() != text->base.stored() || result.wanted.stored() != text->wanted.stored())
            result.writeTo(set);
    } else if (m_sealsAll ? !set.entries.empty() : dependsOnItsText(set)) {
        // If its texts cannot be rebuilt, nothing tells which of its lines hold a value.
        if (const std::string whole(DocumentKey); !sealParts(set)) {
            for (Entry &entry : set.entries) {
                if (!m_sealsAll && !isHunk(entry))
                    continue;
                entry.base = sealedKey(entry.base, &whole);
                entry.wanted = sealedKey(entry.wanted, &whole);
            }
        }
    }
    sealKeys(set);
    return set.entries != before || pathsOf(set.entries) != pathsOf(before);
}

/// The text that a set of keys and hunks was made against, and the one that it asks for.
Result<std::pair<Document, Document>> DocumentPast::textsOf(const ItemChangeSet &set) const
{
    if (set.is<kind::SendGray>() && m_current.isSecret()) {
        LETO_TRY(clear, openOwn(*m_current.stored().find(DocumentKey)));
        Document base = Document::ofText(m_current.kind(), std::move(clear));
        LETO_TRY(wanted, layOver(base, set.entries));
        return std::pair(std::move(base), std::move(wanted));
    }
    LETO_TRY(position, store::loadRelease(*m_database, *m_info, std::min(set.baseRelease, m_info->release)));
    Document base(m_current.kind(), std::move(position.items));
    LETO_TRY(wanted, edit(base, set.entries));
    return std::pair(std::move(base), std::move(wanted));
}

/// Gives the set the hunks and paths that lie between its texts once those are cut, so that it can still be released.
Result<> DocumentPast::sealParts(ItemChangeSet &set)
{
    LETO_TRY(texts, textsOf(set));
    const auto &[base, wanted] = texts;
    const PastValues::Names inWanted = m_values.findIn(wanted);
    Document cutBase = cut(base, m_values.findIn(base));
    Document cutWanted = cut(wanted, inWanted);
    if (cutBase.text() == base.text() && cutWanted.text() == wanted.text())
        return {};
    Result<DocumentDiff> parts = diffDocuments(cutBase, cutWanted);
    if (!parts || cutBase.isSecret() || cutWanted.isSecret()
        || std::ranges::find(parts->entries, DocumentKey, &Entry::key) != parts->entries.end()) {
        giveWholeText(set, std::move(cutBase), std::move(cutWanted));
        return {};
    }
    takeHunksAndPaths(set.entries, parts->entries);
    return {};
}

void DocumentPast::sealKeys(ItemChangeSet &set)
{
    for (Entry &entry : set.entries) {
        if (entry.key() == DocumentKey || isHunk(entry))
            continue;
        const std::string *marked = m_values.markedNameOf(entry.key(), set.baseRelease);
        marked = marked ? marked : m_values.markedNameOf(entry.renamedFrom, set.baseRelease);
        marked = marked || !entry.base ? marked : m_values.ownerOf(*entry.base);
        if (marked && entry.wanted)
            m_values.note(*entry.wanted, *marked);
        entry.base = sealedKey(entry.base, marked);
        entry.wanted = sealedKey(entry.wanted, marked);
    }
}

Result<std::vector<std::string>> DocumentPast::sealLog() const
{
    const auto stored = [this](ReleaseNumber number, const Snapshot &items) -> Result<std::optional<Snapshot>> {
        const Document result = cut(Document(m_current.kind(), items), m_values.namesAt(number));
        return result.stored() == items ? std::nullopt : std::optional(result.stored());
    };
    const auto keys = [this](std::span<Entry> entries) {
        return store::rewriteEntries(entries, [this](const ItemPtr &item) { return sealedKey(item, nullptr); });
    };
    LETO_TRY(current,
             m_values.includesCurrent() ? stored(m_info->release, m_current.stored()) : std::optional<Snapshot>());
    return store::rewritePast(*m_database, *m_info, {stored, keys, std::move(current)});
}

} // namespace leto::service
