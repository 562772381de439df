#include "core/search/search_text.h"

#include "core/document/key_names.h"
#include "core/model/change/text_diff.h"
#include "core/platform/bytes.h"

#include <QThread>

#include <atomic>
#include <thread>

namespace leto {
namespace {

enum FieldFlag : std::uint8_t { KeyFlag = 1, ValueFlag = 2, CommentFlag = 4 };

/// Calls `visit` once with the index of each field that holds the needle.
template<typename Visit>
void forEachFieldWith(std::string_view text, std::span<const std::uint32_t> starts, std::string_view needle,
                      Visit visit)
{
    std::size_t item = 0;
    for (std::size_t offset = 0;
         (offset = platform::findBytes(text, needle, starts[item])) != std::string_view::npos;) {
        while (starts[item + 1] <= offset)
            ++item;
        visit(item++);
    }
}

/// The text of a line that is only a comment; nothing for any other.
std::optional<std::string_view> commentOnLine(std::string_view line)
{
    line.remove_prefix(std::min(line.find_first_not_of(" \t"), line.size()));
    if (!line.starts_with('#') && !line.starts_with(';') && !line.starts_with("//"))
        return std::nullopt;
    return line.substr(line.starts_with("//") ? 2 : 1);
}

std::string_view withoutOuterSpace(std::string_view text)
{
    text.remove_prefix(std::min(text.find_first_not_of(" \t"), text.size()));
    return text.substr(0, text.find_last_not_of(" \t\r\n") + 1);
}

} // namespace

Result<PreparedSearch> PreparedSearch::of(const SearchQuery &query)
{
    LETO_TRY(matcher, TextMatcher::compile(query));
    return PreparedSearch{query, matcher, matcher.clues()};
}

void SearchText::Fields::append(std::string_view field)
{
    text.append(field).push_back('\0');
    starts.push_back(static_cast<std::uint32_t>(text.size()));
}

std::string_view SearchText::Fields::at(std::size_t item) const
{
    return {text.data() + starts[item], starts[item + 1] - starts[item] - 1};
}

void SearchText::Column::finish()
{
    exact.text.shrink_to_fit();
    Fields lower{foldCase(exact.text)};
    if (lower.text == exact.text)
        return;
    // Folding can change the length of a character.
    lower.starts.reserve(exact.starts.size());
    for (std::size_t end = lower.text.find('\0'); end != std::string::npos; end = lower.text.find('\0', end + 1))
        lower.starts.push_back(static_cast<std::uint32_t>(end + 1));
    folded = std::move(lower);
}

void SearchText::Column::mark(const PreparedSearch &search, std::uint8_t flag, std::vector<std::uint8_t> &flags) const
{
    const SearchQuery &query = search.query;
    const auto accept = [&](std::size_t item) { flags[item] |= flag; };
    const auto verify = [&](std::size_t item) {
        if (!(flags[item] & flag) && search.matcher.matches(exact.at(item)))
            accept(item);
    };
    const Fields &lower = folded ? *folded : exact;
    if (!query.isPattern && query.matchCase) {
        forEachFieldWith(exact.text, exact.starts, query.text, accept);
    } else if (!query.isPattern) {
        forEachFieldWith(lower.text, lower.starts, search.clues.front(), accept);
    } else if (!search.clues.empty()) {
        for (const std::string &clue : search.clues)
            forEachFieldWith(lower.text, lower.starts, clue, verify);
    } else {
        const bool matchesEmpty = search.matcher.matches("");
        for (std::size_t item = 0; item < flags.size(); ++item) {
            if (const std::string_view field = exact.at(item);
                field.empty() ? matchesEmpty : search.matcher.matches(field))
                accept(item);
        }
    }
}

SearchText::SearchText(const Snapshot &items, bool isDocument)
{
    m_traits.reserve(items.size());
    for (Column *column : {&m_keys, &m_values, &m_comments})
        column->exact.starts.reserve(items.size() + 1);
    for (const Row &row : items)
        addItem(*row.item, isDocument);
    finish();
}

SearchText::SearchText(const Document &document) : m_searchesKeys(document.hasKeys())
{
    for (const Row &row : document.keys())
        addItem(*row.item, document.hasKeys());
    if (!document.hasKeys()) {
        finish();
        return;
    }
    const std::string_view text = document.text();
    std::vector<std::string_view> lines = splitLines(text);
    // The keys' own comments are searched with them.
    std::vector<bool> isOwned(lines.size());
    auto place = m_places.begin();
    for (const Row &row : document.keys()) {
        const KeyPlace &written = *document.placeOf(row.item->key);
        const std::string_view value = written.isBorrowed
            ? ""
            : withoutOuterSpace(text.substr(written.span.begin, written.span.end - written.span.begin));
        place->line = written.line;
        place++->lastLine = written.line + static_cast<int>(std::ranges::count(value, '\n'));
        for (int above = std::min<int>(written.line - 1, lines.size()) - 1; above >= 0 && !isOwned[above]; --above) {
            const std::optional<std::string_view> comment = commentOnLine(lines[above]);
            if (!comment || row.item->comment.find(withoutOuterSpace(*comment)) == std::string::npos)
                break;
            isOwned[above] = true;
        }
    }
    const auto holdsPlaceholder = [](std::string_view part) {
        return part.find(SecretPlaceholder) != std::string_view::npos;
    };
    for (std::size_t i = 0; i < lines.size(); ++i)
        m_lines.exact.append(
            isOwned[i] || holdsPlaceholder(lines[i]) ? "" : lines[i].substr(0, lines[i].find_last_not_of("\r\n") + 1));
    m_lines.exact.append(holdsPlaceholder(text) ? "" : text);
    finish();
}

void SearchText::addItem(const Item &item, bool isDocument)
{
    const std::string_view key = isDocument ? splitSection(item.key).key : item.key;
    if (isDocument)
        m_places.push_back({.section = item.key.substr(0, item.key.size() - key.size())});
    m_traits.push_back({item.type, item.isSecret()});
    m_keys.exact.append(key);
    m_values.exact.append(item.value.plainOrEmpty());
    m_comments.exact.append(item.comment);
}

void SearchText::finish()
{
    for (Column *column : {&m_keys, &m_values, &m_comments, &m_lines})
        column->finish();
}

std::size_t SearchText::byteSize() const
{
    std::size_t bytes = sizeof(*this) + m_traits.size() * sizeof(Traits) + m_places.size() * sizeof(Place);
    for (const Column *column : {&m_keys, &m_values, &m_comments, &m_lines}) {
        const Fields &fields = column->exact;
        bytes += (fields.text.size() + fields.starts.size() * sizeof(std::uint32_t)) * (column->folded ? 2 : 1);
    }
    return bytes;
}

std::vector<std::uint8_t> SearchText::flagsOf(const PreparedSearch &search, int fields) const
{
    std::vector<std::uint8_t> flags(m_traits.size());
    if ((fields & KeyFlag) != 0 && m_searchesKeys)
        m_keys.mark(search, KeyFlag, flags);
    if ((fields & ValueFlag) != 0)
        m_values.mark(search, ValueFlag, flags);
    if ((fields & CommentFlag) != 0)
        m_comments.mark(search, CommentFlag, flags);
    return flags;
}

std::vector<SearchText::Match> SearchText::find(const PreparedSearch &search) const
{
    const SearchQuery &query = search.query;
    const int fields = (query.keys ? KeyFlag : 0) | (query.values ? ValueFlag : 0) | (query.comments ? CommentFlag : 0);
    const bool hasLines = !m_lines.exact.text.empty();
    // A match in a field that is not asked for is still that key's, and not its line's.
    const std::vector<std::uint8_t> flags = flagsOf(search, hasLines ? KeyFlag | ValueFlag | CommentFlag : fields);
    std::vector<Match> matches;
    for (std::uint32_t item = 0; item < flags.size(); ++item) {
        // A pattern can match the empty text that stands in for a secret.
        if (const int found = flags[item] & fields & (m_traits[item].secret ? KeyFlag | CommentFlag : 0xFF))
            matches.push_back({item, (found & KeyFlag) != 0, (found & ValueFlag) != 0, (found & CommentFlag) != 0});
    }
    if (hasLines)
        addLineMatches(search, flags, matches);
    return matches;
}

void SearchText::addLineMatches(const PreparedSearch &search, std::span<const std::uint8_t> flags,
                                std::vector<Match> &matches) const
{
    const std::size_t lineCount = m_lines.exact.starts.size() - 2;
    std::vector<std::uint8_t> found(lineCount + 1);
    m_lines.mark(search, ValueFlag, found);
    if (std::ranges::count(found, 0) == std::ssize(found))
        return;

    // A line that opens a map or list has a part of the name of the key below it.
    enum Claim : std::uint8_t { HasKey = 1, ByAnyField = 2, ByName = 4 };
    std::vector<std::uint8_t> claims(lineCount + 2);
    for (std::size_t item = 0; item < flags.size(); ++item) {
        const Place &place = m_places[item];
        for (int line = place.line; line <= std::min<int>(place.lastLine, lineCount); ++line)
            claims[line] |= HasKey | (flags[item] != 0 ? ByAnyField : 0) | ((flags[item] & KeyFlag) != 0 ? ByName : 0);
    }
    const auto first = static_cast<std::uint32_t>(flags.size());
    bool isNameBelow = false;
    bool isAnyFound = std::ranges::count(flags, 0) != std::ssize(flags);
    for (auto line = static_cast<std::uint32_t>(lineCount); line > 0; --line) {
        const bool hasKey = (claims[line] & HasKey) != 0;
        isNameBelow = hasKey ? (claims[line] & ByName) != 0 : isNameBelow;
        const std::string_view text = m_lines.exact.at(line - 1);
        if (found[line - 1] == 0 || withoutOuterSpace(text).empty())
            continue;
        isAnyFound = true;
        const bool isComment = !hasKey && commentOnLine(text);
        if (isComment ? search.query.comments
                      : search.query.values && (hasKey ? (claims[line] & ByAnyField) == 0 : !isNameBelow))
            matches.push_back({.item = first + line - 1, .inValue = true});
    }
    // A match can span lines.
    if (!isAnyFound && found.back() != 0 && search.query.values && !search.matcher.matches(""))
        matches.push_back({.item = first + static_cast<std::uint32_t>(lineCount), .inValue = true});
    std::ranges::stable_sort(matches, {}, [this](const Match &match) { return lineOf(match); });
}

std::string SearchText::keyOf(std::size_t item) const
{
    std::string key = m_places.empty() ? std::string() : m_places[item].section;
    return key.append(m_keys.exact.at(item));
}

/// 0 for a whole text, and in a table.
int SearchText::lineOf(const Match &match) const
{
    if (match.item < m_traits.size())
        return m_places.empty() ? 0 : m_places[match.item].line;
    const std::size_t line = match.item - m_traits.size() + 1;
    return line + 1 < m_lines.exact.starts.size() ? static_cast<int>(line) : 0;
}

SearchHit SearchText::hitOf(const Match &match) const
{
    const std::size_t item = match.item;
    const int line = lineOf(match);
    if (item >= m_traits.size()) {
        const std::string text(m_lines.exact.at(item - m_traits.size()));
        return {.item = makeItem({line > 0 ? hunkKey(line) : std::string(DocumentKey), text}),
                .inValue = true,
                .line = line};
    }
    return {makeItem({keyOf(item), Value::decode(std::string(m_values.exact.at(item)), m_traits[item].secret),
                      std::string(m_comments.exact.at(item)), m_traits[item].type}),
            match.inKey,
            match.inValue,
            match.inComment,
            item == 0 ? std::string() : keyOf(item - 1),
            line};
}

std::vector<std::vector<SearchText::Match>> findInEach(std::span<const std::shared_ptr<const SearchText>> texts,
                                                       const PreparedSearch &search)
{
    constexpr std::size_t BytesPerThread = std::size_t{2} * 1024 * 1024;
    constexpr std::size_t MostThreads = 4;
    std::size_t bytes = 0;
    for (const auto &text : texts)
        bytes += text->byteSize();
    const std::size_t threads = std::min(
        {bytes / BytesPerThread, texts.size(), MostThreads, static_cast<std::size_t>(QThread::idealThreadCount())});

    std::vector<std::vector<SearchText::Match>> matches(texts.size());
    std::atomic<std::size_t> next = 0;
    const auto work = [&](const PreparedSearch &own) {
        for (std::size_t i = next++; i < texts.size(); i = next++)
            matches[i] = texts[i]->find(own);
    };
    std::vector<std::jthread> helpers;
    // Each compiles the pattern for itself, because threads that share one contend for its lock at every field.
    while (helpers.size() + 1 < threads)
        helpers.emplace_back([&] { work(PreparedSearch::of(search.query).value_or(search)); });
    work(search);
    helpers.clear();
    return matches;
}

} // namespace leto
