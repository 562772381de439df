#pragma once

#include "core/service/secrets/secret_sources.h"
#include "core/service/submit/merged_change.h"

#include <map>
#include <unordered_set>

namespace leto::service {

/// All that a submit does with secrets. Nothing else in the service seals or opens a value that a caller has sent.
///
/// A caller who may not reveal a secret must learn nothing of it, and anyone can put any sealed text that they have
/// seen into a change. So a value is opened only for a caller who may reveal it, or who has just sent it in clear.
class SealingStage {
public:
    /// Seals every plain value that the change gives a secret key. The change must outlive the stage.
    static Result<SealingStage> admit(Call &call, const Change &sent);

    /// Safe to store and to fingerprint. The same change from the same caller always gives the same.
    const Change &change() const { return m_sealed ? *m_sealed : *m_sent; }
    /// The keys of that set whose plain values were sealed.
    std::vector<std::string> keptSecret(std::size_t set) const;

    /// The set with the released value in place of each sealed one that equals it, so that a merge sees them as the
    /// same; nothing if there are none. `author` is who wrote the change.
    Result<std::optional<ItemChangeSet>> resolve(const ItemChangeSet &set, const NamespaceInfo &info,
                                                 const std::string &author);
    /// Checks a merged step's secrets against their types and the document's syntax, and completes its marks.
    Result<> check(const ItemChangeSet &set, Step &step);
    /// The clear value, to hold against rules; no message may quote it. Nothing if the caller must not learn of it.
    Result<std::optional<std::string>> valueToCheck(const Item &item);

    /// Requires the release role on the source of every secret that is copied.
    Result<> requireSources(const MergedChange &merged);
    /// Gives the plan's secrets the form in which they are stored, just before its steps are written.
    Result<> store(MergedChange &merged);
    /// Afterwards: seals the earlier values of the keys that have become secret.
    Result<> sealHistory();

private:
    struct Marked {
        std::string namespaceId;
        std::vector<std::string> keys;
    };

    SealingStage(Call &call, const Change &sent) : m_call(&call), m_sent(&sent) {}
    Result<> admitSet(std::size_t index);
    Result<const OpenedSecret *> open(const Item &item);
    bool mayKnow(const Item &item, const OpenedSecret &opened) const;
    Result<bool> equalsReleased(const Item &sent, const Item &released);
    Result<const OpenedSecret *> openForRelease(const NamespaceInfo &target, const Item &item);
    Result<> storeEntry(Step &step, Entry &entry, const ItemPtr &released);
    Result<> audit(std::string_view action, std::string_view target, const QString &detail);

    Call *m_call;
    const Change *m_sent;
    std::optional<Change> m_sealed;
    bool m_hasSecrets = false;
    std::multimap<std::size_t, std::string> m_kept;
    /// These two by sealed text.
    std::unordered_set<std::string> m_sentInClear;
    std::unordered_map<std::string, OpenedSecret> m_opened;
    /// Makes this submit's stored values unlike all others.
    std::string m_salt;
    std::vector<Marked> m_marked;
};

} // namespace leto::service
