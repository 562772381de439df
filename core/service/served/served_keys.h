#pragma once

#include "core/document/document.h"
#include "core/service/served/served_state.h"

namespace leto::service {

/// What one kind of client gets, key by key, and where each key comes from. Secrets are sealed.
class ServedKeys {
public:
    /// Fails if documents cannot be layered.
    static Result<ServedKeys> of(Supplies supplies);

    const Supply &own() const { return m_supplies[0]; }
    const Supply &inherited() const { return m_supplies[1]; }

    const Snapshot &keys() const { return m_keys; }
    const Snapshot &ownKeys() const { return m_ownKeys; }
    const Snapshot &inheritedKeys() const { return m_inheritedKeys; }
    /// Null for a table, and if the client gets nothing.
    const Document *document() const { return m_documents ? &m_documents->served : nullptr; }

    /// Whether the client's own text takes the place of the whole public one.
    bool replacesInherited() const { return m_replacesInherited; }
    /// Whether the public namespace has no say in the key.
    bool overrides(std::string_view key) const;
    const Supply &sourceOf(std::string_view key) const;
    /// Where the text of its source has the key; 0 for a table.
    int lineOf(std::string_view key) const;

private:
    struct Documents {
        Document served;
        Document own;
        Document inherited;
    };

    Supplies m_supplies{};
    Snapshot m_keys;
    Snapshot m_ownKeys;
    Snapshot m_inheritedKeys;
    std::shared_ptr<const Documents> m_documents;
    bool m_replacesInherited = false;
};

} // namespace leto::service
