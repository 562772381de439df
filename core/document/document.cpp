#include "core/document/document.h"

#include "core/document/key_names.h"
#include "core/document/outline.h"
#include "core/document/outline_cache.h"

namespace leto {
namespace {

using document::Outline;

/// The outline's items, with each placeholder that has a sealed item giving way to that.
Snapshot withSealedValues(const Outline &outline, const Snapshot &stored)
{
    Snapshot keys = outline.items();
    const auto putSealed = [&](const Outline::Key &key) {
        const ItemPtr sealed = stored.find(outline.keys()[key.owner].item->key);
        if (sealed && sealed->isSecret() && *key.item->value.plain() == SecretPlaceholder)
            keys.put({makeItem({key.item->key, sealed->value, key.item->comment, sealed->type, key.item->path}), {}});
    };
    if (stored.size() > 1 && outline.hasAliases()) {
        std::ranges::for_each(outline.keys(), putSealed);
        return keys;
    }
    for (const Row &row : stored) {
        if (const Outline::Key *key = outline.find(row.item->key))
            putSealed(*key);
    }
    return keys;
}

Result<std::size_t> requireSection(const Document &document, std::string_view label)
{
    if (const auto index = document.hasKeys() ? document.outline()->findSection(label) : std::nullopt)
        return *index;
    return fail(ErrorKind::NotFound, QObject::tr("There is no section %1. The sections are %2"), inQuotes(label),
                fewKeys(document.sections(), 10));
}

} // namespace

Document::Document(DocumentKind kind, Snapshot stored) : m_kind(kind), m_stored(std::move(stored)), m_keys(m_stored)
{
    const ItemPtr text = m_stored.find(DocumentKey);
    if (kind == DocumentKind::Text || (text && text->isSecret()))
        return;
    m_outline = document::cachedOutline(kind, text ? text : makeItem({std::string(DocumentKey), {}}));
    if (m_outline->hasKeys())
        m_keys = withSealedValues(*m_outline, m_stored);
}

Document Document::ofText(DocumentKind kind, std::string text)
{
    return {kind, Snapshot(std::array{makeItem({std::string(DocumentKey), std::move(text)})})};
}

const std::string &Document::text() const
{
    static const std::string none;
    const ItemPtr item = m_stored.find(DocumentKey);
    return item ? item->value.plainOrEmpty() : none;
}

bool Document::isSecret() const
{
    const ItemPtr item = m_stored.find(DocumentKey);
    return item && item->isSecret();
}

bool Document::hasKeys() const
{
    return m_outline && m_outline->hasKeys();
}

const Outline *Document::outline() const
{
    return hasKeys() ? m_outline.get() : nullptr;
}

const std::optional<SyntaxFault> &Document::fault() const
{
    static const std::optional<SyntaxFault> none;
    return m_outline ? m_outline->fault() : none;
}

std::optional<SyntaxFault> Document::strictFault() const
{
    return hasKeys() ? m_outline->parsed().strictFault : std::nullopt;
}

const KeyPlace *Document::placeOf(std::string_view key) const
{
    const Outline::Key *found = hasKeys() ? m_outline->find(key) : nullptr;
    return found ? &found->place : nullptr;
}

std::string Document::keyAtLine(int line) const
{
    if (!hasKeys() || m_outline->keys().empty())
        return {};
    const Outline::Key *above = nullptr;
    const Outline::Key *below = nullptr;
    for (const Outline::Key &key : m_outline->keys()) {
        if (key.place.line >= line && (!below || key.place.line < below->place.line))
            below = &key;
        if (key.place.line < line && (!above || key.place.line >= above->place.line))
            above = &key;
    }
    if (!above || !below)
        return (above ? above : below)->item->key;
    const document::Span span = above->place.span;
    const std::string_view value = std::string_view(text()).substr(span.begin, span.end - span.begin);
    const bool isInValue = below->place.line != line && above->place.line + std::ranges::count(value, '\n') >= line;
    return (isInValue ? above : below)->item->key;
}

std::vector<std::string> Document::sections() const
{
    std::vector<std::string> labels;
    if (hasKeys())
        std::ranges::transform(m_outline->sections(), std::back_inserter(labels), &Outline::Section::label);
    return labels;
}

Result<std::string> Document::keyIn(std::string_view section, std::string_view key) const
{
    LETO_TRY(index, requireSection(*this, section));
    const Outline::Key *plain = m_outline->find(key);
    if (m_outline->sections().size() == 1 || (plain && plain->place.section == index))
        return std::string(key);
    return '[' + m_outline->sections()[index].label + "] " + std::string(key);
}

Result<Snapshot> Document::keysIn(std::string_view section) const
{
    LETO_TRY(index, requireSection(*this, section));
    Snapshot items;
    for (const Outline::Key &key : m_outline->keys()) {
        if (key.place.section != index)
            continue;
        Item item = *m_keys.find(key.item->key);
        item.key = splitSection(key.item->key).key;
        items.put({makeItem(std::move(item)), nullptr});
    }
    return items;
}

Snapshot keysOf(std::optional<DocumentKind> kind, const Snapshot &stored)
{
    return kind ? Document(*kind, stored).keys() : stored;
}

Snapshot keysOf(const NamespaceState &state)
{
    Snapshot keys = keysOf(state.info.documentKind(), state.items);
    if (!state.keyStamps)
        return keys;
    const KeyStamps &stamps = *state.keyStamps;
    const auto others = stamps.find(DocumentKey);
    for (const Row &row : Snapshot(keys)) {
        const auto own = stamps.find(row.item->key);
        if (const auto stamp = own == stamps.end() ? others : own; stamp != stamps.end())
            keys.put({row.item, stamp->second});
    }
    return keys;
}

} // namespace leto
