#include "core/client/nacos/releases.h"

#include <ranges>

namespace leto::nacos {
namespace {

constexpr ReleaseNumber BeforeHistory = 1;
constexpr std::string_view EmptyComment = "#\n";

Release releaseOfRow(const HistoryRow &row)
{
    return {.number = BeforeHistory + row.id, .author = row.author, .time = row.time};
}

} // namespace

Release currentRelease(std::span<const HistoryRow> rows)
{
    const auto last =
        std::ranges::find_if(rows, [](const HistoryRow &row) { return row.kind != HistoryRow::Kind::Deletion; });
    return last == rows.end() ? Release{BeforeHistory} : releaseOfRow(*last);
}

Result<foreign::TextHistory> readHistory(Server &server, const ConfigKey &key, NamespaceInfo info)
{
    LETO_TRY(configs, server.read({&key, 1}));
    LETO_TRY(rows, server.wholeHistory(key));
    if (!configs[0])
        return fail(ErrorKind::NotFound, QObject::tr("%1 has been deleted"), info.address.toString());
    // For each release, the row that holds its content, or 0 for the current one.
    std::vector<Release> releases;
    std::vector<std::int64_t> holders;
    if (rows.empty() || rows.back().kind != HistoryRow::Kind::Creation) {
        releases.push_back({.number = BeforeHistory, .time = rows.empty() ? configs[0]->modified : rows.back().time});
        holders.push_back(0);
    }
    for (const HistoryRow &row : std::views::reverse(rows)) {
        if (!holders.empty() && holders.back() == 0)
            holders.back() = row.id;
        if (row.kind != HistoryRow::Kind::Deletion) {
            releases.push_back(releaseOfRow(row));
            holders.push_back(row.kind == HistoryRow::Kind::Creation ? row.id : 0);
        }
    }
    info.release = releases.back().number;
    auto load = [&server, key, holders, current = configs[0]->content](
                    std::span<const std::size_t> indexes) -> Result<std::vector<std::string>> {
        std::vector<std::int64_t> wanted;
        for (const std::size_t index : indexes) {
            if (holders[index] != 0)
                wanted.push_back(holders[index]);
        }
        LETO_TRY(contents, server.contentsOf(key, wanted));
        std::vector<std::string> texts;
        for (std::size_t next = 0; const std::size_t index : indexes)
            texts.push_back(textOfContent(holders[index] == 0 ? current : contents[next++]));
        return texts;
    };
    return foreign::TextHistory(std::move(info), std::move(releases), std::move(load));
}

Result<std::string> contentOfText(const NamespaceInfo &info, std::string text)
{
    if (!toQString(text).trimmed().isEmpty())
        return text;
    const std::optional<DocumentKind> kind = info.documentKind();
    if (kind == DocumentKind::Xml || kind == DocumentKind::Text)
        return fail(ErrorKind::Invalid, QObject::tr("%1: Nacos cannot hold an empty text"), info.address.toString());
    return std::string(kind == DocumentKind::Json ? "{}\n" : EmptyComment);
}

std::string textOfContent(std::string content)
{
    return content == EmptyComment ? std::string() : std::move(content);
}

} // namespace leto::nacos
