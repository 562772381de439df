#pragma once

#include "core/model/items/snapshot.h"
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

    /// The only key of a document is not the user's text, so it never matches.
    SearchText(const Snapshot &items, bool isDocument);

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

    bool m_isDocument;
    std::vector<Traits> m_traits;
    Column m_keys;
    Column m_values;
    Column m_comments;
};

/// SearchText::find() for each, on several threads if there is enough text to be worth it.
std::vector<std::vector<SearchText::Match>> findInEach(std::span<const std::shared_ptr<const SearchText>> texts,
                                                       const PreparedSearch &search);

} // namespace leto
