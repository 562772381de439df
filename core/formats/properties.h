#pragma once

#include "core/formats/keyed_text.h"

namespace leto {

/// A source, or the line at which reading stopped and why.
using Parsed = tl::expected<Source, Notice>;

/// Reads UTF-8 as java.util.Properties does. The comment lines directly above a key are its comment; a key with none
/// has its comment unset. Of equal keys the last value takes the place of the first, with a notice. Unlike readItems(),
/// it does not validate the items, so it also reads a draft.
Parsed readProperties(std::string_view text);

/// readProperties() gives back exactly these keys, values and comments. Characters that a text editor would alter or
/// hide (CR, U+00A0, U+2028, U+FEFF...) are written as escapes.
std::string writeProperties(std::span<const ItemPtr> items);

} // namespace leto
