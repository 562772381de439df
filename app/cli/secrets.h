#pragma once

#include "app/cli/session.h"

/// What the commands share about secrets.
namespace leto::cli {

/// The store's public key, which it makes now if it has none. A dry run is refused then.
Result<std::string> publicKey(Session &session, bool isDryRun = false);

/// Seals the plain side of each entry whose other side is secret: see protectChange().
Result<Change> protectSecrets(Session &session, Change change);
/// The change as it may be shown or saved, with no plain value of a key that the service says is secret.
Result<Change> sealSecretKeys(Session &session, Change change);

/// Says that a file has placeholders where these items have secrets, if there are any.
void noticeLeftOut(Session &session, std::span<const ItemPtr> items);

} // namespace leto::cli
