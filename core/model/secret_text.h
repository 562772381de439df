#pragma once

#include "core/model/change.h"

/// What can be told about secrets, and shown of them, with no key. core/secrets seals and opens them.
namespace leto {

/// What people see in place of a secret.
inline constexpr std::string_view SecretMask = "••••••••";
/// What files, the clipboard and other programs get in place of one.
inline constexpr std::string_view SecretPlaceholder = "<leto:secret>";

/// Whether the text is either of those. It is never a value: overlay() takes it to mean "leave the value as it is", and
/// validation refuses it.
bool standsForSecret(std::string_view text);

/// The value, or the mask.
std::string_view shownValue(const Item &item);
/// The item itself or, for a secret, a plain string item that holds SecretPlaceholder. Null stays null.
ItemPtr exported(const ItemPtr &item);

/// Whether either side is secret. Then neither value may be shown, although one may still be plain.
bool holdsSecret(const Entry &entry);
/// The entry with the mask for both values if it holdsSecret(). Only for showing.
Entry masked(Entry entry);
Conflict masked(Conflict conflict);

enum class SecretStep {
    None,   ///< No secret, or its value stays.
    Set,    ///< A secret gets a value, or another one.
    Mark,   ///< A plain key becomes secret.
    Unmark, ///< A secret becomes plain.
};
SecretStep secretStepOf(const Entry &entry);
/// A few words to show beside the masks, such as "becomes secret". Empty for None.
QString describeSecretStep(SecretStep step);

/// A secret that asks the service to make it plain. It stays sealed, and masked, until it is released.
ItemPtr unmarked(const Item &secret);
bool isUnmarking(const Item &item);

/// Whether the key's name suggests a password, token or private key.
bool looksLikeSecret(std::string_view key);

/// A sealed value is `leto1K.KEYID.NONCE.BOX`, where K is one of these.
enum class SealKind : char {
    /// As a client makes it. Sealing one value twice gives different texts.
    Sent = 'c',
    /// The base of a key that is being marked, which was plain when its author saw it. In a release it has a tag too.
    WasPlain = 'p',
    /// As the store keeps it. Its nonce starts with a tag: a hash of the value that takes the private key to compute.
    Stored = 's',
};

struct SealedParts {
    SealKind kind = SealKind::Sent;
    bool unmarks = false;
    std::string_view keyId{};
    std::string_view nonce{};
    std::string_view box{};

    static constexpr std::string_view Prefix = "leto1";
    static constexpr std::size_t KeyIdDigits = 8;
    static constexpr std::size_t NonceDigits = 48;
    static constexpr std::size_t TagDigits = 32;

    /// Nothing if the text does not have that shape.
    static std::optional<SealedParts> of(std::string_view sealed);
    std::string toString() const;
};

/// Whether it is the sealed base of a key that is being marked.
bool wasPlain(const Item &item);
/// Whether a released entry made its key secret and left the value as it was.
bool onlyMarks(const Entry &entry);

ItemPtr withSealedValue(const Item &item, std::string sealed);

/// Stands in history for the fingerprint of a change that had plain values of a key which is secret now.
inline constexpr std::string_view WithheldFingerprint =
    "0000000000000000000000000000000000000000000000000000000000000000";

} // namespace leto
