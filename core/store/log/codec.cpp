#include "core/store/log/codec.h"

#include <charconv>
#include <unordered_map>

namespace leto::codec {
namespace {

/// An outcome's actions are digits of one number in this base: the low digit of its namespace action, its gray action
/// counted from 1, and the high digit of its namespace action.
constexpr std::uint64_t ActionBase = 4;

enum EntryFlag : unsigned { HasBase = 1, HasWanted = 2, HasPlace = 4, IsRename = 8 };

class Encoder {
public:
    Encoder() = default;
    /// Hands the bytes over as they come, and the last of them at flush().
    explicit Encoder(const ByteSink &sink) : m_sink(&sink) {}

    void number(std::uint64_t value)
    {
        for (; value >= 0x80; value >>= 7)
            m_bytes += static_cast<char>(value | 0x80);
        m_bytes += static_cast<char>(value);
    }

    void text(std::string_view value)
    {
        number(value.size());
        m_bytes += value;
        if (m_sink && m_bytes.size() >= PieceBytes)
            flush();
    }

    void texts(std::span<const std::string> values)
    {
        number(values.size());
        for (const std::string &value : values)
            text(value);
    }

    /// All of an item but its key.
    void state(const Item &item)
    {
        number(static_cast<std::uint64_t>(item.type));
        number(item.isSecret() ? 1 : 0);
        text(item.value.encoded());
        text(item.comment);
    }

    std::string take() { return std::move(m_bytes); }

    void flush()
    {
        (*m_sink)(m_bytes);
        m_bytes.clear();
    }

private:
    static constexpr std::size_t PieceBytes = std::size_t{64} * 1024;

    const ByteSink *m_sink = nullptr;
    std::string m_bytes;
};

/// After a fault it yields zeros and empty texts, so callers check once, at the end.
class Decoder {
public:
    explicit Decoder(std::string_view bytes) : m_rest(bytes) {}

    std::uint64_t number(std::uint64_t most = UINT64_MAX)
    {
        std::uint64_t value = 0;
        for (unsigned shift = 0; shift < 64 && !m_rest.empty(); shift += 7) {
            const auto byte = static_cast<unsigned char>(m_rest.front());
            m_rest.remove_prefix(1);
            value |= std::uint64_t{byte & 0x7FU} << shift;
            if (byte < 0x80 && value <= most)
                return value;
            if (byte < 0x80)
                break;
        }
        reject();
        return 0;
    }

    /// The length of something that takes at least a byte for each element.
    std::size_t count() { return number(m_rest.empty() ? 0 : m_rest.size() - 1); }

    std::string text()
    {
        const std::size_t size = count();
        if (size > m_rest.size()) {
            reject();
            return {};
        }
        std::string result(m_rest.substr(0, size));
        m_rest.remove_prefix(size);
        return result;
    }

    std::vector<std::string> texts()
    {
        std::vector<std::string> values(count());
        for (std::string &value : values)
            value = text();
        return values;
    }

    ItemPtr state(std::string key)
    {
        const auto type = static_cast<ValueType>(number(static_cast<std::uint64_t>(ValueType::Raw)));
        const bool sealed = number(1) == 1;
        return makeItem({std::move(key), Value::decode(text(), sealed), text(), type});
    }

    void reject()
    {
        m_failed = true;
        m_rest = {};
    }

    bool failed() const { return m_failed; }
    bool isAtEnd() const { return m_rest.empty(); }

