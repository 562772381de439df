#pragma once

#include "app/cli/command.h"
#include "core/model/records/delivery.h"

/// Waiting until the applications have a release.
namespace leto::cli {

struct WaitOptions {
    bool wait = false;
    std::optional<Duration> timeout;

    void define(Syntax &syntax);
    bool isWanted() const { return wait || timeout; }
    /// Fails if a wait is wanted and the backend knows no instances. To be asked before anything is written.
    Result<> checkPossible(Session &session) const;
};

/// Asks until every instance of the namespaces is up to date, or the time is up; only once if no wait is wanted.
Result<std::vector<Delivery>> followDeliveries(Session &session, std::span<const std::string> namespaceIds,
                                               const WaitOptions &options);

/// If a wait is wanted, waits for the namespaces of the receipt and reports on standard error, naming the instances
/// that are behind. Status::Differences if there are any, or if a gray change hides keys of the change.
Result<Status> waitForInstances(Session &session, const Receipt &receipt, const WaitOptions &options);

} // namespace leto::cli
