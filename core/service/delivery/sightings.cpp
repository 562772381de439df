#include "core/service/delivery/sightings.h"

#include "core/text/characters.h"

#include <QDataStream>
#include <QtEndian>
#include <charconv>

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
    return {sightings.key.env, sightings.app, next(), next(), next(), next(), fetch.source, fetch.accessKey, next()};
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

/// Writes as QDataStream does, and several times faster: readers wait while a line is encoded.
struct SightingsWriter {
    template<typename Number = qint64>
    void number(std::type_identity_t<Number> value)
    {
        const Number swapped = qToBigEndian(value);
        bytes.append(reinterpret_cast<const char *>(&swapped), sizeof swapped);
    }
    void time(Time value) { number(value.time_since_epoch().count()); }
    void text(std::string_view value)
    {
        number<quint32>(static_cast<quint32>(value.size()));
        bytes.append(value);
    }

    std::string bytes{};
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

Holdings holdingsOf(const Supplies &supplies)
{
    const auto holdingOf = [](const Supply &supply) {
        if (!supply.from)
            return Holding();
        const NamespaceInfo &info = supply.from->info;
        return Holding{info.id, info.release, supply.withGray ? info.gray : 0, info.revision};
    };
    return {holdingOf(supplies[0]), holdingOf(supplies[1])};
}

std::string receiptOf(const Holdings &holdings)
{
    std::string receipt;
    for (const Holding &holding : holdings) {
        receipt.append(holding.namespaceId).append(".");
        for (const std::int64_t number : {holding.release, holding.gray, holding.revision})
            receipt.append(std::to_string(number)).append(".");
    }
    return receipt;
}

Holdings holdingsInReceipt(std::string_view receipt)
{
    constexpr std::size_t LongestId = 64;
    const auto number = [&receipt] {
        const std::string_view digits = takePart(receipt, '.');
        std::int64_t value = 0;
        std::from_chars(digits.data(), digits.data() + digits.size(), value);
        return value;
    };
    const auto holding = [&] {
        return Holding{std::string(takePart(receipt, '.').substr(0, LongestId)), number(), number(), number()};
    };
    return {holding(), holding()};
}

const std::shared_ptr<const Holdings> &Sightings::share(const Holdings &holdings)
{
    if (!lastShared || *lastShared != holdings)
        lastShared = std::make_shared<const Holdings>(holdings);
    return lastShared;
}

std::string Sightings::fetchKeyOf(const Reader &reader)
{
    std::string key;
    for (const std::string *trait : {&reader.cluster, &reader.dataCenter, &reader.address(), &reader.label})
        appendTrait(key, *trait);
    if (!reader.name.empty())
        appendTrait(key, reader.name);
    return key;
}

std::string Sightings::presenceKeyOf(const Reader &reader)
{
    std::string key = reader.ip.empty() ? "from " : "at ";
    appendTrait(key, reader.address());
    appendTrait(key, reader.cluster);
    if (!reader.name.empty())
        appendTrait(key, reader.name);
    return key;
}

std::vector<Sightings::Seen> Sightings::present(Time now) const
{
    std::vector<Seen> seen;
    for (const auto &[fetchKey, fetch] : fetches) {
        Reader reader = readerOf(*this, fetchKey, fetch);
        const Presence last = lastSignOf(*this, reader, fetch.time);
        if (now - last.time < (last.left ? LifetimeAfterLeaving : Lifetime))
            seen.push_back({std::move(reader), last.time, &fetch});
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
        for (const Holding &holding : *fetch.holdings) {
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
    for (const auto &[fetchKey, fetch] : fetches) {
        if (!fetch.unapplied)
            continue;
        out.text(fetchKey);
        out.text(nameOf(fetch.unapplied->failure));
        out.number(fetch.unapplied->revision);
    }
    return std::move(out.bytes);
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
        fetch = {in.time(), in.text(), in.read(), sightings.share({holding(), holding()})};
    }
    for (qint64 count = in.read(); count > 0 && in.isSound(); --count) {
        Presence &presence = sightings.presences[in.text()];
        presence = {in.time(), in.read() != 0};
    }
    while (!in.stream.atEnd() && in.isSound()) {
        const auto fetch = sightings.fetches.find(in.text());
        const Unapplied unapplied{fromName<ApplyFailure>(in.text()).value_or(ApplyFailure::Keys), in.read()};
        if (fetch != sightings.fetches.end())
            fetch->second.unapplied = unapplied;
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
