#pragma once

#include "core/model/requests/requests.h"

namespace leto {

/// A key that breaks a rule.
struct Breach {
    Address address;
    std::string key;
    /// In words: "db.* in every namespace: from 1 to 100".
    std::string rule{};
    /// A sentence that never quotes the value.
    std::string problem{};

    bool operator==(const Breach &) const = default;
};

struct RuleReport {
    /// The first thousand, in the order of their namespaces.
    std::vector<Breach> breaches{};
    std::size_t total = 0;
    /// There were rules to try, and no namespace to try them on.
    bool matchesNothing = false;
};

} // namespace leto

namespace leto::request {

/// Admin of the whole app, since its environments share them. Replaces the app's rules, and reports the released keys
/// that break the new ones. Those stay as they are, and block no edit of other keys. The app "*" has the rules for
/// all apps, which take an admin of everything.
struct SetRules {
    static constexpr Traits traits{Lane::Write, Feature::Rules, Body::Huge, Timeout::Long, Resend::IfNotRun};
    using Response = RuleReport;
    std::string app;
    /// The app's rules as they were read from Catalog::rules. Any others are a conflict.
    std::vector<Rule> base{};
    std::vector<Rule> rules{};
};

/// View; it covers the namespaces that the user may view. The released keys that break the app's rules, or
/// those for all apps. For the app "*", the keys of any app that break the latter.
struct CheckRules {
    static constexpr Traits traits{Lane::SlowRead, Feature::Rules, Body::Huge, Timeout::Long, Resend::Always};
    using Response = RuleReport;
    std::string app;
    /// Rules to try instead. They are not tried on secrets, whose values they could spell out.
    std::optional<std::vector<Rule>> rules{};
};

using RuleRequests = boost::mp11::mp_list<SetRules, CheckRules>;

} // namespace leto::request
