#pragma once

#include "core/model/change/change.h"

#include <functional>

namespace leto {

/// BLAKE2b-128 of the bytes, as 32 hexadecimal digits.
std::string digest(std::string_view bytes);

using ByteSink = std::function<void(std::string_view piece)>;
/// Gives the sink all of its bytes, piece by piece.
using ByteSource = std::function<void(const ByteSink &)>;
/// As digest().
std::string digestOfPieces(const ByteSource &source);

/// BLAKE2b-256, as 64 hexadecimal digits, of what a change does: its store, its targets and its entries. The id, title,
/// author, origin and notes are left out. Stores and plans record it, so the way it is computed never changes.
std::string fingerprint(const Change &change);

/// The first 20 digits in groups of four, for people to compare.
QString shortFingerprint(std::string_view fingerprint);

} // namespace leto
