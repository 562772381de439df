#pragma once

#include "core/model/records/catalog.h"

#include <algorithm>

/// The order in which the window lists keys and names. What is stored or served keeps its own.
namespace leto {

/// Bytes that sort as people read the text: a.2 before a.10, with ASCII case and leading zeros deciding only between
/// texts that are otherwise the same. Different texts have different keys.
std::string naturalKey(std::string_view text);

/// A stable sort that asks for the key of each element only once.
template<typename Element, typename KeyOf>
void sortByKey(std::vector<Element> &elements, KeyOf keyOf, Qt::SortOrder order = Qt::AscendingOrder)
{
    using Key = std::invoke_result_t<KeyOf, const Element &>;
    std::vector<Key> keys;
    std::vector<std::size_t> places;
    keys.reserve(elements.size());
    places.reserve(elements.size());
    for (const Element &element : elements) {
        places.push_back(keys.size());
        keys.push_back(keyOf(element));
    }
    std::ranges::stable_sort(places, [&](std::size_t a, std::size_t b) {
        return order == Qt::AscendingOrder ? keys[a] < keys[b] : keys[b] < keys[a];
    });
    std::vector<Element> sorted;
    sorted.reserve(elements.size());
    for (const std::size_t place : places)
        sorted.push_back(std::move(elements[place]));
    elements = std::move(sorted);
}

/// The default cluster comes first.
std::string naturalClusterKey(std::string_view cluster);

/// Catalog::within(), by app, then the environments' own order, cluster and name.
std::vector<NamespaceInfo> listedWithin(const Catalog &catalog, const Scope &scope);

} // namespace leto
