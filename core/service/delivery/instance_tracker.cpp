#include "core/service/delivery/instance_tracker.h"

namespace leto {
namespace {

/// In places. A line is also a row in the store.
constexpr std::size_t PlacesPerLine = 4;
constexpr std::chrono::seconds TimeSavingInterval(60);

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
    ++m_used;
    line.changed = true;
    return &entries[std::move(key)];
}

void InstanceTracker::fetched(const Reader &reader, std::string_view name, const Holdings &holdings, Time now)
{
    const std::scoped_lock lock(m_mutex);
    Line *line = findLine(reader, name);
    Sightings::Fetch *fetch = line ? findEntry(*line, line->sightings.fetches, Sightings::fetchKeyOf(reader)) : nullptr;
    if (!fetch)
        return;
    if (fetch->holdings != holdings || fetch->accessKey != reader.accessKey) {
        fetch->holdings = holdings;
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
        const std::size_t places = PlacesPerLine + sightings.size();
        if (m_used + places <= m_capacity && m_lines.try_emplace(key, Line{sightings}).second)
            m_used += places;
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

std::vector<store::SightingsRow> InstanceTracker::takeUnsaved(Time now)
{
    std::vector<store::SightingsRow> rows;
    const std::scoped_lock lock(m_mutex);
    for (auto &[key, line] : m_lines) {
        if (!line.changed && !(line.touched && now - line.saved >= TimeSavingInterval))
            continue;
        rows.push_back({line.sightings.key, line.sightings.encode()});
        line.changed = line.touched = false;
        line.saved = now;
    }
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
    const std::scoped_lock lock(m_mutex);
    const Time oldest = m_overflowed ? now - Sightings::Lifetime : now - Sightings::Retention;
    m_used = 0;
    for (auto next = m_lines.begin(); next != m_lines.end();) {
        Sightings &sightings = next->second.sightings;
        sightings.forgetBefore(oldest);
        m_used += sightings.size() == 0 ? 0 : PlacesPerLine + sightings.size();
        next = sightings.size() == 0 ? m_lines.erase(next) : std::next(next);
    }
    m_overflowed = m_overflowed && m_used + PlacesPerLine >= m_capacity;
    for (auto &[key, line] : m_lines)
        line.sightings.partial = line.sightings.partial && m_overflowed;
}

} // namespace leto
