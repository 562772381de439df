#include "core/service/namespace_index.h"

namespace leto {

template<typename T>
T NamespaceIndex::valueOf(Result<T> result)
{
    if (!result)
        m_store.database().noteFailure(Failure(result.error()));
    return std::move(result).value_or(T());
}

const NamespaceInfo *NamespaceIndex::keep(NamespaceInfo info)
{
    const auto [kept, isNew] = m_byId.try_emplace(info.id);
    if (isNew)
        kept->second = std::move(info);
    return &kept->second;
}

void NamespaceIndex::verifyCount()
{
    const Result<> verified =
        m_hasVerifiedCount ? Result<>() : store::verifyNamespaceCount(m_store.database(), m_identity);
    m_hasVerifiedCount = verified.has_value();
    if (!verified)
        m_store.database().noteFailure(Failure(verified.error()));
}

const NamespaceInfo *NamespaceIndex::findKnown(const std::string &id) const
{
    const auto known = m_byId.find(id);
    return known == m_byId.end() ? nullptr : &known->second;
}

const NamespaceInfo *NamespaceIndex::findById(const std::string &id)
{
    if (const NamespaceInfo *known = findKnown(id))
        return known;
    if (m_isWhole || id.empty())
        return nullptr;
    if (std::optional<NamespaceInfo> info = valueOf(store::loadNamespace(m_store.database(), id)))
        return keep(std::move(*info));
    verifyCount();
    return nullptr;
}

const NamespaceInfo *NamespaceIndex::findUnder(std::span<const std::string_view> names)
{
    std::string path;
    for (const std::string_view name : names)
        path.append(folded(name)) += '/';
    if (const auto known = m_under.find(path); known != m_under.end())
        return known->second;
    std::optional<NamespaceInfo> info = valueOf(store::loadFirstUnder(m_store.database(), names));
    if (!info)
        verifyCount();
    if (!m_store.database().soundness())
        return nullptr;
    return m_under[path] = info ? keep(std::move(*info)) : nullptr;
}

NamespaceIndex::List NamespaceIndex::within(const Scope &scope)
{
    List found;
    const bool isIndexed = store::isIndexed(scope);
    if (isIndexed || !m_isWhole) {
        for (NamespaceInfo &info : valueOf(store::loadNamespacesAround(m_store.database(), scope)))
            found.push_back(keep(std::move(info)));
        if (found.empty() || !isIndexed)
            verifyCount();
        m_isWhole = m_isWhole || (!isIndexed && m_store.database().soundness());
    } else {
        for (const auto &[id, info] : m_byId)
            found.push_back(&info);
    }
    std::erase_if(found, [&](const NamespaceInfo *info) { return !scope.contains(info->address); });
    return found;
}

Result<> NamespaceIndex::catchUp(Revision since)
{
    // Callers choose what is asked for, so the answers about what does not exist could grow without end.
    constexpr std::size_t SpareAnswers = 100'000;
    if (m_under.size() > SpareAnswers + 4 * m_byId.size())
        m_under.clear();
    if (m_byId.empty() && m_under.empty() && !m_isWhole)
        return {};
    LETO_TRY(changed, store::loadNamespacesSince(m_store.database(), since));
    for (const NamespaceInfo &info : changed) {
        if (m_isWhole || m_byId.contains(info.id))
            remember(info);
        else
            dropAnswersAbout(info);
    }
    return {};
}

void NamespaceIndex::remember(const NamespaceInfo &info)
{
    m_byId[info.id] = info;
    dropAnswersAbout(info);
}

void NamespaceIndex::dropAnswersAbout(const NamespaceInfo &info)
{
    std::string path;
    for (const std::string &name : Scope::of(info.address).parts) {
        const auto known = m_under.find(path.append(folded(name)) += '/');
        if (known != m_under.end() && (known->second ? known->second->deleted : !info.deleted))
            m_under.erase(known);
    }
}

void NamespaceIndex::remove(const std::string &id)
{
    m_under.clear();
    m_byId.erase(id);
}

void NamespaceIndex::clear()
{
    m_under.clear();
    m_byId.clear();
    m_isWhole = m_hasVerifiedCount = false;
}

void sortByAddress(NamespaceIndex::List &namespaces)
{
    std::vector<std::pair<std::string, const NamespaceInfo *>> keyed;
    keyed.reserve(namespaces.size());
    for (const NamespaceInfo *info : namespaces)
        keyed.emplace_back(folded(info->address.toString()), info);
    std::ranges::sort(keyed);
    std::ranges::transform(keyed, namespaces.begin(), [](const auto &pair) { return pair.second; });
}

} // namespace leto
