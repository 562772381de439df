#pragma once

#include "core/text/faults.h"

namespace leto {

enum class JsonToken { BeginObject, BeginArray, End, Key, String, Number, Boolean, Null };

class JsonHandler {
public:
    virtual ~JsonHandler() = default;
    /// `text` is a string's content, or a number or boolean as it was written. An error stops the reading.
    /// As it stands it accepts everything, which checks the syntax alone.
    virtual Result<> handle(JsonToken /*token*/, std::string_view /*text*/) { return {}; }

    /// Where in the input the latest key, string or number is, or one shortly before it.
    std::size_t offset = 0;
};

enum class JsonDialect {
    Strict,
    /// Comments and trailing commas, as .NET reads its settings.
    Settings,
};

/// The place of the quotation mark that ends the string which begins at `begin`, or else the text's size.
std::size_t closingQuoteOf(std::string_view text, std::size_t begin);

/// Passes the tokens of one JSON value to the handler, building nothing. Checking the encoding is left to the caller.
std::optional<SyntaxFault> readJson(std::string_view text, JsonDialect dialect, JsonHandler &handler);

} // namespace leto
