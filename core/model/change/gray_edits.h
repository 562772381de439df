#pragma once

#include "core/model/change/gray.h"

#include <functional>

/// Adding to a gray change. A namespace has only one, so more edits or more clients have to join it.
namespace leto {

/// `audience` with the rule's clients added. A rule with no address, label or percentage stands for all of its app.
Audience withClients(Audience audience, const AudienceRule &clients);
/// Whether the rule chooses every client that the audience does.
bool choosesAllOf(const AudienceRule &rule, const Audience &audience);

/// Says whether an author gave a key its state, be it a value or its absence.
using KeyFilter = std::function<bool(const std::string &key)>;

} // namespace leto
