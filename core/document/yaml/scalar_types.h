#pragma once

#include "core/document/yaml/layout.h"

/// What a scalar means.
namespace leto::document::yaml {

/// Of a scalar without quotes or tag. It is a String, Number or Boolean only if YAML 1.1 and 1.2 agree. Json is a null.
ValueType typeOfPlain(std::string_view text);
ValueType typeOfScalar(std::string_view text, bool isPlain, Tag tag);

/// From a tag's full name, which is empty if there is none.
Tag tagNamed(std::string_view name);
/// Whether the tag can stay before a new value without changing what that means.
bool tagHolds(Tag tag, ValueType type, std::string_view value);

/// Maven's `@name@`.
bool startsWithPlaceholder(std::string_view text);

} // namespace leto::document::yaml
