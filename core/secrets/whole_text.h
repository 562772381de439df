#pragma once

#include "core/document/document.h"

#include <functional>
#include <unordered_map>

/// Secret keys in a change that gives a document's whole text.
namespace leto {

/// The two sides of such a change, each with the sealed items that its entries have for that side.
struct WholeText {
    /// Nothing if the set is for a table, or has no entry for DocumentKey.
    static std::optional<WholeText> of(const ItemChangeSet &set);
    /// Replaces the entries of the set that it was made of.
    void writeTo(ItemChangeSet &set) const;

    Document base;
    Document wanted;
    /// Keys that are edited after the text.
    std::vector<Entry> others{};
};

/// What the keys of one document are called in another, in which lists may have shifted.
class Counterparts {
public:
    Counterparts(const Document &reference, const Document &other);
    /// For a key of `other`. The reference need not have it.
    const std::string &nameOf(const Item &item) const;

private:
    std::unordered_map<std::string, std::string> m_names;
};

/// Gives nothing for a key that is to stay as it is.
using ValueReplacer = std::function<Result<std::optional<Value>>(const Item &)>;
/// Gives keys other values, sealed or plain. One that comes through an alias is replaced where it is written.
Result<Document> replaceValues(const Document &document, const ValueReplacer &replace);

/// The refusal of a text that may hold secrets. A parser's own message can quote the text.
Failure refuseUnquoted(const SyntaxFault &fault);

struct SecretCutter {
    /// For a plain item, by its name in the released document.
    std::function<bool(const std::string &name, const Item &item)> isSecret;
    /// `name` is the same for a key on both sides.
    std::function<Result<Value>(const Item &item, SealKind kind, const std::string &name)> seal;

    /// Seals the clear values that either side has for a secret key, and the base of a key that is being marked.
    /// Returns the wanted keys that it sealed and that are not released. A text that does not parse is refused.
    Result<std::vector<std::string>> cut(WholeText &text, const Document &released) const;
};

} // namespace leto
