#pragma once

#include "core/model/text.h"

#include <vector>

namespace leto {

/// Pretty puts each member or element on a line of its own; Inline keeps them on one line, with spaces.
enum class JsonStyle { Pretty, Inline, Compact };

/// Appends UTF-8 as a JSON string. Control, zero-width and direction characters are escaped, so it is safe to print.
void appendJsonString(std::string &out, std::string_view text);

/// Writes JSON in the order of the calls: `json.beginObject().member("release", 4).endObject().take()`.
class JsonWriter {
public:
    explicit JsonWriter(JsonStyle style = JsonStyle::Pretty) : m_style(style) {}

    /// A container is never written more loosely than the one around it.
    JsonWriter &beginObject(JsonStyle style = JsonStyle::Pretty) { return begin('{', style); }
    JsonWriter &endObject() { return end('}'); }
    JsonWriter &beginArray(JsonStyle style = JsonStyle::Pretty) { return begin('[', style); }
    JsonWriter &endArray() { return end(']'); }

    JsonWriter &key(std::string_view name);
    JsonWriter &value(std::string_view text);
    JsonWriter &value(const char *text) { return value(std::string_view(text)); }
    JsonWriter &value(const QString &text) { return value(toUtf8(text)); }
    JsonWriter &value(bool flag) { return raw(flag ? "true" : "false"); }
    JsonWriter &value(std::integral auto number) { return raw(std::to_string(number)); }
    JsonWriter &null() { return raw("null"); }
    /// A value that is JSON already.
    JsonWriter &raw(std::string_view json);

    JsonWriter &member(std::string_view name, const auto &content) { return key(name).value(content); }

    /// The text, ending in a line feed unless the style is Compact.
    std::string take();

private:
    JsonWriter &begin(char bracket, JsonStyle style);
    JsonWriter &end(char bracket);
    void separate();
    void breakLine();

    std::string m_text;
    JsonStyle m_style;
    /// The style around each open container.
    std::vector<JsonStyle> m_outer;
    bool m_isFirst = true;
    bool m_followsKey = false;
};

} // namespace leto
