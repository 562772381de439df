#include "core/service/secrets/former_values.h"

#include "core/store/log/release_log.h"

namespace leto::service {

Result<> FormerValues::find(Ledger &ledger, const NamespaceInfo &info, std::span<const std::string> keys)
{
    std::set<std::string> followed(keys.begin(), keys.end());
    for (ReleaseNumber number = info.release; number > 0; --number) {
        LETO_TRY(entries, store::loadEntries(ledger.database(), info, number));
        // What a release gives a name belongs to the key only if a later release renames it.
        for (const Entry &entry : entries)
            note(entry.wanted);
        for (const Entry &entry : entries) {
            if (!entry.renamedFrom.empty() && followed.contains(entry.key())) {
                followed.insert(entry.renamedFrom);
                m_byName.try_emplace(entry.renamedFrom);
            }
        }
        for (const Entry &entry : entries)
            note(entry.base);
    }
    LETO_TRY(head, ledger.head(info));
    for (auto &[name, values] : m_byName) {
        if (const ItemPtr current = head.items.find(name))
            values.erase(current->value.plainOrEmpty());
    }
    return {};
}

std::vector<std::string> FormerValues::names() const
{
    std::vector<std::string> names;
    names.reserve(m_byName.size());
    for (const auto &[name, values] : m_byName)
        names.push_back(name);
    return names;
}

bool FormerValues::holds(const Item &item) const
{
    const auto found = m_byName.find(item.key);
    return found != m_byName.end() && found->second.contains(item.value.plainOrEmpty());
}

void FormerValues::note(const ItemPtr &item)
{
    if (const auto found = item && !item->isSecret() ? m_byName.find(item->key) : m_byName.end();
        found != m_byName.end())
        found->second.insert(item->value.plainOrEmpty());
}

} // namespace leto::service
