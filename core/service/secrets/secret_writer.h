#pragma once

#include "core/document/document.h"
#include "core/secrets/key_ring.h"
#include "core/service/secrets/secret_opener.h"
#include "core/service/submit/merged_change.h"

namespace leto::service {

/// Gives the secrets of one submit the form in which they are stored, makes plain those that are unmarked, and audits
/// that. It asks for no rights.
class SecretWriter {
public:
    SecretWriter(Call &call, SecretOpener &opener, std::string changeId)
        : m_call(&call), m_opener(&opener), m_changeId(std::move(changeId))
    {
    }

    /// Just before the step is written.
    Result<> store(Step &step);
    /// Afterwards: seals the earlier values of the keys that have become secret.
    Result<> sealHistory();

private:
    struct Marked {
        std::string namespaceId;
        std::vector<std::string> keys;
    };

    Result<> storeEntry(const Step &step, Entry &entry, const ItemPtr &released);
    Result<Value> storedValue(const NamespaceInfo &info, const Item &sent, const std::string *earlier);
    Result<Value> conceal(SealKind kind, std::string_view value, const NamespaceInfo &info, const std::string &name);
    Result<> renewDocument(Step &step, const Document &released);
    Result<> absorbSecretKeys(Step &step, const Document &released);
    Result<> cutSecretKeys(Step &step, DocumentKind kind);
    Result<> audit(std::string_view action, std::string_view target, const QString &detail);

    Call *m_call;
    SecretOpener *m_opener;
    std::string m_changeId;
    /// Makes this submit's stored values unlike all others.
    std::string m_salt = newId();
    /// For the document at hand, what each sealed text has become. Keys that share a value through an alias must go on
    /// sharing it.
    std::unordered_map<std::string, Value> m_stored;
    std::vector<Marked> m_marked;
};

} // namespace leto::service
