#pragma once

#include "app/desktop/workspace/draft.h"

namespace leto {

class Banner;
class Workspace;

/// Why the item of that namespace cannot be revealed; empty if it can.
QString whyNotReveal(const Workspace &workspace, const Address &address, const ItemPtr &item);

enum class SecretScope { Rows, Document };

/// Marks the rows as secret or, if they all are, unmarks them. The store makes its key first if it has none. `notice`
/// gets what the user should know.
void toggleSecret(Workspace &workspace, const DraftPtr &draft, std::vector<RowId> rows, Banner &notice,
                  SecretScope scope = SecretScope::Rows);

/// Asks the service for the clear value, which it audits. `notice` gets the refusal, and `then` is not called.
void fetchSecret(Workspace &workspace, const Address &address, const ItemPtr &item, Banner &notice,
                 std::function<void(const Item &clear)> then);

/// Shows the clear value in a dialog that closes by itself.
void revealSecret(Workspace &workspace, const Address &address, const ItemPtr &item, Banner &notice);

} // namespace leto
