#pragma once

#include "core/document/document.h"
#include "core/service/submit/merged_change.h"

#include <set>

namespace leto::service {

/// The name under which the store remembers that a key is secret.
std::string rememberedNameIn(bool isDocument, const std::string &key);

/// The one answer to "is this key secret?", for one address. A released key is what its item is. Any other key is
/// secret if it is or was secret, and has not been unmarked, in a release or gray change of any namespace with that app
/// and name, or of the public one that it would inherit from. For a document, those are compared by secrecyNameOf(),
/// and DocumentKey stands for the whole.
class Secrecy {
public:
    /// `info` is the namespace that is at the address, or null.
    static Result<Secrecy> at(Ledger &ledger, const Address &address, const NamespaceInfo *info);
    /// With the keys that the change's other sets make secret.
    static Result<Secrecy> of(Ledger &ledger, const Change &change, const ItemChangeSet &set);

    Result<bool> isSecret(const std::string &key);
    /// For the plain sides of an entry. A list may have shifted since its author saw it, so an element of one is known
    /// by its value: it is plain if one like it is released with that value.
    Result<bool> isSecret(const Entry &entry);
    /// For a plain key of a document's text, by its name in released().
    Result<bool> isSecret(const std::string &name, const Item &item);
    /// Whether a text for this document could hold the value of a secret key.
    Result<bool> hasSecretKeys();
    /// Sorted.
    Result<std::vector<std::string>> keys();
    /// Empty for a table.
    const Document &released() const { return m_document; }

private:
    Secrecy(Ledger &ledger, Address address) : m_ledger(ledger), m_address(std::move(address)) {}
    static Result<Secrecy> load(Ledger &ledger, const Address &address, const NamespaceInfo *info,
                                std::optional<DocumentKind> kind);
    Result<> loadRemembered();
    std::string rememberedName(const std::string &key) const;
    ItemPtr findReleased(const std::string &key) const;
    bool isReleasedPlain(const ItemPtr &element);

    Ledger &m_ledger;
    Address m_address;
    std::string m_owner;
    bool m_isDocument = false;
    Snapshot m_stored;
    Document m_document;
    std::set<std::string> m_remembered;
    bool m_hasLoaded = false;
    /// The remembered name and the value of each plain key that is released in a list. Filled when first needed.
    std::optional<std::set<std::pair<std::string, std::string>>> m_plainElements;
};

/// Keeps the record that Secrecy reads in step with what is being written.
Result<> rememberSecrecy(Ledger &ledger, const Step &step);

} // namespace leto::service
