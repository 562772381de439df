#pragma once

#include <cstdint>

namespace leto {

/// What a node knows of its database and of the other nodes.
struct StoreHealth {
    bool reachable = true;
    /// Nodes that serve applications and hold a lease, this one included. Always 1 on SQLite.
    int nodes = 1;
    /// How often this node has lost its connection to the database.
    std::int64_t outages = 0;
    /// Announcements that had to wait for another node's lease to lapse.
    std::int64_t lapses = 0;
};

} // namespace leto
