#include "core/document/path.h"

#include "core/document/key_names.h"
#include "core/model/address.h"

#include <charconv>

namespace leto::document {
namespace {

bool takeNumber(std::string_view &text, int &number)
{
    constexpr int Most = 100'000'000;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    if (error != std::errc() || text.starts_with('-') || number > Most)
        return false;
    text.remove_prefix(end - text.data());
    return true;
}

bool takeSign(std::string_view &text, char sign)
{
    if (!text.starts_with(sign))
        return false;
    text.remove_prefix(1);
    return true;
}

std::string_view takeUntil(std::string_view &text, std::string_view ends)
{
    const std::string_view taken = text.substr(0, text.find_first_of(ends));
    text.remove_prefix(taken.size());
    return taken;
}

std::optional<Segment> decodeIndex(std::string_view text)
{
    Segment segment;
    if (!takeNumber(text, segment.index) || (takeSign(text, '+') && !takeNumber(text, segment.insertion))
        || !takeSign(text, ':') || !takeNumber(text, segment.listSize) || !takeSign(text, ':'))
        return std::nullopt;
    segment.listDigest = takeUntil(text, ":");
    takeSign(text, ':');
    segment.likeness = takeUntil(text, ":]");
    segment.dropsList = text == ":-]";
    return segment.dropsList || text == "]" ? std::optional(std::move(segment)) : std::nullopt;
}

Segment decodeName(std::string_view text)
{
    Segment segment;
    for (std::size_t i = 0; i < text.size(); ++i) {
        const bool isEscape = text[i] == '~' && i + 1 < text.size();
        segment.name += isEscape && text[++i] == '1' ? '/' : (isEscape ? '~' : text[i]);
    }
    return segment;
}

/// Reads "[0]", "[+0.2]" or "[a.b]" from the start of the text.
std::optional<Segment> takeBracketed(std::string_view &text)
{
    std::string_view rest = text.substr(1);
    Segment segment{.insertion = takeSign(rest, '+') ? 1 : 0};
    if (takeNumber(rest, segment.index)
        && (segment.insertion == 0 || !takeSign(rest, '.') || takeNumber(rest, segment.insertion))
        && takeSign(rest, ']')) {
        text = rest;
        return segment;
    }
    segment = {};
    for (std::size_t i = 1; i < text.size(); ++i) {
        if (text[i] == ']') {
            text.remove_prefix(i + 1);
            return segment;
        }
        i += text[i] == '\\' && i + 1 < text.size() ? 1 : 0;
        segment.name += text[i];
    }
    return std::nullopt;
}

void appendBracketed(std::string &name, std::string_view text)
{
    name += '[';
    for (const char c : text) {
        if (c == ']' || c == '\\')
            name += '\\';
        name += c;
    }
    name += ']';
}

} // namespace

void appendEncoded(std::string &path, const Segment &segment)
{
    path += '/';
    if (segment.isIndex()) {
        path.append("~[").append(std::to_string(segment.index));
        if (segment.insertion != 0)
            path.append("+").append(std::to_string(segment.insertion));
        path.append(":").append(std::to_string(segment.listSize)).append(":").append(segment.listDigest);
        path.append(":").append(segment.likeness).append(segment.dropsList ? ":-]" : "]");
        return;
    }
    for (const char c : segment.name) {
        if (c == '~' || c == '/')
            path += c == '~' ? "~0" : "~1";
        else
            path += c;
    }
}

std::string encodePath(const Path &path)
{
    std::string text;
    for (const Segment &segment : path.segments)
        appendEncoded(text, segment);
    return path.hasCommentBeside ? text.append(BesideMark) : text;
}

std::optional<Path> decodePath(std::string_view text)
{
    if (!text.starts_with('/'))
        return std::nullopt;
    Path path{.hasCommentBeside = text.ends_with(BesideMark)};
    text.remove_suffix(path.hasCommentBeside ? BesideMark.size() : 0);
    while (takeSign(text, '/')) {
        const std::string_view part = takeUntil(text, "/");
        std::optional<Segment> segment = part.starts_with("~[") ? decodeIndex(part.substr(2)) : decodeName(part);
        if (!segment)
            return std::nullopt;
        path.segments.push_back(std::move(*segment));
    }
    return path;
}

std::string portablePath(std::string_view path)
{
    Path steps = decodePath(path).value_or(Path());
    for (Segment &segment : steps.segments)
        segment = {segment.name, segment.index};
    return encodePath(steps);
}

void appendName(std::string &name, const Segment &segment, bool isFirst, Brackets brackets)
{
    if (segment.isIndex()) {
        name.append(segment.insertion != 0 ? "[+" : "[").append(std::to_string(segment.index));
        if (segment.insertion > 1)
            name.append(".").append(std::to_string(segment.insertion));
        name += ']';
    } else if (segment.name.empty()
               || (brackets == Brackets::Yes
                   && (segment.name.find_first_of(".[") != std::string::npos
                       || (isFirst && isReservedName(segment.name))))) {
        appendBracketed(name, segment.name);
    } else {
        // Spring writes a map's key in brackets to keep it whole, and then puts no dot before it.
        name.append(isFirst || segment.name.starts_with('[') ? "" : ".").append(segment.name);
    }
}

std::string nameOfPath(std::span<const Segment> segments, Brackets brackets)
{
    std::string name;
    for (const Segment &segment : segments)
        appendName(name, segment, &segment == segments.data(), brackets);
    return name;
}

bool isReservedName(std::string_view name)
{
    return name == DocumentKey || hunkLineOf(name) || !splitSection(name).section.empty();
}

std::vector<Segment> parseName(std::string_view name)
{
    std::vector<Segment> segments;
    for (std::string_view rest = name; !rest.empty();) {
        const bool isBracketed = rest.starts_with('[');
        std::optional<Segment> segment;
        if (isBracketed)
            segment = takeBracketed(rest);
        else if (segments.empty() || takeSign(rest, '.'))
            segment = Segment{std::string(takeUntil(rest, ".["))};
        if (!segment || (!isBracketed && segment->name.empty()))
            return {{std::string(name)}};
        segments.push_back(std::move(*segment));
    }
    return segments;
}

std::optional<Path> pathOf(const Item &item)
{
    std::optional<Path> path = decodePath(item.path);
    if (!path)
        return std::nullopt;
    const std::string key = withoutIndexes(splitSection(item.key).key);
    for (const Brackets brackets : {Brackets::No, Brackets::Yes}) {
        if (withoutIndexes(nameOfPath(path->segments, brackets)) == key)
            return path;
    }
    return std::nullopt;
}

} // namespace leto::document
