#pragma once

#include "core/model/items/rare_text.h"
#include "core/model/items/value.h"
#include "core/model/names.h"

#include <array>
#include <cstdint>
#include <memory>
#include <span>
#include <string>

namespace leto {

/// In a document, Json is one of null, [] and {}. Raw is for documents alone: a value without quotes whose type its
/// reader decides, such as `no`, `0x1F` or a date.
enum class ValueType : std::uint8_t { String, Number, Boolean, Json, Raw };

template<>
struct EnumNames<ValueType> {
    static constexpr std::array<std::string_view, 5> values{"string", "number", "boolean", "json", "raw"};
};

/// The names of the types that a table's items can have.
inline constexpr auto TableTypeNames = std::span(EnumNames<ValueType>::values).first<4>();

/// All text is exact UTF-8: never trimmed, retyped or normalised.
struct Item {
    std::string key;
    Value value;
    std::string comment{};
    ValueType type = ValueType::String;
    /// For a key of a document, what its name does not tell of its place: see core/document/path.h. It travels with the
    /// item, and is no part of what makes two items equal.
    RareText path{};

    bool isSecret() const { return value.isSecret(); }
    std::size_t byteSize() const { return key.size() + value.encoded().size() + comment.size(); }
    bool operator==(const Item &other) const
    {
        return key == other.key && comment == other.comment && type == other.type && value.isSameAs(other.value);
    }
};

inline bool sameValue(const Item &a, const Item &b)
{
    return a.value.isSameAs(b.value);
}

/// Items are immutable and shared by releases, drafts and changes. Null means that the key is absent.
using ItemPtr = std::shared_ptr<const Item>;

inline ItemPtr makeItem(Item item)
{
    return std::make_shared<const Item>(std::move(item));
}

inline ItemPtr withValue(const Item &item, Value value)
{
    return makeItem({item.key, std::move(value), item.comment, item.type, item.path});
}

/// Null stays null.
inline ItemPtr withKey(const ItemPtr &item, const std::string &key)
{
    return !item || item->key == key ? item : makeItem({key, item->value, item->comment, item->type, item->path});
}

/// The item as it is, if either is null.
inline ItemPtr withPathOf(const ItemPtr &item, const ItemPtr &placed)
{
    return item && placed ? makeItem({item->key, item->value, item->comment, item->type, placed->path}) : item;
}

/// Equal in content, or both absent.
inline bool sameItem(const ItemPtr &a, const ItemPtr &b)
{
    return a == b || (a && b && *a == *b);
}

/// An item as a file, a paste or a command gives it. A field that the source does not express stays as it is.
struct SourceItem {
    std::string key;
    std::string value;
    std::optional<std::string> comment{};
    std::optional<ValueType> type{};
    /// Where the source has it, from 1; 0 if it has no lines.
    int line = 0;
    /// If set, the value to use in place of the text: a secret.
    std::shared_ptr<const Value> sealed{};
    /// See Item::path.
    RareText path{};
    /// What the source's syntax makes of the value. It is the type of a new key, and of one whose own no longer fits.
    std::optional<ValueType> writtenType{};
};

} // namespace leto
