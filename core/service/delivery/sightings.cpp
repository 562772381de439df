#include "core/service/delivery/sightings.h"

#include "core/text/characters.h"

#include <QDataStream>

namespace leto {
namespace {

constexpr qint64 SightingsVersion = 1;
constexpr std::size_t LongestTrait = 512;

/// A line of a key, which is bounded, and can be shown whatever the client sent.
void appendTrait(std::string &key, std::string_view text)
{
    const bool isFit = text.size() <= LongestTrait
        && (std::ranges::all_of(text, [](char c) { return c >= ' ' && c <= '~'; })
            || (text.find_first_of("\r\n") == std::string_view::npos && !findTextFault(text)));
    if (isFit)
        key.append(text);
    else
        key.append(toUtf8(inQuotes(text.substr(0, LongestTrait))));
    key.push_back('\n');
}

Reader readerOf(const Sightings &sightings, std::string_view key, const Sightings::Fetch &fetch)
{
    const auto next = [&key] { return std::string(takeLine(key)); };
    return {sightings.key.env, sightings.app, next(), next(), next(), next(), fetch.source, fetch.accessKey};
}

/// The reader's last fetch, or a later poll that may be its own.
Sightings::Presence lastSignOf(const Sightings &sightings, Reader reader, Time fetched)
{
    Sightings::Presence last{fetched};
    for (const bool named : {true, false}) {
        if (!named)
            reader.ip.clear();
        const auto found = sightings.presences.find(Sightings::presenceKeyOf(reader));
        if (found != sightings.presences.end() && found->second.time >= last.time)
            last = found->second;
    }
    return last;
}

struct SightingsWriter {
    void number(qint64 value) { stream << value; }
    void time(Time value) { number(value.time_since_epoch().count()); }
    void text(std::string_view value) { stream << QByteArray(value.data(), std::ssize(value)); }

    QByteArray bytes{};
    QDataStream stream{&bytes, QIODeviceBase::WriteOnly};
};

struct SightingsReader {
    template<typename T = qint64>
    T read()
    {
        T value{};
        stream >> value;
        return value;
    }
    Time time() { return Time(std::chrono::microseconds(read())); }
    std::string text() { return read<QByteArray>().toStdString(); }
    bool isSound() const { return stream.status() == QDataStream::Ok; }

    QDataStream stream;
};

} // namespace

std::string Sightings::fetchKeyOf(const Reader &reader)
{
    std::string key;
    for (const std::string *trait : {&reader.cluster, &reader.dataCenter, &reader.address(), &reader.label})
        appendTrait(key, *trait);
    return key;
}

std::string Sightings::presenceKeyOf(const Reader &reader)
{
    std::string key = reader.ip.empty() ? "from " : "at ";
    appendTrait(key, reader.address());
    appendTrait(key, reader.cluster);
    return key;
}

std::vector<Sightings::Seen> Sightings::present(Time now) const
{
    std::vector<Seen> seen;
    for (const auto &[fetchKey, fetch] : fetches) {
        Reader reader = readerOf(*this, fetchKey, fetch);
        const Presence last = lastSignOf(*this, reader, fetch.time);
        if (now - last.time < (last.left ? LifetimeAfterLeaving : Lifetime))
            seen.push_back({std::move(reader), last.time, fetch.holdings});
    }
    return seen;
}

void Sightings::merge(const Sightings &other)
{
    const auto keepLater = [](auto &own, const auto &others) {
        for (const auto &[name, theirs] : others) {
            if (auto &ours = own[name]; ours.time <= theirs.time)
                ours = theirs;
        }
    };
    key = other.key;
    app = other.app;
    partial = partial || other.partial;
    keepLater(fetches, other.fetches);
    keepLater(presences, other.presences);
}

void Sightings::forgetBefore(Time time)
{
    std::erase_if(fetches, [&](const auto &entry) {
        const auto &[fetchKey, fetch] = entry;
        return fetch.time < time && lastSignOf(*this, readerOf(*this, fetchKey, fetch), fetch.time).time < time;
    });
    std::erase_if(presences, [time](const auto &entry) { return entry.second.held == 0 && entry.second.time < time; });
}

std::string Sightings::encode() const
{
    SightingsWriter out;
    out.number(SightingsVersion);
    out.text(app);
    out.number(partial ? 1 : 0);
    out.number(std::ssize(fetches));
    for (const auto &[fetchKey, fetch] : fetches) {
        out.text(fetchKey);
        out.time(fetch.time);
        out.text(fetch.source);
        out.number(fetch.accessKey);
        for (const Holding &holding : fetch.holdings) {
            out.text(holding.namespaceId);
            out.number(holding.release);
            out.number(holding.gray);
            out.number(holding.revision);
        }
    }
    out.number(std::ssize(presences));
    for (const auto &[presenceKey, presence] : presences) {
        out.text(presenceKey);
        out.time(presence.time);
        out.number(presence.left ? 1 : 0);
    }
    return out.bytes.toStdString();
}

std::optional<Sightings> Sightings::decode(std::string_view bytes)
{
    SightingsReader in{QDataStream(QByteArray::fromRawData(bytes.data(), std::ssize(bytes)))};
    if (in.read() != SightingsVersion)
        return std::nullopt;
    Sightings sightings{.app = in.text(), .partial = in.read() != 0};
    const auto holding = [&in] { return Holding{in.text(), in.read(), in.read(), in.read()}; };
    for (qint64 count = in.read(); count > 0 && in.isSound(); --count) {
        Fetch &fetch = sightings.fetches[in.text()];
        fetch = {in.time(), in.text(), in.read(), {holding(), holding()}};
    }
    for (qint64 count = in.read(); count > 0 && in.isSound(); --count) {
        Presence &presence = sightings.presences[in.text()];
        presence = {in.time(), in.read() != 0};
    }
    return in.isSound() ? std::optional(std::move(sightings)) : std::nullopt;
}

Result<SightingsByLine> loadSavedSightings(Database &database, const store::SightingsKey &filter, Time now)
{
    LETO_TRY(rows, store::loadSightings(database, filter, now - Sightings::Retention));
    SightingsByLine lines;
    for (const store::SightingsRow &row : rows) {
        if (std::optional<Sightings> saved = Sightings::decode(row.content)) {
            saved->key = row.key;
            lines[lineOf(row.key.name, row.key.env, row.key.app)].merge(*saved);
        }
    }
    return lines;
}

} // namespace leto
