#pragma once

#include "core/model/change/change.h"

/// What can be told about secrets, and shown of them, with no key. core/secrets seals and opens them.
namespace leto {

/// Whether the text is SecretMask or SecretPlaceholder. It is never a value: overlay() takes it to mean "leave the
/// value as it is", and validation refuses it.
bool standsForSecret(std::string_view text);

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

/// See Value::isUnmarking().
ItemPtr unmarked(const Item &secret);

/// Whether the key's name suggests a password, token or private key.
bool looksLikeSecret(std::string_view key);

/// Whether another program has encrypted the plain value: Spring's {cipher} or SOPS's ENC[...]. Null is not.
bool isCiphertext(const ItemPtr &item);

/// Whether it is the sealed base of a key that is being marked.
bool wasPlain(const Item &item);

ItemPtr withSealedValue(const Item &item, std::string sealed);

/// Stands in history for the fingerprint of a change that had plain values of a key which is secret now.
inline constexpr std::string_view WithheldFingerprint =
    "0000000000000000000000000000000000000000000000000000000000000000";

} // namespace leto
