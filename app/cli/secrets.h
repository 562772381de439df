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

} // namespace leto::cli
