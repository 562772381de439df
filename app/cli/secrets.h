#pragma once

#include "app/cli/session.h"

/// What the commands share about secrets.
namespace leto::cli {

/// The store's public key, which it makes now if it has none.
Result<std::string> publicKey(Session &session);

/// The change as it may be shown, saved or sent: see protectChange(). Also tells the user what marking a key leaves
/// behind, and of new keys that look like secrets.
Result<Change> protectSecrets(Session &session, Change change, bool forPlan);

/// Says that a file has placeholders where these items have secrets, if there are any.
void noticeLeftOut(Session &session, std::span<const ItemPtr> items);

/// Sets a file's clear values against the secrets of a namespace, which only the service can do, and only for the
/// release role. A value that is the same becomes the secret itself; one that differs stays. Returns the keys that
/// could not be compared, and leaves their values too.
Result<std::vector<std::string>> matchSecrets(Session &session, const Catalog &catalog, const NamespaceState &state,
                                              std::vector<SourceItem> &source);
QString describeUncompared(const Address &address, std::span<const std::string> keys);

} // namespace leto::cli
