#pragma once

#include "core/model/items/secret_text.h"

/// Sealing, which takes only the store's public key: Catalog::publicKey or, while that is empty, what
/// request::MakeSecretKey gives. A value is sealed for one namespace. Releasing it in another is a copy, which takes
/// the release role on the first. All of this is quick, and thread-safe.
namespace leto {

/// As validateValue(), for the clear text of a secret: the error never quotes it.
Result<> validateSecretValue(std::string_view clear, ValueType type);

/// A plain item, sealed as that kind with no check of its value.
Result<ItemPtr> sealAs(SealKind kind, const Item &item, std::string_view publicKey, const Address &address);
/// The item as a secret; one that is secret already stays as it is. Fails if its value does not suit its type.
Result<ItemPtr> sealItem(const Item &item, std::string_view publicKey, const Address &address);

/// Whether protectEntry() has anything to do: one side is secret and the other plain.
bool needsProtection(const Entry &entry);
bool needsProtection(const Change &change);

/// Makes an entry safe to keep on disk. A plain value over a secret one is sealed, since only unmarked() makes a key
/// plain. So is the plain base of a key that is being marked; the service still checks it, but here it no longer equals
/// the released item.
Result<Entry> protectEntry(Entry entry, std::string_view publicKey, const Address &address);
/// Also seals the base of a plain key that is renamed to a secret one.
Result<Change> protectChange(Change change, std::string_view publicKey);

/// Whether the entry is one that a document's gray change has for a list. Its base is whatever the release has at that
/// position, so one side can be secret and the other rightly plain.
bool isKeptByPosition(const ItemChangeSet &set, const Entry &entry);

/// Flags the deletes whose key is renamed to a secret one.
std::vector<bool> renamedToSecrets(std::span<const Entry> entries);

/// What to tell whoever marks a key that has had plain values.
QString markingNotice();

} // namespace leto
