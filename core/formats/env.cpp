#include "core/formats/env.h"

#include "core/text/comment_lines.h"

namespace leto {
namespace {

bool isWordCharacter(char c)
{
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_';
}

Result<> appendVariableName(std::string &out, std::string_view key)
{
    if (key.empty() || (key.front() >= '0' && key.front() <= '9') || !std::ranges::all_of(key, isWordCharacter))
        return fail(ErrorKind::Invalid,
                    QObject::tr("The key %1 cannot be a shell variable, whose name has only ASCII letters, digits and "
                                "\"_\" and does not start with a digit"),
                    inQuotes(key));
    out += key;
    out += '=';
    return {};
}

bool fitsDoubleQuotes(std::string_view value)
{
    const auto differs = [](char c, char next) {
        return c == '\\' && (next == '\\' || next == '\n' || next == 'n' || next == 'r');
    };
    return value.find_first_of("\"$`\r") == std::string_view::npos && !value.ends_with('\\')
        && std::ranges::adjacent_find(value, differs) == value.end();
}

bool appendEnvValue(std::string &out, std::string_view value)
{
    const auto isBare = [](char c) {
        return isWordCharacter(c) || std::string_view("./:,@%+-").find(c) != std::string_view::npos;
    };
    if (std::ranges::all_of(value, isBare)) {
        out += value;
    } else if (value.find('\'') == std::string_view::npos && value.find('\r') == std::string_view::npos) {
        out.append("'").append(value).append("'");
        if (value.ends_with('\\'))
            out.append(" # ").append(BackslashGuard);
    } else if (fitsDoubleQuotes(value)) {
        out.append("\"").append(value).append("\"");
    } else {
        return false;
    }
    return true;
}

} // namespace

Result<std::string> writeEnv(std::span<const ItemPtr> items)
{
    std::string out;
    for (const ItemPtr &item : items) {
        appendCommentLines(out, item->comment);
        LETO_CHECK(appendVariableName(out, item->key));
        if (!appendEnvValue(out, item->value.exported()))
            return fail(ErrorKind::Invalid,
                        QObject::tr("The value of %1 cannot be quoted so that dotenv and a shell read it alike. The "
                                    "format \"shell\" holds any value"),
                        inQuotes(item->key));
        out += '\n';
    }
    return out;
}

Result<std::string> writeShell(std::span<const ItemPtr> items)
{
    std::string out;
    for (const ItemPtr &item : items) {
        appendCommentLines(out, item->comment);
        out += "export ";
        LETO_CHECK(appendVariableName(out, item->key));
        out += '\'';
        for (const char c : item->value.exported()) {
            if (c == '\'')
                out += R"('\')";
            out += c;
        }
        out += "'\n";
    }
    return out;
}

} // namespace leto
