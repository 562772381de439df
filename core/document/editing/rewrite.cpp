#include "core/document/editing/rewrite.h"

#include "core/document/key_names.h"
#include "core/document/outline_cache.h"

namespace leto::document {
namespace {

/// Compares the marked trees with those that the new text was read into.
class Verifier {
public:
    Verifier(const TreeEdit &edit, const Outline &fresh) : m_edit(edit), m_fresh(fresh) {}

    bool run()
    {
        return m_fresh.hasKeys()
            && std::ranges::equal(m_edit.roots(), m_fresh.parsed().roots,
                                  [this](const Node &wanted, const Node &got) { return matches(wanted, got); });
    }

    std::vector<ItemPtr> secrets;
    bool movedOthers = false;

private:
    bool matches(const Node &wanted, const Node &got)
    {
        const bool mayMove = wanted.isBorrowed && got.isBorrowed && wanted.mark == Mark::Kept;
        const bool isSame = matchesExactly(wanted, got);
        movedOthers = movedOthers || (mayMove && !isSame);
        return isSame || mayMove;
    }

    bool matchesExactly(const Node &wanted, const Node &got)
    {
        if (wanted.kind != got.kind)
            return false;
        if (wanted.kind == Node::Kind::Scalar)
            return matchesScalar(wanted, got);
        std::vector<const Node *> live;
        live.reserve(wanted.children.size());
        for (const Node &child : wanted.children) {
            if (child.mark != Mark::Removed)
                live.push_back(&child);
        }
        const auto isSameName = [](const Node *a, const Node &b) { return a->name == b.name; };
        if (std::ranges::equal(live, got.children, isSameName))
            return std::ranges::equal(live, got.children,
                                      [this](const Node *a, const Node &b) { return matches(*a, b); });
        return wanted.kind == Node::Kind::Map && matchesByName(wanted, live, got);
    }

    bool matchesScalar(const Node &wanted, const Node &got)
    {
        const Outline::Key *key = m_fresh.keyOf(got);
        const bool ownsValue = key && key->node == &got && &m_fresh.keys()[key->owner] == key;
        if (const ItemPtr secret = m_edit.secretOf(wanted); secret && ownsValue)
            secrets.push_back(makeItem({key->item->key, secret->value, {}, secret->type}));
        // One secret looks like another, so a key that shares one may have changed unseen.
        movedOthers = movedOthers || (got.isBorrowed && got.value == SecretPlaceholder);
        const auto isNumeric = [](ValueType type) { return type == ValueType::Number || type == ValueType::Raw; };
        return wanted.value == got.value
            && (wanted.type == got.type || (isNumeric(wanted.type) && isNumeric(got.type)));
    }

    /// A syntax may put a new key elsewhere in its map, and a merge key brings in whatever its anchor has now.
    bool matchesByName(const Node &wanted, const std::vector<const Node *> &live, const Node &got)
    {
        std::multimap<std::string_view, const Node *> left;
        for (const Node *child : live)
            left.emplace(child->name, child);
        for (const Node &child : got.children) {
            const auto found = left.lower_bound(child.name);
            if (found == left.end() || found->first != child.name) {
                if (!child.isBorrowed || isBorrowedAndRemoved(wanted, child.name))
                    return false;
                movedOthers = true;
            } else if (matches(*found->second, child)) {
                left.erase(found);
            } else {
                return false;
            }
        }
        movedOthers = movedOthers || !left.empty();
        return std::ranges::all_of(
            left, [](const auto &child) { return child.second->isBorrowed && child.second->mark == Mark::Kept; });
    }

    static bool isBorrowedAndRemoved(const Node &map, std::string_view name)
    {
        return std::ranges::any_of(map.children,
                                   [&](const Node &child) { return child.isBorrowed && child.name == name; });
    }

