#pragma once

#include "core/document/yaml/patch.h"

namespace leto::document::yaml {

/// Writes another value at a place, in the old one's style where that can hold it. The key, the comments and a tag that
/// still fits stay. `anchor` is the one that it is to have, with its "&", or empty. A new `beside` replaces that
/// comment.
void replaceValue(Patch &patch, const Place &place, NewNode value, std::string_view anchor,
                  std::optional<std::string_view> beside = std::nullopt);

} // namespace leto::document::yaml
