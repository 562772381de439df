#pragma once

#include "core/model/limits.h"
#include "core/model/requests/feature.h"
#include "core/model/result.h"

#include <boost/mp11/list.hpp>

#include <chrono>
#include <optional>

/// Everything that can be asked of a service core. A request is a value: Backend::call() carries it to an embedded core
/// or over HTTP, and service::handle() answers it. Each comment starts with the right that it needs.
/// Each feature has a header of its own requests, and all_requests.h joins their lists.
namespace leto::request {

/// Which of the core's threads answers: slow reads have their own, so that they hold up no quick one.
enum class Lane { Read, SlowRead, Write };

/// The most bytes that a server takes as the request's body.
enum class Body : std::uint32_t {
    None = 0,
    /// For what a stranger may send.
    Tiny = 4096,
    /// Names, labels and remarks.
    Small = limits::MiB / 8,
    /// An item of the largest size with every character escaped, or a long list of names.
    Large = 16 * limits::MiB,
    /// Any number of items, keys or rules.
    Huge = limits::ChangeBytes,
};

/// For how many seconds a server may be silent before the client gives up.
enum class Timeout { Short = 30, Long = 120, Hour = 3600 };

/// When a client that got no answer sends the request again.
enum class Resend {
    /// A person waits, and a second attempt would only wait for the identity provider again.
    Never,
    /// Only if it is known not to have been carried out.
    IfNotRun,
    /// It writes nothing, or the service recognises it when it comes again.
    Always,
};

/// In place of a feature, for a request that every backend answers.
inline constexpr std::optional<Feature> EveryBackend;

/// Each request has one, named `traits`, and a type named `Response`. Nothing has a default, so nothing is forgotten.
struct Traits {
    constexpr Traits(Lane lane, std::optional<Feature> feature, Body body, Timeout timeout, Resend resend)
        : lane(lane), feature(feature), bodyLimit(static_cast<std::size_t>(body)), timeout(static_cast<int>(timeout)),
          resend(resend)
    {
    }

    constexpr bool writes() const { return lane == Lane::Write; }

    Lane lane;
    /// What a backend must have to answer it.
    std::optional<Feature> feature;
    std::size_t bodyLimit;
    std::chrono::seconds timeout;
    Resend resend;
};

template<typename Request>
using ResultOf = Result<typename Request::Response>;

} // namespace leto::request
