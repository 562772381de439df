#pragma once

#include "core/model/requests/requests.h"

namespace leto {

/// What one round of background work did.
struct DueWork {
    std::vector<ProposalId> released{};
    std::vector<ProposalId> held{};
    std::size_t delivered = 0;
    /// Attempts that failed, whether or not another will follow.
    std::size_t undelivered = 0;
};

} // namespace leto

namespace leto::request {

/// Release. Sets or moves the time at which an open proposal is released, with the caller's rights as they are then. It
/// must have any approval that it needs, and merge now. Revising the proposal voids the schedule.
struct ScheduleProposal {
    static constexpr Traits traits{Lane::Write, Feature::Schedules, Body::Small, Timeout::Long, Resend::IfNotRun};
    using Response = Proposal;
    ProposalId id = 0;
    /// Of the change that was read.
    std::string fingerprint{};
    Time time{};
    /// To findings that have come up since it was proposed. Any that come up later hold it.
    Consent accept{};
};

/// Release, or its author. Also clears a hold.
struct UnscheduleProposal {
    static constexpr Traits traits{Lane::Write, Feature::Schedules, Body::Small, Timeout::Short, Resend::IfNotRun};
    using Response = Proposal;
    ProposalId id = 0;
};

/// Only on an embedded store; a server does this by itself. Releases the proposals whose time has come, and makes the
/// webhook attempts that are due.
struct RunDue {
    static constexpr Traits traits{Lane::Write, Feature::Schedules, Body::Small, Timeout::Short, Resend::IfNotRun};
    using Response = DueWork;
};

/// Without the one that no server answers.
using ScheduleRequests = boost::mp11::mp_list<ScheduleProposal, UnscheduleProposal>;

} // namespace leto::request
