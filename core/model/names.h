#pragma once

#include "core/model/text.h"

#include <algorithm>

namespace leto {

/// Specialised for each enum that is written as a word: `values` lists the words in the enum's order.
template<typename Enum>
struct EnumNames;

template<typename Enum>
constexpr std::string_view nameOf(Enum value)
{
    return EnumNames<Enum>::values.at(static_cast<std::size_t>(value));
}

/// Ignores letter case.
template<typename Enum>
std::optional<Enum> fromName(std::string_view name)
{
    const auto &names = EnumNames<Enum>::values;
    const auto found = std::ranges::find_if(names, [name](std::string_view known) { return sameName(known, name); });
    return found == names.end() ? std::nullopt : std::optional(static_cast<Enum>(found - names.begin()));
}

} // namespace leto
