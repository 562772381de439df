#pragma once

#include "core/model/clock.h"

#include <optional>
#include <string>

namespace leto {

/// One thing that someone did. It never holds an item's value.
struct AuditRecord {
    std::int64_t id = 0;
    Time time{};
    std::string user{};
    /// Where the request came from: a network address, or "local".
    std::string source{};
    /// A short verb such as "release", "create", "delete", "restore" or "mark".
    std::string action{};
    /// What it was done to: an address, a scope or a name.
    std::string target{};
    std::string detail{};
};

/// Empty fields match everything. Records come newest first.
struct AuditQuery {
    std::string user{};
    std::string action{};
    /// Matches a target that is this path or lies below it, without regard to case. A part "*" matches any name.
    std::string target{};
    /// If set, only records below this id: the next page.
    std::optional<std::int64_t> before{};
    std::size_t limit = 200;
    std::optional<Time> since{};
    std::optional<Time> until{};
};

} // namespace leto
