#include "core/secrets/key_ring.h"

namespace leto {
namespace {

constexpr std::string_view KeyLinePrefix = "leto-secret-key-1 ";
constexpr std::size_t SendersKept = 1024;

} // namespace

std::string KeyRing::withNewKey(std::string text)
{
    if (text.empty())
        text = "# The private keys of a Leto store, oldest first. Without them its secrets are lost.\n";
    if (!text.ends_with('\n'))
        text += '\n';
    box::Key key{};
    box::fillRandomly(key);
    return text.append(KeyLinePrefix).append(box::toHex(key)).append("\n");
}

Result<KeyRing> KeyRing::parse(std::string_view text, std::string_view publicKey)
{
    KeyRing ring;
    std::optional<Pair> current;
    int number = 0;
    for (const QByteArray &whole : QByteArray(text.data(), std::ssize(text)).split('\n')) {
        const std::string line = whole.trimmed().toStdString();
        ++number;
        if (line.empty() || line.starts_with('#'))
            continue;
        Pair pair;
        if (!line.starts_with(KeyLinePrefix) || !box::fromHex(line.substr(KeyLinePrefix.size()), pair.privateKey))
            return fail(ErrorKind::Unavailable, QObject::tr("Line %1 is not a key"), number);
        pair.publicKey = box::publicHalf(pair.privateKey);
        box::keyedHash(pair.privateKey, {"leto tags"}, pair.hashKey);
        if (publicKey.empty() || box::toHex(pair.publicKey) == publicKey)
            current = pair;
        ring.m_pairs.emplace(box::idOf(pair.publicKey), pair);
    }
    const auto shared = current ? box::sharedKey(current->publicKey, current->privateKey) : std::nullopt;
    if (!shared && publicKey.empty())
        return fail(ErrorKind::Unavailable, QObject::tr("It holds no key"));
    if (!shared)
        return fail(ErrorKind::Unavailable, QObject::tr("It does not hold this store's key, whose id is %1"),
                    publicKey.substr(0, SealedParts::KeyIdDigits));
    ring.m_own = {box::idOf(current->publicKey), current->publicKey, *shared};
    ring.m_hashKey = current->hashKey;
    return ring;
}

std::string KeyRing::publicKey() const
{
    return box::toHex(m_own.sender);
}

Result<box::Content> KeyRing::openValue(const Value &secret) const
{
    return open(std::string_view(secret.withUnmarking(false).encoded()));
}

Result<box::Content> KeyRing::open(std::string_view sealed) const
{
    const auto damaged = [] { return fail(ErrorKind::Invalid, QObject::tr("The sealed value is damaged")); };
    const auto parts = SealedParts::of(sealed);
    const auto unpacked = parts ? box::unpack(*parts) : std::nullopt;
    if (!unpacked)
        return damaged();
    const auto found = m_pairs.find(parts->keyId);
    if (found == m_pairs.end())
        return fail(ErrorKind::Invalid,
                    QObject::tr("The value is sealed to the key %1, which this store does not have. Enter it again"),
                    parts->keyId);
    const Pair &pair = found->second;
    // Only the store can vouch for the identity of a value.
    if (parts->kind == SealKind::Stored && unpacked->sender != pair.publicKey)
        return damaged();
    const auto shared = sharedKey(pair, unpacked->sender);
    auto content = shared ? box::open(*unpacked, *shared) : std::nullopt;
    if (!content)
        return damaged();
    return std::move(*content);
}

Result<std::string> KeyRing::clearValue(const Item &item) const
{
    if (const std::string *text = item.value.plain())
        return *text;
    Result<box::Content> content = openValue(item.value);
    if (!content)
        return failAt(fill(QObject::tr("Key %1"), inQuotes(item.key)), content.error());
    return std::move(content->value);
}

std::optional<box::Key> KeyRing::sharedKey(const Pair &pair, const box::Key &sender) const
{
    const std::scoped_lock lock(m_shared->mutex);
    auto &known = m_shared->known;
    if (const auto found = known.find({pair.publicKey, sender}); found != known.end())
        return found->second;
    const auto shared = box::sharedKey(sender, pair.privateKey);
    if (known.size() == SendersKept)
        known.clear();
    if (shared)
        known.emplace(std::pair(pair.publicKey, sender), *shared);
    return shared;
}

Result<std::string> KeyRing::storeAgain(const Value &stored) const
{
    const auto parts = stored.sealedParts();
    if (parts && parts->keyId == id())
        return parts->toString();
    LETO_TRY(content, openValue(stored));
    // Anyone can choose the nonce of another kind, and two values under one nonce give each other away.
    box::Nonce nonce{};
    if (!parts || parts->kind != SealKind::Stored || !box::fromHex(parts->nonce, nonce))
        return fail(ErrorKind::Invalid, QObject::tr("The sealed value is damaged"));
    return box::seal(m_own, SealKind::Stored, nonce, content.owner, content.value);
}

bool KeyRing::hasTag(const Value &stored, std::string_view clear) const
{
    const auto parts = stored.sealedParts();
    const auto pair = parts ? m_pairs.find(parts->keyId) : m_pairs.end();
    if (!parts || pair == m_pairs.end())
        return false;
    std::array<unsigned char, 16> tag{};
    box::keyedHash(pair->second.hashKey, {"value", clear}, tag);
    return parts->nonce.starts_with(box::toHex(tag));
}

std::string KeyRing::conceal(SealKind kind, std::string_view value, std::string_view owner, std::string_view salt) const
{
    box::Nonce nonce{};
    box::keyedHash(m_hashKey, {"concealed", value, owner, salt, std::string(1, static_cast<char>(kind))}, nonce);
    return box::seal(m_own, kind, nonce, owner, value);
}

} // namespace leto
