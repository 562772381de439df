#include "core/model/change/hunk_key.h"

#include <charconv>

namespace leto {
namespace {

constexpr std::string_view HunkPrefix = "content@";

} // namespace

std::optional<int> hunkLineOf(std::string_view key)
{
    if (!key.starts_with(HunkPrefix))
        return std::nullopt;
    int line = 0;
    const auto [end, error] = std::from_chars(key.data() + HunkPrefix.size(), key.data() + key.size(), line);
    return error == std::errc() && end == key.data() + key.size() && line > 0 ? std::optional(line) : std::nullopt;
}

std::string hunkKeyOfPath(std::string_view path)
{
    return std::string(DocumentKey).append(path.substr(0, path.find(':')));
}

std::string hunkKey(int line)
{
    return std::string(HunkPrefix) + std::to_string(line);
}

bool isHunk(const Entry &entry)
{
    return hunkLineOf(entry.key()).has_value();
}

} // namespace leto
