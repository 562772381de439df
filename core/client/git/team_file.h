#pragma once

#include "core/model/records/catalog.h"

namespace leto::git {

/// What a team keeps for Leto at the top of its repository. People may edit it by hand.
struct TeamFile {
    static constexpr std::string_view Path = ".leto.yaml";

    /// The error names the line.
    static Result<TeamFile> parse(const std::string &text);
    /// `old` with only the lines changed that have to be, so that its comments stay.
    Result<std::string> writeOver(const std::string &old) const;

    std::optional<std::string> layout{};
    std::optional<std::string> folder{};
    std::vector<Environment> environments{};
    std::vector<Mark> marks{};
    std::vector<Rule> rules{};

    bool operator==(const TeamFile &) const = default;
};

} // namespace leto::git
