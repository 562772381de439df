#include "app/desktop/workspace/natural_order.h"

#include <unordered_map>

namespace leto {

std::string naturalKey(std::string_view text)
{
    const auto isDigit = [text](std::size_t at) { return at < text.size() && text[at] >= '0' && text[at] <= '9'; };
    std::string key;
    key.reserve(2 * text.size() + 8);
    for (std::size_t at = 0; at < text.size();) {
        if (!isDigit(at)) {
            const char letter = text[at++];
            key += letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
            continue;
        }
        while (text[at] == '0' && isDigit(at + 1))
            ++at;
        const std::size_t first = at;
        while (isDigit(at))
            ++at;
        // A number stands where a digit would, and its length comes first, so that one of any size can be compared.
        constexpr std::size_t FullByte = 255;
        const std::size_t length = at - first;
        key.append(1, '0').append(length / FullByte, '\xff').append(1, static_cast<char>(length % FullByte));
        key.append(text.substr(first, length));
    }
    key.append(1, '\0').append(text);
    return key;
}

std::string naturalClusterKey(std::string_view cluster)
{
    return sameName(cluster, DefaultCluster) ? std::string() : naturalKey(cluster);
}

std::vector<NamespaceInfo> listedWithin(const Catalog &catalog, const Scope &scope)
{
    std::unordered_map<std::string, std::size_t> ranks;
    for (const Environment &environment : catalog.environments)
        ranks.emplace(folded(environment.name), ranks.size() + 1);
    std::vector<NamespaceInfo> found = catalog.within(scope);
    sortByKey(found, [&ranks](const NamespaceInfo &info) {
        const Address &address = info.address;
        return std::tuple(naturalKey(folded(address.app)), ranks[folded(address.env)],
                          naturalClusterKey(address.cluster), naturalKey(address.name));
    });
    return found;
}

} // namespace leto
