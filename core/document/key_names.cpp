#include "core/document/key_names.h"

#include <algorithm>

namespace leto {
namespace {

/// Where the next "[0]" or "[+0.2]" starts, and its length.
std::pair<std::size_t, std::size_t> findIndex(std::string_view key, std::size_t from)
{
    for (std::size_t open = key.find('[', from); open != std::string_view::npos; open = key.find('[', open + 1)) {
        const bool isInsertion = key.substr(open + 1).starts_with('+');
        const std::size_t digits = open + (isInsertion ? 2 : 1);
        const std::size_t close = key.find_first_not_of(isInsertion ? "0123456789." : "0123456789", digits);
        if (close != std::string_view::npos && close > digits && key[close] == ']')
            return {open, close + 1 - open};
    }
    return {std::string_view::npos, 0};
}

std::size_t sectionLength(std::string_view name)
{
    return name.size() - splitSection(name).key.size();
}

} // namespace

SectionedKey splitSection(std::string_view name)
{
    const std::size_t close = name.starts_with('[') ? name.find_first_of("[]\\", 1) : std::string_view::npos;
    if (close == std::string_view::npos || close == 1 || !name.substr(close).starts_with("] "))
        return {{}, name};
    return {name.substr(1, close - 1), name.substr(close + 2)};
}

std::string_view outerListOf(std::string_view key)
{
    const std::size_t open = findIndex(key, sectionLength(key)).first;
    if (open == std::string_view::npos)
        return {};
    // A list at the root has no name, so its bracket stands for it.
    return key.substr(0, std::max<std::size_t>(open, 1));
}

std::string_view layerUnitOf(std::string_view key)
{
    const std::string_view list = outerListOf(key);
    return list.empty() ? key : list;
}

std::string withoutIndexes(std::string_view key)
{
    std::size_t done = sectionLength(key);
    std::string result(key.substr(0, done));
    for (auto index = findIndex(key, done); index.second != 0; index = findIndex(key, done)) {
        result.append(key.substr(done, index.first - done)).append("[]");
        done = index.first + index.second;
    }
    return result.append(key.substr(done));
}

} // namespace leto
