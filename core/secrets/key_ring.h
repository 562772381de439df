#pragma once

#include "core/secrets/box.h"

#include <map>
#include <mutex>

namespace leto {

/// A store's private keys: the current one, and earlier ones for what was sealed before a rotation. Thread-safe.
class KeyRing {
public:
    /// The text of a key file, which may be empty, with a new key at its end.
    static std::string withNewKey(std::string text);

    /// The current key is the one with that public half or, if none is given, the last.
    static Result<KeyRing> parse(std::string_view text, std::string_view publicKey = {});

    std::string publicKey() const;
    const std::string &id() const { return m_own.keyId; }

    Result<box::Content> open(std::string_view sealed) const;
    Result<box::Content> openValue(const Value &secret) const;
    /// A plain item's value as it is.
    Result<std::string> clearValue(const Item &item) const;
    /// Seals a value to the store's own key. Only the same arguments repeat it, so it tells nothing of other values.
    std::string conceal(SealKind kind, std::string_view value, std::string_view owner, std::string_view salt) const;
    /// A stored value, sealed to the current key. It stays one and the same value.
    Result<std::string> storeAgain(const Value &stored) const;
    /// Whether a stored value has the tag of format 8 stores, by which anyone can tell that two secrets are equal.
    bool hasTag(const Value &stored, std::string_view clear) const;

private:
    struct Pair {
        box::Key privateKey{};
        box::Key publicKey{};
        box::Key hashKey{};
    };
    struct SharedKeys {
        std::mutex mutex;
        /// By the public keys of receiver and sender.
        std::map<std::pair<box::Key, box::Key>, box::Key> known;
    };

    KeyRing() = default;
    std::optional<box::Key> sharedKey(const Pair &pair, const box::Key &sender) const;

    /// By id.
    std::map<std::string, Pair, std::less<>> m_pairs;
    /// From the current key to itself.
    box::Channel m_own;
    box::Key m_hashKey{};
    std::unique_ptr<SharedKeys> m_shared = std::make_unique<SharedKeys>();
};

} // namespace leto
