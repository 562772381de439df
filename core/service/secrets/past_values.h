#pragma once

#include "core/document/document.h"
#include "core/store/database.h"

#include <map>
#include <set>

namespace leto::service {

/// Elements of lists, each by its secrecyNameOf() and its value.
using PlainElements = std::set<std::pair<std::string, std::string>>;

/// Where the keys that have become secret stood in a document's earlier texts, and the values that they had there. A
/// key is followed through renames, aliases and shifts in a list.
class PastValues {
public:
    /// From a key's name in some text to the name by which it was marked.
    using Names = std::map<std::string, std::string, std::less<>>;

    /// With `plain`, no change has marked the keys. They are then found in every text, the current one too, by their
    /// secrecyNameOf(), except for those elements.
    PastValues(Document current, std::span<const std::string> keys, const PlainElements *plain);

    bool includesCurrent() const { return m_plain != nullptr; }

    /// Reads the namespace's whole history.
    Result<> find(Database &database, const NamespaceInfo &info);
    /// For a text that is not released. Its values are known from then on.
    Names findIn(const Document &text);
    /// Likewise for the value that a change wants for a key.
    void note(const Item &item, const std::string &marked);

    const Names &namesAt(ReleaseNumber number) const;
    /// The marked name of a key in an entry that was made against that release, or null.
    const std::string *markedNameOf(std::string_view key, ReleaseNumber base) const;
    /// The marked name of the key whose value the item has under such a name, or null.
    const std::string *ownerOf(const Item &item) const;
    /// That of a key whose value stands anywhere in the text, or null. A value that is short, or that the current text
    /// still has in clear, may stand there by chance and does not count.
    const std::string *ownerOfCopyIn(std::string_view text) const;

private:
    void findInCurrent(std::span<const Entry> marking);
    void noteValues(const Document &text, Names &names);

    Document m_current;
    const PlainElements *m_plain;
    /// As the entries of the marking change name them, and as the current text does, in which lists may have shifted.
    Names m_marked;
    Names m_inCurrent;
    std::map<ReleaseNumber, Names> m_byRelease;
    /// By a name without its indexes, and a value.
    std::map<std::pair<std::string, std::string>, std::string> m_owners;
    /// By value, those that ownerOfCopyIn() looks for.
    std::map<std::string, std::string> m_distinctive;
};

} // namespace leto::service