    template<typename T>
    std::optional<T> finish(T value) const
    {
        return m_failed || !m_rest.empty() ? std::nullopt : std::optional(std::move(value));
    }

private:
    std::string_view m_rest;
    bool m_failed = false;
};

void writeEntries(Encoder &out, std::span<const Entry> entries)
{
    out.number(entries.size());
    for (const Entry &entry : entries) {
        out.number((entry.base ? HasBase : 0U) | (entry.wanted ? HasWanted : 0U) | (entry.after ? HasPlace : 0U)
                   | (entry.renamedFrom.empty() ? 0U : IsRename));
        out.text(entry.key());
        if (entry.base)
            out.state(*entry.base);
        if (entry.wanted)
            out.state(*entry.wanted);
        if (entry.after)
            out.text(*entry.after);
        if (!entry.renamedFrom.empty())
            out.text(entry.renamedFrom);
    }
}

std::vector<Entry> readEntries(Decoder &in)
{
    std::vector<Entry> entries(in.count());
    for (Entry &entry : entries) {
        const auto flags = in.number(HasBase | HasWanted | HasPlace | IsRename);
        if ((flags & (HasBase | HasWanted)) == 0) {
            in.reject();
            return {};
        }
        std::string key = in.text();
        if ((flags & HasBase) != 0)
            entry.base = in.state(key);
        if ((flags & HasWanted) != 0)
            entry.wanted = in.state(std::move(key));
        if ((flags & HasPlace) != 0)
            entry.after = in.text();
        if ((flags & IsRename) != 0)
            entry.renamedFrom = in.text();
    }
    return entries;
}

void writeSnapshot(Encoder &out, const Snapshot &snapshot)
{
    out.number(snapshot.size());
    std::unordered_map<ReleaseNumber, std::size_t> stamps;
    for (const Row &row : snapshot) {
        out.text(row.item->key);
        out.state(*row.item);
        // A stamp is written out where it first appears; later rows give its index.
        const auto [stamp, isNew] = stamps.try_emplace(row.stamp->release, stamps.size());
        out.number(stamp->second);
        if (isNew) {
            out.number(row.stamp->release);
            out.text(row.stamp->author);
            out.number(row.stamp->time.time_since_epoch().count());
        }
    }
}

Snapshot readSnapshot(Decoder &in)
{
    Snapshot snapshot;
    std::vector<StampPtr> stamps;
    for (std::size_t left = in.count(); left > 0 && !in.failed(); --left) {
        ItemPtr item = in.state(in.text());
        const std::size_t index = in.number(stamps.size());
        if (index == stamps.size()) {
            stamps.push_back(std::make_shared<const Stamp>(Stamp{static_cast<ReleaseNumber>(in.number()), in.text(),
                                                                 Time(std::chrono::microseconds(in.number()))}));
        }
        snapshot.put({std::move(item), stamps[index]});
    }
    return snapshot;
}

} // namespace

std::string encodeEntries(std::span<const Entry> entries)
{
    Encoder out;
    writeEntries(out, entries);
    return out.take();
}

void streamEntries(std::span<const Entry> entries, const ByteSink &sink)
{
    Encoder out(sink);
    writeEntries(out, entries);
    out.flush();
}

std::optional<std::vector<Entry>> decodeEntries(std::string_view bytes)
{
    Decoder in(bytes);
    std::vector<Entry> entries = readEntries(in);
    return in.finish(std::move(entries));
}

std::string encodeRelease(const store::LoggedRelease &logged)
{
    Encoder out;
    writeEntries(out, logged.entries);
    if (logged.splices.empty() && !logged.keys)
        return out.take();
    out.number(logged.splices.size());
    for (const store::TextSplice &splice : logged.splices) {
        out.number(splice.at);
        out.text(splice.removed);
        out.text(splice.inserted);
    }
    if (logged.keys) {
        writeEntries(out, logged.keys->entries);
        out.texts(logged.keys->large);
        out.texts(logged.keys->shifts);
    }
    return out.take();
}

std::optional<store::LoggedRelease> decodeRelease(std::string_view bytes)
{
    Decoder in(bytes);
    store::LoggedRelease logged{readEntries(in)};
    logged.splices.resize(in.isAtEnd() ? 0 : in.count());
    for (store::TextSplice &splice : logged.splices)
        splice = {in.number(), in.text(), in.text()};
    if (!in.isAtEnd())
        logged.keys = {readEntries(in), in.texts(), in.texts()};
    return in.finish(std::move(logged));
}

void streamCheckpoint(const store::Checkpoint &checkpoint, const ByteSink &sink)
{
    Encoder out(sink);
    writeSnapshot(out, checkpoint.items);
    if (!checkpoint.keyStamps.isEmpty())
        writeSnapshot(out, checkpoint.keyStamps);
    out.flush();
}

std::string encodeCheckpoint(const store::Checkpoint &checkpoint)
{
    std::string bytes;
    streamCheckpoint(checkpoint, [&bytes](std::string_view piece) { bytes += piece; });
    return bytes;
}

std::optional<store::Checkpoint> decodeCheckpoint(std::string_view bytes)
{
    Decoder in(bytes);
    store::Checkpoint checkpoint{readSnapshot(in)};
    if (!in.isAtEnd())
        checkpoint.keyStamps = readSnapshot(in);
    return in.finish(std::move(checkpoint));
}

std::string encodeNames(std::span<const std::string> names)
{
    std::string bytes;
    for (const std::string &name : names)
        bytes.append(name) += '\n';
    return bytes;
}

std::vector<std::string> decodeNames(std::string_view bytes)
{
    std::vector<std::string> names;
    while (!bytes.empty())
        names.emplace_back(takePart(bytes, '\n'));
    return names;
}

std::string encodeOutcomes(std::span<const Outcome> outcomes)
{
    Encoder out;
    out.number(outcomes.size());
    for (const Outcome &outcome : outcomes) {
        out.text(outcome.namespaceId);
        for (const std::string &name : Scope::of(outcome.address).parts)
            out.text(name);
        const std::uint64_t gray = outcome.gray ? static_cast<std::uint64_t>(*outcome.gray) + 1 : 0;
        const auto action = static_cast<std::uint64_t>(outcome.action);
        out.number(action % ActionBase + ActionBase * (gray + ActionBase * (action / ActionBase)));
        out.number(outcome.release);
        out.number(outcome.released ? 1 : 0);
        for (const std::size_t count : {outcome.counts.creates, outcome.counts.updates, outcome.counts.deletes})
            out.number(count);
    }
    return out.take();
}

std::optional<std::vector<Outcome>> decodeOutcomes(std::string_view bytes)
{
    Decoder in(bytes);
    std::vector<Outcome> outcomes(in.count());
    for (Outcome &outcome : outcomes) {
        outcome = {in.text(), {in.text(), in.text(), in.text(), in.text()}};
        const std::uint64_t actions = in.number(2 * ActionBase * ActionBase - 1);
        const std::uint64_t action = actions % ActionBase + actions / ActionBase / ActionBase * ActionBase;
        if (action >= EnumNames<NamespaceAction>::values.size())
            return std::nullopt;
        outcome.action = static_cast<NamespaceAction>(action);
        if (const std::uint64_t gray = actions / ActionBase % ActionBase; gray != 0)
            outcome.gray = static_cast<GrayAction>(gray - 1);
        outcome.release = static_cast<ReleaseNumber>(in.number());
        outcome.released = in.number(1) == 1;
        outcome.counts = {in.number(), in.number(), in.number()};
    }
    return in.finish(std::move(outcomes));
}

std::string encodeFindings(std::span<const Finding> findings)
{
    Encoder out;
    for (const Finding &finding : findings) {
        // The count follows the kind if not all keys are listed.
        const bool isCut = finding.count > finding.keys.size();
        out.text(std::string(nameOf(finding.kind)) + (isCut ? ' ' + std::to_string(finding.count) : ""));
        out.text(finding.address.toString());
        out.text(finding.source ? finding.source->toString() : std::string());
        out.texts(finding.keys);
        out.texts(finding.names);
        out.text(finding.id);
    }
    return out.take();
}

std::optional<std::vector<Finding>> decodeFindings(std::string_view bytes)
{
    Decoder in(bytes);
    std::vector<Finding> findings;
    while (!in.isAtEnd()) {
        const std::string head(in.text());
        std::string_view count = head;
        const auto kind = fromName<FindingKind>(takePart(count, ' '));
        const Result<Address> address = Address::parse(in.text());
        const Result<Address> source = Address::parse(in.text());
        if (!kind || !address)
            return std::nullopt;
        Finding &finding = findings.emplace_back(
            Finding{*kind, *address, in.texts(), in.texts(), source ? std::optional(*source) : std::nullopt});
        finding.count = finding.keys.size();
        std::from_chars(count.data(), count.data() + count.size(), finding.count);
        finding.id = in.text();
        finding.needsConsent = !finding.id.empty();
    }
    return in.finish(std::move(findings));
}

} // namespace leto::codec
