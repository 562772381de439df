#include "core/search/search_text.h"

#include <QThread>

#include <atomic>
#include <cstring>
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
    // memmem() skips ahead, where string_view::find() stops at every place that has the first byte.
    while (const void *found =
               memmem(text.data() + starts[item], text.size() - starts[item], needle.data(), needle.size())) {
        const auto offset = static_cast<std::size_t>(static_cast<const char *>(found) - text.data());
        while (starts[item + 1] <= offset)
            ++item;
        visit(item++);
    }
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

SearchText::SearchText(const Snapshot &items, bool isDocument) : m_isDocument(isDocument)
{
    m_traits.reserve(items.size());
    for (Column *column : {&m_keys, &m_values, &m_comments})
        column->exact.starts.reserve(items.size() + 1);
    for (const Row &row : items) {
        const Item &item = *row.item;
        m_traits.push_back({item.type, item.isSecret()});
        m_keys.exact.append(item.key);
        m_values.exact.append(item.value.plainOrEmpty());
        m_comments.exact.append(item.comment);
    }
    for (Column *column : {&m_keys, &m_values, &m_comments})
        column->finish();
}

std::size_t SearchText::byteSize() const
{
    std::size_t bytes = sizeof(*this) + m_traits.size() * sizeof(Traits);
    for (const Column *column : {&m_keys, &m_values, &m_comments})
        bytes += (column->exact.text.size() + m_traits.size() * sizeof(std::uint32_t)) * (column->folded ? 2 : 1);
    return bytes;
}

std::vector<SearchText::Match> SearchText::find(const PreparedSearch &search) const
{
    std::vector<std::uint8_t> flags(m_traits.size());
    if (search.query.keys && !m_isDocument)
        m_keys.mark(search, KeyFlag, flags);
    if (search.query.values)
        m_values.mark(search, ValueFlag, flags);
    if (search.query.comments)
        m_comments.mark(search, CommentFlag, flags);

    std::vector<Match> matches;
    for (std::uint32_t item = 0; item < flags.size(); ++item) {
        // A pattern can match the empty text that stands in for a secret.
        if (const int found = flags[item] & (m_traits[item].secret ? KeyFlag | CommentFlag : 0xFF))
            matches.push_back({item, (found & KeyFlag) != 0, (found & ValueFlag) != 0, (found & CommentFlag) != 0});
    }
    return matches;
}

SearchHit SearchText::hitOf(const Match &match) const
{
    const std::size_t item = match.item;
    return {makeItem({std::string(m_keys.exact.at(item)),
                      Value::decode(std::string(m_values.exact.at(item)), m_traits[item].secret),
                      std::string(m_comments.exact.at(item)), m_traits[item].type}),
            match.inKey, match.inValue, match.inComment, std::string(item == 0 ? "" : m_keys.exact.at(item - 1))};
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
