#include "core/client/nacos/directory.h"

#include "core/client/nacos/releases.h"

namespace leto::nacos {

Result<NamespaceState> Found::state() const
{
    if (info.deleted)
        return fail(ErrorKind::NotFound, QObject::tr("%1 has been deleted"), info.address.toString());
    Result<NamespaceState> result = foreign::stateOfText(info, textOfContent(config.content));
    if (!result)
        return failAt(printable(info.address.toString()), result.error());
    result->release = release;
    return result;
}

Directory::Directory(Server &server, Server::Progress progress, std::function<void()> onChange)
    : m_server(server), m_progress(std::move(progress)), m_onChange(std::move(onChange))
{
}

Revision Directory::revision()
{
    const std::scoped_lock lock(m_mutex);
    return m_revision;
}

Result<Directory::MapPtr> Directory::known()
{
    if (const std::scoped_lock lock(m_mutex); m_map && !m_isExpired)
        return m_map;
    return recent();
}

Result<Directory::MapPtr> Directory::recent()
{
    const std::scoped_lock lock(m_listing);
    if (m_isExpired || Clock::now() - m_listed >= m_server.settings().listingAge)
        return refresh();
    const std::scoped_lock mapLock(m_mutex);
    return m_map;
}

Result<Directory::MapPtr> Directory::refresh()
{
    const std::scoped_lock listingLock(m_listing);
    // Only the first listing is one that somebody waits for with nothing to look at.
    const bool isFirst = m_listed == Clock::time_point();
    m_isExpired = false;
    Result<Listing> listing = m_server.list(isFirst ? m_progress : [](std::size_t, std::size_t) {});
    if (isFirst)
        m_progress(1, 1);
    if (!listing) {
        m_isExpired = true;
        return Failure(listing.error());
    }
    LETO_TRY(map, ConfigMap::of(m_server.settings().layout, *listing));
    m_lastListing = std::move(*listing);
    m_listed = Clock::now();

    std::unique_lock lock(m_mutex);
    std::unordered_map<std::string, Known> known;
    bool differs = map.placed().size() != m_known.size();
    for (const auto &[listed, info] : map.placed()) {
        const auto earlier = m_known.find(info.id);
        Known &entry = known[info.id] = earlier == m_known.end() ? Known{listed.key, info} : earlier->second;
        if (entry.tag == listed.tag && entry.key == listed.key && earlier != m_known.end())
            continue;
        differs = true;
        entry.key = listed.key;
        entry.tag = listed.tag;
        entry.config.reset();
        entry.info.revision = entry.info.revision == 0 ? 0 : ++m_revision;
    }
    m_known = std::move(known);
    const MapPtr fresh = m_map = std::make_shared<const ConfigMap>(std::move(map));
    if (differs)
        ++m_revision;
    lock.unlock();
    if (differs && !isFirst)
        m_onChange();
    return fresh;
}

Result<FileListing> Directory::tryLayout(const std::string &layout)
{
    const std::scoped_lock lock(m_listing);
    LETO_CHECK(known());
    LETO_TRY(map, ConfigMap::of(layout, m_lastListing));
    return map.listing();
}

Catalog Directory::catalog(const Scope &scope)
{
    Catalog catalog{m_server.storeId(), m_server.user()};
    {
        const std::scoped_lock lock(m_mutex);
        catalog.revision = m_revision;
        for (const auto &[id, known] : m_known) {
            if (scope.contains(known.info.address))
                catalog.namespaces.push_back(known.info);
        }
    }
    catalog.arrange();
    return catalog;
}

std::optional<Found> Directory::find(const std::string &id)
{
    const std::scoped_lock lock(m_mutex);
    const auto found = m_known.find(id);
    return found == m_known.end() ? std::nullopt : std::optional(Found{found->second.key, found->second.info});
}

Result<> Directory::read(std::span<Found> configs)
{
    const auto takeKnown = [this](Found &found, const std::function<bool(const Known &)> &isCurrent) {
        const std::scoped_lock lock(m_mutex);
        const auto known = m_known.find(found.info.id);
        if (known == m_known.end() || !known->second.config || !isCurrent(known->second))
            return false;
        found = {found.key, known->second.info, *known->second.config, known->second.release};
        return true;
    };
    const auto isRecent = [this](const Known &known) {
        return Clock::now() - known.read < m_server.settings().listingAge;
    };
    std::vector<Found *> asked;
    std::vector<ConfigKey> keys;
    for (Found &found : configs) {
        if (!takeKnown(found, isRecent)) {
            asked.push_back(&found);
            keys.push_back(found.key);
        }
    }
    LETO_TRY(read, m_server.read(keys));
    std::vector<Found *> changed;
    for (std::size_t i = 0; i < asked.size(); ++i) {
        if (takeKnown(*asked[i], [&](const Known &known) { return known.config == read[i]; }))
            continue;
        asked[i]->info.deleted = !read[i];
        asked[i]->config = read[i].value_or(Config());
        if (read[i])
            changed.push_back(asked[i]);
    }
    return readReleases(changed);
}

Result<> Directory::readReleases(std::span<Found *const> changed)
{
    std::vector<ConfigKey> keys;
    std::ranges::transform(changed, std::back_inserter(keys), &Found::key);
    LETO_TRY(histories, m_server.recentHistory(keys));

    bool differs = false;
    for (std::size_t i = 0; i < changed.size(); ++i) {
        Found &found = *changed[i];
        found.release = currentRelease(histories[i]);
        found.release.time = histories[i].empty() ? found.config.modified : found.release.time;
        found.info.release = found.release.number;
        found.info.itemCount = found.state().value_or(NamespaceState()).info.itemCount;
        const std::scoped_lock noting(m_mutex);
        const auto known = m_known.find(found.info.id);
        if (known == m_known.end())
            continue;
        const NamespaceInfo &before = known->second.info;
        const bool isSame = before.release == found.info.release && known->second.tag == found.config.tag;
        differs = differs || (!isSame && before.revision != 0);
        found.info.revision = isSame ? before.revision : ++m_revision;
        known->second = {found.key, found.info, found.config.tag, found.config, found.release, Clock::now()};
    }
    if (differs)
        m_onChange();
    return {};
}

void Directory::forget(const std::string &id)
{
    expire();
    const std::scoped_lock lock(m_mutex);
    if (const auto known = m_known.find(id); known != m_known.end())
        known->second.config.reset();
}

} // namespace leto::nacos
