#pragma once

#include "core/model/items/secret_text.h"

#include <array>

/// The libsodium calls behind sealing.h and key_ring.h. See docs/internals/storage.md for the layout.
namespace leto::box {

using Key = std::array<unsigned char, 32>;
using Nonce = std::array<unsigned char, 24>;

/// What two parties need to exchange boxes.
struct Channel {
    /// The id of the store's key.
    std::string keyId{};
    Key sender{};
    Key shared{};
};

struct Content {
    /// The namespace that the value is for: its id, or its address in lower case.
    std::string owner;
    std::string value;
};

/// What the rest of a sealed value is opened with.
struct Unpacked {
    SealKind kind = SealKind::Sent;
    Key sender{};
    Nonce nonce{};
    std::string cipher{};
};

void fillRandomly(std::span<unsigned char> bytes);
std::string toHex(std::span<const unsigned char> bytes);
/// Returns whether the text has exactly that many bytes.
bool fromHex(std::string_view hex, std::span<unsigned char> bytes);
/// BLAKE2b, of 16 to 64 bytes.
void keyedHash(const Key &key, std::initializer_list<std::string_view> parts, std::span<unsigned char> hash);

Key publicHalf(const Key &privateKey);
std::string idOf(const Key &publicKey);
/// Nothing for a public key that no private key has.
std::optional<Key> sharedKey(const Key &publicKey, const Key &privateKey);
/// From a throwaway key to the store's. Agreeing on a key costs fifty times what a box does, so one serves for many
/// values. It lives in memory only, where the values were too.
Result<Channel> channelTo(std::string_view publicKey);

std::string seal(const Channel &channel, SealKind kind, const Nonce &nonce, std::string_view owner,
                 std::string_view value);
std::optional<Unpacked> unpack(const SealedParts &parts);
std::optional<Content> open(const Unpacked &sealed, const Key &shared);

} // namespace leto::box
