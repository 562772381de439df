#pragma once

#include <cstddef>

/// What Leto accepts. Anything larger is refused before work is spent on it.
namespace leto::limits {

inline constexpr std::size_t MiB = std::size_t{1024} * 1024;

inline constexpr std::size_t NameCharacters = 128;
inline constexpr std::size_t KeyCharacters = 1024;
inline constexpr std::size_t TitleCharacters = 1024;
/// Of a description, or a comment on a proposal.
inline constexpr std::size_t RemarkCharacters = 10'000;
inline constexpr std::size_t ValueBytes = MiB;
inline constexpr std::size_t CommentBytes = MiB;
inline constexpr std::size_t Items = 1'000'000;
inline constexpr std::size_t NamespaceBytes = 512 * MiB;
inline constexpr std::size_t FileBytes = 256 * MiB;
inline constexpr std::size_t ChangeBytes = 256 * MiB;
/// Of one key, which differ only by letter case.
inline constexpr std::size_t Spellings = 1000;
inline constexpr std::size_t Nesting = 100;
/// The values of a text, with its lists and maps.
inline constexpr std::size_t Nodes = 4 * Items;
inline constexpr std::size_t Sections = 10'000;

} // namespace leto::limits
