#include "app/desktop/document/key_index.h"

#include "core/document/difference.h"

namespace leto {
namespace {

/// Turns rising offsets of UTF-8 into lines and columns of UTF-16.
class PlaceCounter {
public:
    explicit PlaceCounter(std::string_view text) : m_text(text) {}

    TextPlace placeOf(std::size_t offset)
    {
        for (; m_offset < std::min(offset, m_text.size()); ++m_offset) {
            const auto byte = static_cast<unsigned char>(m_text[m_offset]);
            if (byte == '\n')
                m_place = {m_place.line + 1, 1};
            else if ((byte & 0xC0) != 0x80)
                m_place.column += byte >= 0xF0 ? 2 : 1;
        }
        return m_place;
    }

private:
    std::string_view m_text;
    std::size_t m_offset = 0;
    TextPlace m_place;
};

} // namespace

KeyIndex::KeyIndex(const Document &released, const Document &edited)
{
    if (!edited.hasKeys())
        return;
    const bool isAligned = released.hasKeys() && released.text() != edited.text();
    const std::vector<ItemPtr> keys = edited.keys().items();
    const std::vector<ItemPtr> rows = isAligned ? alignedKeys(released, edited).items() : keys;
    std::vector<std::pair<document::Span, std::size_t>> written;
    for (std::size_t i = 0; i < keys.size(); ++i) {
        const KeyPlace &place = *edited.placeOf(keys[i]->key);
        // One that is borrowed comes after what is written on the line of its alias.
        const TextPlace alias{place.line, std::numeric_limits<int>::max()};
        m_keys.push_back({keys[i]->key, (rows.size() == keys.size() ? rows : keys)[i]->key, place.line, alias, alias});
        if (!place.isBorrowed)
            written.emplace_back(place.span, i);
    }
    std::ranges::sort(written, {}, [](const auto &each) { return each.first.begin; });
    PlaceCounter counter(edited.text());
    for (const auto &[span, index] : written) {
        m_keys[index].valueBegin = counter.placeOf(span.begin);
        m_keys[index].valueEnd = counter.placeOf(span.end);
    }
    std::ranges::stable_sort(m_keys, {}, &Key::valueEnd);
}

const KeyIndex::Key *KeyIndex::at(TextPlace place) const
{
    if (m_keys.empty())
        return nullptr;
    auto found = std::ranges::lower_bound(m_keys, place, {}, &Key::valueEnd);
    // What follows a value on its line, such as a comment, is still that key's.
    if (found == m_keys.end()
        || (found != m_keys.begin() && found->line > place.line && std::prev(found)->valueEnd.line == place.line))
        --found;
    return &*found;
}

const KeyIndex::Key *KeyIndex::ofRow(std::string_view row) const
{
    const auto found = std::ranges::find(m_keys, row, &Key::row);
    return found == m_keys.end() ? nullptr : &*found;
}

} // namespace leto
