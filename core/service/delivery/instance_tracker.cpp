#include "core/service/delivery/instance_tracker.h"
#include <thread>

namespace leto {
namespace {

/// In places. A line is also a row in the store.
constexpr std::size_t PlacesPerLine = 4;
constexpr std::chrono::seconds TimeSavingInterval(60);

std::size_t placesForKey(std::string_view key)
{
    constexpr std::size_t BytesPerPlace = 160;
    return 1 + key.size() / BytesPerPlace;
}

std::size_t placesOfEntries(const Sightings &sightings)
{
    std::size_t places = 0;
    for (const auto &[key, fetch] : sightings.fetches)
        places += placesForKey(key);
    for (const auto &[key, presence] : sightings.presences)
        places += placesForKey(key);
    return places;
}

} // namespace

InstanceTracker::Line *InstanceTracker::findLine(const Reader &reader, std::string_view name)
{
    std::string key = lineOf(name, reader.env, reader.app);
    if (const auto found = m_lines.find(key); found != m_lines.end())
        return &found->second;
    if (m_used + PlacesPerLine >= m_capacity) {
        m_overflowed = true;
        return nullptr;
    }
    m_used += PlacesPerLine;
    Line &line = m_lines[std::move(key)];
    line.sightings.key = {folded(reader.env), folded(name), folded(reader.app)};
    line.sightings.app = reader.app;
    return &line;
}

template<typename Entries>
typename Entries::mapped_type *InstanceTracker::findEntry(Line &line, Entries &entries, std::string key)
{
    line.touched = true;
    if (const auto found = entries.find(key); found != entries.end())
        return &found->second;
    if (m_used >= m_capacity) {
        m_overflowed = true;
        line.changed = !std::exchange(line.sightings.partial, true) || line.changed;
        return nullptr;
    }
    m_used += placesForKey(key);
    line.places += placesForKey(key);
    line.changed = true;
    return &entries[std::move(key)];
}

void InstanceTracker::fetched(const Reader &reader, std::string_view name, const Holdings &holdings, Time now,
                              std::optional<Unapplied> unapplied)
{
    const std::scoped_lock lock(m_mutex);
    Line *line = findLine(reader, name);
    Sightings::Fetch *fetch = line ? findEntry(*line, line->sightings.fetches, Sightings::fetchKeyOf(reader)) : nullptr;
    if (!fetch)
        return;
    if (!fetch->holdings || *fetch->holdings != holdings || fetch->accessKey != reader.accessKey
        || fetch->unapplied != unapplied) {
        fetch->holdings = line->sightings.share(holdings);
        fetch->unapplied = unapplied;
        fetch->accessKey = reader.accessKey;
        line->changed = true;
    }
    fetch->source = reader.source;
    fetch->time = now;
}

void InstanceTracker::pollBegan(const Reader &reader, std::string_view name, Time now)
{
    const std::scoped_lock lock(m_mutex);
    Line *line = findLine(reader, name);
    auto *presence = line ? findEntry(*line, line->sightings.presences, Sightings::presenceKeyOf(reader)) : nullptr;
    if (!presence)
        return;
    line->changed = line->changed || presence->left;
    *presence = {now, false, presence->held + 1};
}

void InstanceTracker::pollEnded(const Reader &reader, std::string_view name, bool hungUp, Time now)
{
    const std::scoped_lock lock(m_mutex);
    Line *line = findLine(reader, name);
    auto *presence = line ? findEntry(*line, line->sightings.presences, Sightings::presenceKeyOf(reader)) : nullptr;
    if (!presence)
        return;
    const int held = std::max(presence->held - 1, 0);
    *presence = {now, hungUp && held == 0, held};
    line->changed = line->changed || presence->left;
}

void InstanceTracker::adopt(const SightingsByLine &saved)
{
    const std::scoped_lock lock(m_mutex);
    for (const auto &[key, sightings] : saved) {
        const std::size_t places = placesOfEntries(sightings);
        if (m_used + PlacesPerLine + places <= m_capacity
            && m_lines.try_emplace(key, Line{.sightings = sightings, .places = places}).second)
            m_used += PlacesPerLine + places;
    }
}

bool InstanceTracker::addTo(SightingsByLine &lines, const store::SightingsKey &filter) const
{
    const std::scoped_lock lock(m_mutex);
    for (const auto &[key, line] : m_lines) {
        if (filter.matches(line.sightings.key))
            lines[key].merge(line.sightings);
    }
    return m_overflowed;
}

void InstanceTracker::visitLines(const std::vector<std::string> &keys,
                                 const std::function<void(const std::string &, Line &)> &visit)
{
    for (const std::string &key : keys) {
        std::this_thread::yield();
        const std::scoped_lock lock(m_mutex);
        if (const auto found = m_lines.find(key); found != m_lines.end())
            visit(key, found->second);
    }
}

std::vector<store::SightingsRow> InstanceTracker::takeUnsaved(Time now, std::size_t limit)
{
    std::multimap<Time, const decltype(m_lines)::value_type *> byDueTime;
    std::vector<std::string> keys;
    std::unique_lock lock(m_mutex);
    for (const auto &entry : m_lines) {
        const Line &line = entry.second;
        // A line is saved whole, so one that is larger than the limit waits a second for each time that it is.
        const Time due =
            line.saved + (line.changed ? std::chrono::seconds(line.sightings.size() / limit) : TimeSavingInterval);
        if ((line.changed || line.touched) && (due <= now || now < line.saved))
            byDueTime.emplace(due, &entry);
    }
    for (std::size_t taken = 0; const auto &[due, entry] : byDueTime) {
        if (std::exchange(taken, taken + entry->second.sightings.size()) < limit)
            keys.push_back(entry->first);
    }
    lock.unlock();

    std::vector<store::SightingsRow> rows;
    visitLines(keys, [&](const std::string &, Line &line) {
        rows.push_back({line.sightings.key, line.sightings.encode()});
        line.changed = line.touched = false;
        line.saved = now;
    });
    return rows;
}

void InstanceTracker::failedToSave(const std::vector<store::SightingsRow> &rows)
{
    const std::scoped_lock lock(m_mutex);
    for (const auto &[key, content] : rows) {
        if (const auto found = m_lines.find(lineOf(key.name, key.env, key.app)); found != m_lines.end())
            found->second.changed = true;
    }
}

void InstanceTracker::sweep(Time now)
{
    std::vector<std::string> keys;
    std::unique_lock lock(m_mutex);
    const Time oldest = m_overflowed ? now - Sightings::Lifetime : now - Sightings::Retention;
    keys.reserve(m_lines.size());
    for (const auto &[key, line] : m_lines)
        keys.push_back(key);
    lock.unlock();
    visitLines(keys, [&](const std::string &key, Line &line) {
        line.sightings.forgetBefore(oldest);
        m_used -= std::exchange(line.places, placesOfEntries(line.sightings));
        m_used += line.places;
        if (line.places > 0)
            return;
        m_used -= PlacesPerLine;
        m_lines.erase(key);
    });
    lock.lock();
    m_overflowed = m_overflowed && m_used + PlacesPerLine >= m_capacity;
    for (auto &[key, line] : m_lines)
        line.sightings.partial = line.sightings.partial && m_overflowed;
}

} // namespace leto
