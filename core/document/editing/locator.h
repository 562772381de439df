#pragma once

#include "core/document/lists.h"
#include "core/document/outline.h"

#include <map>
#include <unordered_set>

namespace leto::document {

/// Where an entry's key is in a document, or would be.
struct Target {
    enum class State {
        Found,
        /// A list element on its way has been removed since the entry was made.
        Gone,
        /// That element cannot be told for sure. `key` is what stands in its place.
        Uncertain,
    };

    State state = State::Found;
    std::size_t section = 0;
    /// With this document's names and indexes.
    std::vector<Segment> segments{};
    /// Null if the key does not exist.
    const Outline::Key *key = nullptr;
    /// The last node on its way that exists, and how many segments lead to that.
    const Node *reached = nullptr;
    std::size_t depth = 0;
    /// A list on its way is not as the entry's author saw it.
    bool isInChangedList = false;
};

/// Finds keys in one outline, by their names and paths.
class Locator {
public:
    enum class Lists { Follow, ByIndex };

    explicit Locator(const Outline &outline, Lists lists = Lists::Follow) : m_outline(outline), m_lists(lists) {}

    /// `item` is the entry's base if it has one, and else what it wants.
    Result<Target> locate(const Item &item, bool isBase);
    /// The name that an entry for the target has.
    std::string nameOf(const Target &target, std::string_view given) const;

private:
    struct Search {
        const Item &item;
        bool isBase;
        std::vector<Segment> segments;
        /// The segments come from a path, and not from splitting a name.
        bool isExact;
    };

    struct Members {
        std::unordered_map<std::string_view, const Node *> byName;
        /// Of the names that hold a dot, what comes before it.
        std::unordered_set<std::string_view> prefixes;
    };

    Search searchFor(const Item &item, bool isBase) const;
    /// Returns how many of the search's segments exist.
    std::size_t descend(const Search &search, std::size_t at, const Node &node, Target &target);
    std::size_t descendMap(const Search &search, std::size_t at, const Node &map, Target &target);
    std::size_t descendList(const Search &search, std::size_t at, const Node &list, Target &target);
    void addMissing(const Search &search, std::size_t at, const Node &node, Target &target);
    const Members &membersOf(const Node &map);

    const Outline &m_outline;
    Lists m_lists;
    std::unordered_map<const Node *, Members> m_members;
    std::unordered_map<const Node *, ListView> m_listViews;
};

} // namespace leto::document
