#pragma once

#include "core/model/items/item.h"

#include <vector>

/// The steps from a section's root to a key. Item::path holds them, much as a JSON pointer, if the key's name is not
/// enough:
///
///     /annotations/helm.sh~1hook       "~1" is a slash and "~0" a tilde.
///     /hosts/~[1:3:5c1e:v9f]           Element 1 of a list of 3 with that digest, and its likeness (see lists.h).
///     /hosts/~[1+2:3:5c1e:v9f]         The second new element before that one.
///     /hosts/~[1:3:5c1e:v9f:-]         The list goes too, if this delete empties it.
///     /pool~#                          The last line of the comment stands beside the value.
namespace leto::document {

struct Segment {
    /// In a map.
    std::string name{};
    /// In a list; otherwise -1.
    int index = -1;
    /// From 1, for a new element that goes before the one at `index`.
    int insertion = 0;
    /// The list as the author saw it. Without a digest, the index is taken as it is.
    int listSize = 0;
    std::string listDigest{};
    std::string likeness{};
    bool dropsList = false;

    bool isIndex() const { return index >= 0; }
};

struct Path {
    std::vector<Segment> segments{};
    bool hasCommentBeside = false;
};

inline constexpr std::string_view BesideMark = "~#";

void appendEncoded(std::string &path, const Segment &segment);
std::string encodePath(const Path &path);
/// Nothing if the text is empty or no path.
std::optional<Path> decodePath(std::string_view text);

/// Without what it tells of the lists of its own document, for an item that goes into another by its indexes.
std::string portablePath(std::string_view path);

/// With Brackets::Yes, a name that could be read as several steps is put in brackets.
enum class Brackets { No, Yes };
void appendName(std::string &name, const Segment &segment, bool isFirst, Brackets brackets = Brackets::No);
std::string nameOfPath(std::span<const Segment> segments, Brackets brackets = Brackets::No);
/// Whether a name would be taken for the whole text, a hunk or a key of a section.
bool isReservedName(std::string_view name);

/// The steps that a key's name spells, splitting at every dot.
std::vector<Segment> parseName(std::string_view name);

/// The item's path, unless it has none or that is another key's. Its indexes need not be those of the name.
std::optional<Path> pathOf(const Item &item);

} // namespace leto::document
