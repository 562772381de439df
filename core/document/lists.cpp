#include "core/document/lists.h"

#include "core/model/change/text_diff.h"
#include "core/model/items/secret_text.h"

#include <algorithm>

namespace leto::document {
namespace {

constexpr std::size_t LeavesInLikeness = 12;
/// How far ahead an element is looked for among those that changed.
constexpr std::size_t PairingWindow = 200;

/// FNV-1a, with its high bits folded in.
std::uint64_t stableHash(std::string_view text, std::uint64_t hash = 0xCBF29CE484222325)
{
    for (const char c : text)
        hash = (hash ^ static_cast<unsigned char>(c)) * 0x100000001B3;
    hash = (hash ^ hash >> 29U) * 0xBF58476D1CE4E5B9;
    return hash ^ hash >> 32U;
}

std::string hexDigits(std::uint64_t hash, int digits)
{
    std::string text;
    for (; digits > 0; --digits, hash >>= 4U)
        text += "0123456789abcdef"[hash & 0xFU];
    return text;
}

const Node *findId(const Node &element)
{
    if (element.kind != Node::Kind::Map)
        return nullptr;
    for (const std::string_view name : {"id", "name"}) {
        for (const Node &child : element.children) {
            if (child.kind == Node::Kind::Scalar && sameName(child.name, name) && child.value != SecretPlaceholder)
                return &child;
        }
    }
    return nullptr;
}

/// A hash of the name and value of each leaf, up to `most`.
void hashLeaves(const Node &node, std::uint64_t seed, std::size_t most, std::vector<std::uint64_t> &hashes)
{
    if (hashes.size() == most)
        return;
    seed = stableHash(node.name, seed);
    if (node.isLeaf())
        hashes.push_back(most == LeavesInLikeness && looksLikeSecret(node.name) ? seed : stableHash(node.value, seed));
    for (const Node &child : node.children)
        hashLeaves(child, seed, most, hashes);
}

std::string likenessOf(const Node &element)
{
    if (const Node *id = findId(element))
        return 'i' + shortHash(id->value, 8);
    std::vector<std::uint64_t> hashes;
    hashLeaves(element, 0, LeavesInLikeness, hashes);
    std::string likeness(1, element.isLeaf() ? 'v' : 'm');
    for (const std::uint64_t hash : hashes)
        likeness += hexDigits(hash, 2);
    return likeness;
}

/// From 0 to 100: how much two likenesses of maps have in common.
std::size_t percentShared(std::string_view a, std::string_view b)
{
    if (!a.starts_with('m') || !b.starts_with('m') || a.size() < 3)
        return 0;
    std::string left(b);
    std::size_t shared = 0;
    for (std::size_t i = 1; i + 1 < a.size(); i += 2) {
        for (std::size_t j = 1; j + 1 < left.size(); j += 2) {
            if (left.compare(j, 2, a.substr(i, 2)) == 0) {
                left[j] = '-';
                ++shared;
                break;
            }
        }
    }
    return 100 * shared / (std::max(a.size(), b.size()) / 2);
}

struct Element {
    explicit Element(const Node &element) : node(&element), id(findId(element))
    {
        hashLeaves(element, 0, SIZE_MAX, leaves);
        std::ranges::sort(leaves);
        for (const std::uint64_t leaf : leaves)
            hash = hash * 0x100000001B3 + leaf;
    }

    std::string_view token() const { return {reinterpret_cast<const char *>(&hash), sizeof(hash)}; }

    const Node *node;
    const Node *id;
    std::vector<std::uint64_t> leaves;
    std::uint64_t hash = 0;
};

/// Above 0 if the two are likely to be one element.
std::size_t kinship(const Element &a, const Element &b)
{
    constexpr std::size_t Certain = 1000;
    if (a.id && b.id && a.id->value == b.id->value)
        return Certain;
    if (a.node->isLeaf() || a.node->kind != b.node->kind)
        return 0;
    std::vector<std::uint64_t> shared;
    std::ranges::set_intersection(a.leaves, b.leaves, std::back_inserter(shared));
    const std::size_t percent = 100 * shared.size() / std::max(a.leaves.size(), b.leaves.size());
    return percent > 50 || (percent == 50 && !a.id && !b.id) ? percent : 0;
}

class Aligner {
public:
    Aligner(const Node &before, const Node &after)
        : m_before(before.children.begin(), before.children.end()),
          m_after(after.children.begin(), after.children.end()), m_pairs(m_after.size(), -1)
    {
    }

