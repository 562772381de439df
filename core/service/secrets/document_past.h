#pragma once

#include "core/secrets/key_ring.h"
#include "core/service/secrets/past_values.h"

namespace leto::service {

/// Seals what a document held in clear before some of its keys, or with DocumentKey its whole text, became secret. A
/// value is cut out of each text, and a text from which it cannot be cut is sealed as a whole.
class DocumentPast {
public:
    /// `salt` is that of the stored values of the change that marks the keys. For `plain` see PastValues. The arguments
    /// must outlive the result.
    static Result<DocumentPast> read(Database &database, const KeyRing &ring, const NamespaceInfo &info,
                                     Document current, std::span<const std::string> keys, const std::string &salt,
                                     const PlainElements *plain);

    /// For a gray change, a proposal or a script's edits. Returns whether it changed the set.
    Result<bool> seal(ItemChangeSet &set);
    /// Last, since seal() reads releases as they were. Returns the ids of the changes that it concerned.
    Result<std::vector<std::string>> sealLog() const;

private:
    DocumentPast(Database &database, const KeyRing &ring, const NamespaceInfo &info, Document current,
                 std::span<const std::string> keys, const std::string &salt, const PlainElements *plain);

    Value sealed(std::string_view value, const std::string &marked) const;
    Result<std::string> openOwn(const Item &item) const;
    Document sealedAsWhole(const Document &text) const;
    Document cut(const Document &text, const PastValues::Names &names) const;
    ItemPtr sealedKey(const ItemPtr &item, const std::string *marked) const;
    Result<std::pair<Document, Document>> textsOf(const ItemChangeSet &set) const;
    Result<> sealParts(ItemChangeSet &set);
    void sealKeys(ItemChangeSet &set);

    Database *m_database;
    const KeyRing *m_ring;
    const NamespaceInfo *m_info;
    const std::string *m_salt;
    Document m_current;
    bool m_sealsAll;
    PastValues m_values;
};

} // namespace leto::service