    const TreeEdit &m_edit;
    const Outline &m_fresh;
};

std::optional<std::string> spliced(std::string_view text, std::vector<Splice> splices)
{
    std::ranges::stable_sort(splices, {}, [](const Splice &splice) { return splice.span.begin; });
    std::string result;
    result.reserve(text.size());
    std::size_t done = 0;
    for (const auto &[span, replacement] : splices) {
        const bool isInsertion = span.begin == span.end;
        if ((span.begin < done && !isInsertion) || span.end < span.begin || span.end > text.size())
            return std::nullopt;
        result.append(text.substr(done, std::max(done, span.begin) - done)).append(replacement);
        done = std::max(done, span.end);
    }
    return result.append(text.substr(done));
}

Result<Rewritten> tryRewrite(const Document &document, const TreeEdit &edit)
{
    LETO_TRY(splices, document.outline()->parsed().splicesFor(edit.roots()));
    std::optional<std::string> text = spliced(document.text(), std::move(splices));
    const auto fresh = text ? cachedOutline(document.kind(), makeItem({std::string(DocumentKey), *text})) : nullptr;
    if (fresh) {
        if (Verifier verifier(edit, *fresh); verifier.run())
            return Rewritten{withText(document, std::move(*text), verifier.secrets), verifier.movedOthers};
    }
    return fail(ErrorKind::Invalid, QObject::tr("This edit would change other keys too. Make it in the text view"));
}

/// An operation that cannot be written, of some that together cannot.
const Operation &findCulprit(const Document &document, std::span<const Operation> operations, Clashes clashes)
{
    while (operations.size() > 1) {
        const std::span half = operations.first(operations.size() / 2);
        TreeEdit edit(document, clashes);
        operations = edit.mark(half) && !tryRewrite(document, edit) ? half : operations.subspan(half.size());
    }
    return operations.front();
}

} // namespace

Result<Rewritten> rewrite(const Document &document, std::span<const Operation> operations, Clashes clashes)
{
    if (operations.empty())
        return Rewritten{document};
    TreeEdit edit(document, clashes);
    LETO_CHECK(edit.mark(operations));
    Result<Rewritten> result = tryRewrite(document, edit);
    if (!result)
        return failAt(fill(QObject::tr("Key %1"), inQuotes(findCulprit(document, operations, clashes).entry.key())),
                      result.error());
    return result;
}

Document withText(const Document &document, std::string text, std::span<const ItemPtr> secrets)
{
    const Snapshot &old = document.stored();
    const ItemPtr content = old.find(DocumentKey);
    Snapshot stored;
    const auto put = [&](ItemPtr item) {
        const ItemPtr known = old.find(item->key);
        stored.put(sameItem(known, item) ? Row{known, old.stampOf(item->key)} : Row{std::move(item), nullptr});
    };
    put(content ? withValue(*content, std::move(text)) : makeItem({std::string(DocumentKey), std::move(text)}));
    std::ranges::for_each(secrets, put);
    return {document.kind(), std::move(stored)};
}

std::vector<ItemPtr> sealedItemsOf(const Document &document)
{
    std::vector<ItemPtr> items = document.stored().items();
    std::erase_if(items, [](const ItemPtr &item) { return item->key == DocumentKey; });
    return items;
}

Document withSectionsFor(const Document &document, std::span<const Entry> entries,
                         std::map<std::string, std::string, std::less<>> &numberOfLabel)
{
    const Outline &outline = *document.outline();
    const bool isYaml = document.kind() == DocumentKind::Yaml;
    std::string text;
    for (const Entry &entry : isYaml || document.kind() == DocumentKind::Properties ? entries : entries.first(0)) {
        const auto [label, key] = splitSection(entry.key());
        if (entry.base || label.empty() || !namesProfile(key) || outline.findSection(label)
            || numberOfLabel.contains(label))
            continue;
        const std::string_view lineEnd = document.text().find("\r\n") == std::string::npos ? "\n" : "\r\n";
        if (numberOfLabel.empty()) {
            text = document.text();
            text.append(text.empty() || text.ends_with('\n') ? "" : lineEnd);
        }
        text.append(isYaml ? "---" : "#---").append(lineEnd);
        numberOfLabel.emplace(label, std::to_string(numberOfLabel.size()));
    }
    if (numberOfLabel.empty())
        return document;
    Document longer = withText(document, std::move(text), sealedItemsOf(document));
    if (longer.sections().size() < numberOfLabel.size()) {
        numberOfLabel.clear();
        return document;
    }
    const std::size_t first = longer.sections().size() - numberOfLabel.size() + 1;
    for (auto &[label, number] : numberOfLabel)
        number = std::to_string(first + std::stoul(number));
    return longer;
}

} // namespace leto::document
