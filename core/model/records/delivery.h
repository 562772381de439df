#pragma once

#include "core/model/records/policy.h"
#include "core/model/records/release.h"

/// Access keys, and the proof that applications have a release.
namespace leto {

enum class KeyMode {
    Enforce,  ///< The app's reads in that environment must be signed, from now on and for good.
    Observe,  ///< Its signatures are accepted, and it shuts nobody out.
    Disabled, ///< Its signatures are refused.
};

template<>
struct EnumNames<KeyMode> {
    static constexpr std::array<std::string_view, 3> values{"enforce", "observe", "disabled"};
};

/// What is told of an access key after it has been created.
struct AccessKey {
    std::int64_t id = 0;
    std::string app{};
    std::string env{};
    KeyMode mode = KeyMode::Enforce;
    std::string name{};
    std::string author{};
    Time created{};
    /// Set while it waits for approval, and is disabled: the mode that it will then have.
    std::optional<KeyMode> proposedMode{};
    /// While it waits, only those who still have the right to approve.
    std::vector<std::string> approvers{};
    std::vector<ApprovalNeed> missingApprovals{};
    ApprovalEffect yourApproval = ApprovalEffect::None;

    bool operator==(const AccessKey &) const = default;
};

struct IssuedAccessKey {
    AccessKey key;
    std::string secret;
};

/// The step at which "letoctl run" or "letoctl sync" has failed to apply a release.
enum class ApplyFailure { Keys, Write, Check, Reload, Start };

template<>
struct EnumNames<ApplyFailure> {
    static constexpr std::array<std::string_view, 5> values{"keys", "write", "check", "reload", "start"};
};

/// A running application, as it describes itself. Its text comes from the network.
struct Instance {
    std::string app{};
    std::string ip{};
    /// The one that it asks for, which need not be the one that supplies it.
    std::string cluster{};
    std::string label{};
    /// The access key that signed its last read; 0 if none did.
    std::int64_t accessKey = 0;
    Time lastSeen{};
    /// The release of the namespace that it last fetched or, if it reports that, applied; 0 if none.
    ReleaseNumber release = 0;
    /// It fetched a gray change along with that release.
    bool gray = false;
    /// It has what it would be served now.
    bool current = false;
    /// Tells apart those on one machine. Only one that reports what it has applied gives a name.
    std::string name{};
    /// It has fetched what it would be served now, and could not apply that.
    std::optional<ApplyFailure> failure{};

    bool operator==(const Instance &) const = default;
};

/// The instances that a namespace supplies now, also through cluster fallback or as a public namespace.
struct Delivery {
    NamespaceInfo info;
    /// Sorted by app, address, cluster, label and name.
    std::vector<Instance> instances{};
    /// A server has seen more instances than it can track, so some may be missing.
    bool partial = false;
};

struct DeliverySummary {
    /// Such as "38 of 40 instances have release 12".
    QString text;
    std::size_t total = 0;
    /// Those that do not have it yet.
    std::vector<Instance> behind{};

    bool isComplete() const { return behind.empty(); }
};

/// How far the namespace's current release, and its gray change if it has one, have come.
DeliverySummary summariseDelivery(const Delivery &delivery);
/// Such as "shop at 10.0.0.7 (cluster east, label canary)". Safe on a terminal.
QString describeInstance(const Instance &instance);
/// Such as "release 11", "release 12 with gray" or "nothing yet".
QString describeHolding(const Instance &instance);
/// "current", "behind", or such as "check failed".
QString describeState(const Instance &instance);

} // namespace leto
