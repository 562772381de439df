#pragma once

#include "core/model/result.h"

namespace leto {

/// Chooses the clients that have one of the addresses, or one of the labels, or fall within either percentage.
struct AudienceRule {
    /// If set, only clients of this app. That matters for a public namespace, which other apps read.
    std::string app{};
    /// Addresses, networks such as 10.1.0.0/16, or "*" for any.
    std::vector<std::string> ips{};
    std::vector<std::string> labels{};
    /// Of the addresses, from 0 to 100. Raising it keeps every client that was chosen before.
    std::int64_t percent = 0;
    /// The same of the labels, for clients whose addresses change. It chooses none that has no label.
    std::int64_t labelPercent = 0;

    bool choosesNobody() const { return ips.empty() && labels.empty() && percent == 0 && labelPercent == 0; }
    bool operator==(const AudienceRule &) const = default;
};

/// The clients that get a gray change: those that any of the rules chooses.
using Audience = std::vector<AudienceRule>;

/// What a client says of itself.
struct ClientTraits {
    std::string_view app;
    std::string_view ip;
    std::string_view label;
};

Result<> validateAudience(const Audience &audience);
/// The percentage is drawn afresh for each namespace, so that the same clients do not always go first.
bool isChosen(const Audience &audience, std::string_view namespaceId, const ClientTraits &client);
/// Such as "10.0.0.7, label canary, 25%".
QString describeAudience(const Audience &audience);

} // namespace leto
