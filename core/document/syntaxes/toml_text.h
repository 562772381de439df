#pragma once

#include "core/document/syntaxes/place.h"

namespace leto::document::syntaxes {

/// How a node of a TOML text is written.
enum class TomlForm : std::uint8_t {
    /// After a key and "=", or in an array. That includes arrays and inline tables.
    Value,
    /// A table that dotted keys make.
    Dotted,
    /// A table below its own [header] or [[header]]. The root counts as one.
    Section,
    /// A table that only the headers of tables within it name.
    Implied,
    /// A list of [[header]] sections.
    Sections,
};

struct TomlPlace {
    TomlForm form = TomlForm::Value;
    /// Of a value with its whole dotted key, or of a header.
    Place place{};
    /// Of a dotted table: what starts the key of each of its values, such as "a.b.".
    Span prefix{};
};

class TomlText final : public ParsedText {
public:
    explicit TomlText(std::string_view text) : text(text) {}
    Result<std::vector<Splice>> splicesFor(std::span<const Node> marked) const override;

    std::string_view text;
    /// By Node::place. The root is the first.
    std::vector<TomlPlace> places;
};

} // namespace leto::document::syntaxes