    std::vector<int> run()
    {
        const auto tokensOf = [](const std::vector<Element> &elements) {
            std::vector<std::string_view> tokens;
            std::ranges::transform(elements, std::back_inserter(tokens), &Element::token);
            return tokens;
        };
        std::vector<Hunk> hunks = diffTokens(tokensOf(m_before), tokensOf(m_after));
        hunks.push_back({m_before.size(), m_before.size(), m_after.size(), m_after.size()});
        Hunk previous;
        for (const Hunk &hunk : hunks) {
            for (std::size_t i = 0; previous.newEnd + i < hunk.newBegin; ++i)
                m_pairs[previous.newEnd + i] = static_cast<int>(previous.oldEnd + i);
            pairByKinship(hunk);
            previous = hunk;
        }
        return std::move(m_pairs);
    }

private:
    void pairByKinship(Hunk rest)
    {
        for (std::size_t j = rest.newBegin; j < rest.newEnd; ++j) {
            std::size_t best = 0;
            std::size_t partner = 0;
            for (std::size_t i = rest.oldBegin; i < std::min(rest.oldEnd, rest.oldBegin + PairingWindow); ++i) {
                if (const std::size_t score = kinship(m_before[i], m_after[j]); score > best)
                    std::tie(best, partner) = std::pair(score, i);
            }
            if (best == 0 || hasCloserKin(partner, best, j + 1, rest.newEnd))
                continue;
            pairInOrder({rest.oldBegin, partner, rest.newBegin, j});
            m_pairs[j] = static_cast<int>(partner);
            rest.oldBegin = partner + 1;
            rest.newBegin = j + 1;
        }
        pairInOrder(rest);
    }

    bool hasCloserKin(std::size_t old, std::size_t score, std::size_t begin, std::size_t end) const
    {
        return std::ranges::any_of(std::span(m_after).subspan(begin, std::min(end - begin, PairingWindow)),
                                   [&](const Element &later) { return kinship(m_before[old], later) > score; });
    }

    /// Elements with no id that stand in the same place are taken to have been edited.
    void pairInOrder(const Hunk &hunk)
    {
        for (std::size_t i = hunk.oldBegin, j = hunk.newBegin; i < hunk.oldEnd && j < hunk.newEnd; ++i, ++j) {
            if (!m_before[i].id && !m_after[j].id && m_before[i].node->kind == m_after[j].node->kind)
                m_pairs[j] = static_cast<int>(i);
        }
    }

    std::vector<Element> m_before;
    std::vector<Element> m_after;
    std::vector<int> m_pairs;
};

} // namespace

ListView::ListView(const Node &list) : m_list(&list)
{
    std::uint64_t hash = 0;
    m_likenesses.reserve(list.children.size());
    for (const Node &element : list.children)
        hash = stableHash(m_likenesses.emplace_back(likenessOf(element)), hash);
    m_digest = hexDigits(hash, 6);
}

Segment ListView::segmentAt(int index, int insertion) const
{
    return {{}, index, insertion, size(), m_digest, index < size() ? m_likenesses[index] : ""};
}

bool ListView::isAsSeen(const Segment &segment) const
{
    return segment.listDigest.empty() || (segment.listSize == size() && segment.listDigest == m_digest);
}

std::optional<int> ListView::find(const Segment &segment, const std::string *value) const
{
    constexpr std::size_t Same = 101;
    std::size_t best = 50;
    std::vector<int> found;
    for (int i = 0; i < size(); ++i) {
        const Node &element = m_list->children[i];
        const bool isSame = m_likenesses[i] == segment.likeness
            && (!value || element.kind != Node::Kind::Scalar || element.value == *value);
        const std::size_t score = isSame ? Same : percentShared(m_likenesses[i], segment.likeness);
        if (score > best)
            found.clear();
        if (score >= best) {
            best = score;
            found.push_back(i);
        }
    }
    // Half of its leaves tell an element only if the list has kept its length and the element its place.
    const bool staysInPlace = segment.listSize == size() && std::ranges::count(found, segment.index) > 0;
    if (staysInPlace)
        return segment.index;
    if (found.empty() || best == 50 || (found.size() > 1 && best != Same))
        return std::nullopt;
    return *std::ranges::min_element(found, {}, [&](int index) { return std::abs(index - segment.index); });
}

std::vector<int> alignElements(const Node &before, const Node &after)
{
    return Aligner(before, after).run();
}

std::string shortHash(std::string_view text, int digits)
{
    return hexDigits(stableHash(text), digits);
}

} // namespace leto::document
