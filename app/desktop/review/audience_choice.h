#pragma once

#include "core/model/change/gray.h"

#include <functional>
#include <map>

namespace leto {

class Workspace;

/// The clients that the user has chosen for a change that had none, and the gray changes that it would join.
class AudienceChoice {
public:
    /// Reads the gray changes of those namespaces, and calls `then` with a choice that joins them as they are now. It
    /// has the audience of the first, if there is one. The service refuses to join one that has changed since.
    static void read(Workspace &workspace, std::span<const Address> addresses, QObject *context,
                     std::function<void(Result<AudienceChoice>)> then);

    /// Gives the edits of the change this audience.
    Change appliedTo(Change change) const;

    /// Empty for all clients.
    Audience audience{};

private:
    /// By namespace id.
    std::map<std::string, Gray> m_joined;
};

} // namespace leto
