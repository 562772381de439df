#pragma once

#include "core/service/secrets/secret_writer.h"

namespace leto::service {

/// All that a submit does with secrets. The rest of the service neither seals nor opens a value that a caller has sent.
///
/// A caller who may not reveal a secret must learn nothing of it, and anyone can put any sealed text that they have
/// seen into a change. So a value is opened only for a caller who may reveal it, or who has just sent it in clear.
class SealingStage {
public:
    /// Seals every plain value that the change gives a secret key, also within a document's text, beside which the
    /// sealed items then stand. The change must outlive the stage.
    static Result<SealingStage> admit(Call &call, const Change &sent);

    const Change &sent() const { return *m_sent; }
    /// Safe to store and to fingerprint. The same change from the same caller always gives the same.
    const Change &change() const { return m_sealed ? *m_sealed : *m_sent; }
    bool hasSecrets() const { return m_hasSecrets; }
    /// The keys of that set whose plain values were sealed.
    std::vector<std::string> keptSecret(std::size_t set) const { return m_kept[set]; }

    /// The set with the released value in place of each sealed one that equals it, so that a merge sees them as the
    /// same; nothing if there are none. `author` is who wrote the change.
    Result<std::optional<ItemChangeSet>> resolve(const ItemChangeSet &set, const NamespaceInfo &info,
                                                 const std::string &author);
    /// Checks a merged step's secrets against their types and the document's syntax, and completes its marks.
    Result<> check(const ItemChangeSet &set, Step &step);
    /// The clear value, to hold against rules; no message may quote it. Nothing if the caller must not learn of it.
    Result<std::optional<std::string>> valueToCheck(const Item &item);
    /// A check that is skipped for a proposer is made at release. That cannot be with a token that does not reveal.
    Result<> requireChecksMade() const;

    /// Requires the right to reveal the source of every secret that is copied, and a revealing token to make one plain.
    Result<> requireSources(const MergedChange &merged);
    /// Gives the plan's secrets the form in which they are stored, after requireSources() and just before its
    /// steps are written. The stage must not be moved afterwards.
    Result<> store(MergedChange &merged);
    /// Afterwards: seals the earlier values of the keys that have become secret.
    Result<> sealHistory();

private:
    SealingStage(Call &call, const Change &sent) : m_call(&call), m_sent(&sent), m_opener(call) {}
    Result<bool> equalsReleased(const Item &sent, const Item &released);
    Result<ItemPtr> findInList(const Entry &entry, const Snapshot &released);
    Result<std::optional<ItemChangeSet>> resolveEntries(const ItemChangeSet &set, const Snapshot &released,
                                                        bool comparesWanted);
    Result<Document> resolveText(const Document &text, const Document &released, bool isBase);

    Call *m_call;
    const Change *m_sent;
    std::optional<Change> m_sealed;
    bool m_hasSecrets = false;
    bool m_skippedCheck = false;
    std::vector<std::vector<std::string>> m_kept;
    SecretOpener m_opener;
    std::optional<SecretWriter> m_writer;
};

/// SealingStage::change(), or nothing if that is the change itself.
Result<std::optional<Change>> withSecretsKept(Call &call, const Change &change);

} // namespace leto::service
