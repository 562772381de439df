#include "core/text/json_reader.h"

#include "core/model/limits.h"
#include "core/text/characters.h"
#include "core/text/faults.h"

#include <boost/json/basic_parser_impl.hpp>

namespace leto {
namespace {

// NOLINTBEGIN(readability-identifier-naming): Boost.JSON fixes these names.
struct JsonRelay {
    using Text = boost::json::string_view;
    using Code = boost::json::error_code;
    static constexpr std::size_t max_object_size = -1, max_array_size = -1, max_key_size = -1, max_string_size = -1;

    JsonRelay(std::string_view input, JsonHandler &handler) : input(input), handler(handler) {}

    static bool on_document_begin(Code &) { return true; }
    static bool on_document_end(Code &) { return true; }
    static bool on_comment_part(Text, Code &) { return true; }
    static bool on_comment(Text, Code &) { return true; }
    bool on_object_begin(Code &code) { return pass(JsonToken::BeginObject, {}, code); }
    bool on_array_begin(Code &code) { return pass(JsonToken::BeginArray, {}, code); }
    bool on_object_end(std::size_t, Code &code) { return pass(JsonToken::End, {}, code); }
    bool on_array_end(std::size_t, Code &code) { return pass(JsonToken::End, {}, code); }
    bool on_key_part(Text text, std::size_t, Code &) { return keep(text); }
    bool on_string_part(Text text, std::size_t, Code &) { return keep(text); }
    bool on_number_part(Text text, Code &) { return keep(text); }
    bool on_key(Text text, std::size_t, Code &code) { return pass(JsonToken::Key, text, code); }
    bool on_string(Text text, std::size_t, Code &code) { return pass(JsonToken::String, text, code); }
    bool on_int64(std::int64_t, Text text, Code &code) { return pass(JsonToken::Number, text, code); }
    bool on_uint64(std::uint64_t, Text text, Code &code) { return pass(JsonToken::Number, text, code); }
    bool on_double(double, Text text, Code &code) { return pass(JsonToken::Number, text, code); }
    bool on_bool(bool flag, Code &code) { return pass(JsonToken::Boolean, flag ? "true" : "false", code); }
    bool on_null(Code &code) { return pass(JsonToken::Null, {}, code); }

    /// Boost.JSON tells no positions, but text with no escape is a view into the input.
    void locate(std::string_view text)
    {
        if (std::less_equal()(input.data(), text.data()) && std::less()(text.data(), input.data() + input.size()))
            handler.offset = text.data() - input.data();
    }

    bool keep(std::string_view text)
    {
        locate(text);
        parts += text;
        return true;
    }

    bool pass(JsonToken token, std::string_view text, Code &code)
    {
        locate(text);
        if (!parts.empty())
            text = parts += text;
        const Result<> handled = handler.handle(token, text);
        parts.clear();
        if (!handled) {
            refusal = handled.error().message;
            code = boost::json::error::exception;
        }
        return handled.has_value();
    }

    std::string_view input;
    JsonHandler &handler;
    std::string parts;
    QString refusal;
};
// NOLINTEND(readability-identifier-naming)

QString describeJsonError(const boost::json::error_code &code, std::string_view rest)
{
    using boost::json::error;
    if (code == error::too_deep)
        return tooDeepMessage();
    if (code == error::illegal_leading_surrogate || code == error::illegal_trailing_surrogate)
        return QObject::tr("An escape gives half of a surrogate pair");
    if (code == error::incomplete || rest.empty())
        return QObject::tr("The JSON ends too early");
    const std::string_view line = rest.substr(0, std::max<std::size_t>(rest.find_first_of("\r\n"), 1));
    return fill(code ? QObject::tr("The JSON is not valid at %1") : QObject::tr("%1 follows the end of the JSON"),
                inQuotes(line));
}

/// The text with spaces for its comments, up to one that is not closed. Nothing if it has none. Boost.JSON 1.81 would
/// read past a lone carriage return and past "**/", and so drop the keys that follow.
std::optional<std::string> withBlankComments(std::string_view text)
{
    std::optional<std::string> blanked;
    for (std::size_t at = 0; at + 1 < text.size(); ++at) {
        if (text[at] == '"') {
            at = closingQuoteOf(text, at);
        } else if (text[at] == '/' && (text[at + 1] == '/' || text[at + 1] == '*')) {
            if (!blanked)
                blanked.emplace(text);
            const bool isBlock = text[at + 1] == '*';
            const std::size_t close = isBlock ? text.find("*/", at + 2) : text.find_first_of("\r\n", at);
            if (isBlock && close == std::string_view::npos)
                return blanked->substr(0, at);
            const std::size_t size = (isBlock ? close + 2 : std::min(close, text.size())) - at;
            blanked->replace(at, size, size, ' ');
            at += size - 1;
        }
    }
    return blanked;
}

} // namespace

std::size_t closingQuoteOf(std::string_view text, std::size_t begin)
{
    for (std::size_t at = begin; (at = text.find('"', at + 1)) != std::string_view::npos;) {
        const std::size_t backslashes = at - 1 - text.find_last_not_of('\\', at - 1);
        if (backslashes % 2 == 0)
            return at;
    }
    return text.size();
}

std::optional<SyntaxFault> readJson(std::string_view text, JsonDialect dialect, JsonHandler &handler)
{
    boost::json::parse_options options;
    options.max_depth = limits::Nesting;
    options.allow_trailing_commas = dialect == JsonDialect::Settings;
    options.allow_invalid_utf8 = true;
    const std::optional<std::string> blanked =
        dialect == JsonDialect::Settings ? withBlankComments(text) : std::nullopt;
    const std::string_view input = blanked ? *blanked : text;
    boost::json::basic_parser<JsonRelay> parser(options, input, handler);
    boost::json::error_code code;
    const std::size_t used = parser.write_some(false, input.data(), input.size(), code);
    if (!code && used == text.size())
        return std::nullopt;
    const auto [line, column] = positionOf(text, used);
    const QString &refusal = parser.handler().refusal;
    return SyntaxFault{line, column, refusal.isEmpty() ? describeJsonError(code, text.substr(used)) : refusal};
}

} // namespace leto
