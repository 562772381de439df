#include "core/formats/table/table_layout.h"

#include "core/text/characters.h"

#include <map>

namespace leto {
namespace {

constexpr int RowsToInspect = 50;

bool hasColumn(const TableRow &row, Column column)
{
    return std::ranges::any_of(row.cells, [column](const TableCell &cell) { return columnNamed(cell.text) == column; });
}

std::optional<TableLayout> findHeader(std::string_view text, TableDialect dialect)
{
    for (const bool isPadded : {false, true}) {
        RowReader reader(text, {dialect.separator, true, isPadded});
        TableRow row;
        for (int i = 0; i < RowsToInspect && !reader.atEnd() && reader.read(row); ++i) {
            if (!hasColumn(row, Column::Key) || !hasColumn(row, Column::Value))
                continue;
            // "key, value" is a way of writing; one stray space is not.
            dialect.isPadded = isPadded
                || std::all_of(row.cells.begin() + 1, row.cells.end(),
                               [](const TableCell &cell) { return !cell.wasQuoted && cell.text.starts_with(' '); });
            return TableLayout{dialect, row.line};
        }
    }
    return std::nullopt;
}

/// Values often hold commas and semicolons and keys seldom do, so the separator is what ends the first cell.
char separatorAfterKeys(std::string_view text, std::string_view candidates)
{
    if (candidates.front() == '\t' && text.find('\t') != std::string_view::npos)
        return '\t';
    std::map<char, int> votes;
    for (int i = 0; i < RowsToInspect && !text.empty();) {
        bool isQuoted = false;
        bool hasVoted = false;
        const auto end = std::ranges::find_if(text, [&](char c) {
            isQuoted ^= c == '"';
            if (!isQuoted && !hasVoted && candidates.find(c) != std::string_view::npos) {
                ++votes[c];
                hasVoted = true;
            }
            return !isQuoted && (c == '\n' || c == '\r');
        });
        i += hasVoted;
        text = trimmedStart({end, text.end()}, "\r\n");
    }
    return std::ranges::max(candidates, {}, [&](char c) { return votes[c]; });
}

} // namespace

std::optional<Column> columnNamed(std::string_view name)
{
    using enum Column;
    static const std::map<std::string, Column, std::less<>> columns{
        {"key", Key},      {"keys", Key},        {"name", Key},         {"property", Key},
        {"setting", Key},  {"parameter", Key},   {"variable", Key},     {"键", Key},
        {"配置项", Key},   {"value", Value},     {"values", Value},     {"值", Value},
        {"配置值", Value}, {"comment", Comment}, {"comments", Comment}, {"description", Comment},
        {"note", Comment}, {"notes", Comment},   {"remark", Comment},   {"备注", Comment},
        {"注释", Comment}, {"说明", Comment},    {"type", Type},        {"类型", Type},
    };
    const auto found = columns.find(folded(trimmed(name, " \t\r\n")));
    return found == columns.end() ? std::nullopt : std::optional(found->second);
}

std::optional<char> declaredSeparator(std::string_view text)
{
    const std::string_view line = takeLine(text);
    if (line.size() == 5 && sameName(line.substr(0, 4), "sep=") && line.find_first_of(",;\t|") == 4)
        return line.back();
    return std::nullopt;
}

TableLayout findLayout(std::string_view text, TableDialect dialect, std::string_view otherSeparators)
{
    const std::string candidates = dialect.separator + std::string(otherSeparators);
    // A header in another separator counts only above rows in that separator, not inside one value.
    const char voted = separatorAfterKeys(text, candidates);
    for (const char separator : {dialect.separator, voted}) {
        dialect.separator = separator;
        if (const auto layout = findHeader(text, dialect))
            return *layout;
    }
    return {dialect, 0};
}

} // namespace leto
