#include "core/secrets/box.h"

#include <sodium.h>

#include <mutex>

namespace leto::box {
namespace {

/// A sealed value tells its length to no more than this.
constexpr std::size_t PadBlock = 64;
constexpr auto Base64 = QByteArray::Base64UrlEncoding | QByteArray::OmitTrailingEquals;

static_assert(sizeof(Key) == crypto_box_PUBLICKEYBYTES && sizeof(Nonce) == crypto_box_NONCEBYTES);

void startSodium()
{
    [[maybe_unused]] static const int initialised = sodium_init();
}

unsigned char *bytesOf(std::string &text)
{
    return reinterpret_cast<unsigned char *>(text.data());
}

const unsigned char *bytesOf(std::string_view text)
{
    return reinterpret_cast<const unsigned char *>(text.data());
}

} // namespace

void fillRandomly(std::span<unsigned char> bytes)
{
    startSodium();
    randombytes_buf(bytes.data(), bytes.size());
}

std::string toHex(std::span<const unsigned char> bytes)
{
    std::string hex(2 * bytes.size(), '\0');
    sodium_bin2hex(hex.data(), hex.size() + 1, bytes.data(), bytes.size());
    return hex;
}

bool fromHex(std::string_view hex, std::span<unsigned char> bytes)
{
    return hex.size() == 2 * bytes.size()
        && sodium_hex2bin(bytes.data(), bytes.size(), hex.data(), hex.size(), nullptr, nullptr, nullptr) == 0;
}

void keyedHash(const Key &key, std::initializer_list<std::string_view> parts, std::span<unsigned char> hash)
{
    crypto_generichash_state state{};
    crypto_generichash_init(&state, key.data(), key.size(), hash.size());
    for (const std::string_view part : parts) {
        const std::string length = std::to_string(part.size()) + ':';
        crypto_generichash_update(&state, bytesOf(length), length.size());
        crypto_generichash_update(&state, bytesOf(part), part.size());
    }
    crypto_generichash_final(&state, hash.data(), hash.size());
}

Key publicHalf(const Key &privateKey)
{
    startSodium();
    Key publicKey{};
    crypto_scalarmult_base(publicKey.data(), privateKey.data());
    return publicKey;
}

std::string idOf(const Key &publicKey)
{
    return toHex(std::span(publicKey).first(SealedParts::KeyIdDigits / 2));
}

std::optional<Key> sharedKey(const Key &publicKey, const Key &privateKey)
{
    Key shared{};
    if (crypto_box_beforenm(shared.data(), publicKey.data(), privateKey.data()) != 0)
        return std::nullopt;
    return shared;
}

Result<Channel> channelTo(std::string_view publicKey)
{
    static std::mutex mutex;
    static std::string receiver;
    static Channel channel;
    if (publicKey.empty())
        return fail(ErrorKind::Invalid, QObject::tr("The store has no key for secrets yet"));
    const std::scoped_lock lock(mutex);
    if (receiver == publicKey)
        return channel;
    Key theirs{};
    Key mine{};
    fillRandomly(mine);
    const auto shared = fromHex(publicKey, theirs) ? sharedKey(theirs, mine) : std::nullopt;
    if (!shared)
        return fail(ErrorKind::Invalid, QObject::tr("The store's public key is damaged"));
    receiver = publicKey;
    channel = {idOf(theirs), publicHalf(mine), *shared};
    return channel;
}

std::string seal(const Channel &channel, SealKind kind, const Nonce &nonce, std::string_view owner,
                 std::string_view value)
{
    // The kind is repeated inside, so that nobody can pass a value off as one of another kind.
    std::string clear(1, static_cast<char>(kind));
    const std::size_t valueAt = clear.append(owner).append(1, '\n').size();
    clear.append(value);
    std::size_t padded = 0;
    clear.resize(clear.size() + PadBlock);
    sodium_pad(&padded, bytesOf(clear) + valueAt, value.size(), PadBlock, value.size() + PadBlock);
    clear.resize(valueAt + padded);

    std::string packed(channel.sender.begin(), channel.sender.end());
    packed.resize(sizeof(Key) + crypto_box_MACBYTES + clear.size());
    crypto_box_easy_afternm(bytesOf(packed) + sizeof(Key), bytesOf(clear), clear.size(), nonce.data(),
                            channel.shared.data());
    const std::string encoded =
        QByteArray::fromRawData(packed.data(), std::ssize(packed)).toBase64(Base64).toStdString();
    return SealedParts{kind, channel.keyId, toHex(nonce), encoded}.toString();
}

std::optional<Unpacked> unpack(const SealedParts &parts)
{
    Unpacked sealed{parts.kind};
    const auto packed = QByteArray::fromBase64Encoding(QByteArray(parts.box.data(), std::ssize(parts.box)),
                                                       Base64 | QByteArray::AbortOnBase64DecodingErrors);
    if (!packed || static_cast<std::size_t>(packed.decoded.size()) <= sizeof(Key) + crypto_box_MACBYTES
        || !fromHex(parts.nonce, sealed.nonce))
        return std::nullopt;
    std::copy_n(packed.decoded.begin(), sizeof(Key), sealed.sender.begin());
    sealed.cipher.assign(packed.decoded.begin() + sizeof(Key), packed.decoded.end());
    return sealed;
}

std::optional<Content> open(const Unpacked &sealed, const Key &shared)
{
    std::string clear(sealed.cipher.size() - crypto_box_MACBYTES, '\0');
    if (crypto_box_open_easy_afternm(bytesOf(clear), bytesOf(sealed.cipher), sealed.cipher.size(), sealed.nonce.data(),
                                     shared.data())
        != 0)
        return std::nullopt;
    const std::size_t end = clear.find('\n');
    std::size_t size = 0;
    if (end == std::string::npos || clear.front() != static_cast<char>(sealed.kind)
        || sodium_unpad(&size, bytesOf(clear) + end + 1, clear.size() - end - 1, PadBlock) != 0)
        return std::nullopt;
    return Content{clear.substr(1, end - 1), clear.substr(end + 1, size)};
}

} // namespace leto::box
