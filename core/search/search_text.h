#pragma once

#include "core/document/document.h"
#include "core/search/text_matcher.h"

namespace leto {

/// A query, prepared once for all the namespaces that it goes through.
struct PreparedSearch {
    static Result<PreparedSearch> of(const SearchQuery &query);

    SearchQuery query;
    TextMatcher matcher;
    std::vector<std::string> clues{};
};

/// The items of one release as flat texts, which a search goes through at the speed of memory; walking the items
/// themselves costs several cache misses for each. A secret's value is not in it. Immutable.
class SearchText {
public:
    /// An item that matches, and where.
    struct Match {
        std::uint32_t item = 0;
        bool inKey = false;
        bool inValue = false;
        bool inComment = false;
    };

    /// Of a table, or of the keys that a document's gray change sets.
    explicit SearchText(const Snapshot &items, bool isDocument = false);
    /// Its keys, and the lines in which a match is no key's. If it has no keys, its text as one value.
    explicit SearchText(const Document &document);

    std::size_t byteSize() const;
    /// In item order.
    std::vector<Match> find(const PreparedSearch &search) const;
    SearchHit hitOf(const Match &match) const;

private:
    /// One field of every item, each followed by a NUL, which no text holds.
    struct Fields {
        void append(std::string_view field);
        std::string_view at(std::size_t item) const;

        std::string text{};
        /// With one more for the end.
        std::vector<std::uint32_t> starts{0};
    };

    struct Column {
        void finish();
        /// Sets `flag` for each item that matches.
        void mark(const PreparedSearch &search, std::uint8_t flag, std::vector<std::uint8_t> &flags) const;

        Fields exact;
        /// Unset if folding changes nothing.
        std::optional<Fields> folded;
    };

    struct Traits {
        ValueType type;
        bool secret;
    };

    /// Where a key of a document is written.
    struct Place {
        int line = 0;
        int lastLine = 0;
        /// The start of its name, which is not searched: "[prod] ".
        std::string section{};
    };

    void addItem(const Item &item, bool isDocument);
    void finish();
    std::vector<std::uint8_t> flagsOf(const PreparedSearch &search, int fields) const;
    std::string keyOf(std::size_t item) const;
    int lineOf(const Match &match) const;
    void addLineMatches(const PreparedSearch &search, std::span<const std::uint8_t> flags,
                        std::vector<Match> &matches) const;

    /// The only key of a text without keys is not the user's text, so it never matches.
    bool m_searchesKeys = true;
    std::vector<Traits> m_traits;
    Column m_keys;
    Column m_values;
    Column m_comments;
    /// Only for a document's keys.
    std::vector<Place> m_places;
    /// Likewise: its lines without their ends, and then its whole text. A match in one has the number that follows the
    /// keys'. Empty in place of any that holds a secret, or a key's comment and nothing else.
    Column m_lines;
};

/// SearchText::find() for each, on several threads if there is enough text to be worth it.
std::vector<std::vector<SearchText::Match>> findInEach(std::span<const std::shared_ptr<const SearchText>> texts,
                                                       const PreparedSearch &search);

} // namespace leto
