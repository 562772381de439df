#pragma once

#include "core/model/result.h"

#include <boost/mp11/list.hpp>

/// Everything that can be asked of a service core. A request is a value: Backend::call() carries it to an embedded core
/// or over HTTP, and service::handle() answers it. Each comment starts with the right that it needs.
/// Each feature has a header of its own requests, and all_requests.h joins their lists.
namespace leto::request {

/// Which of the core's threads answers: slow reads have their own, so that they hold up no quick one.
enum class Lane { Read, SlowRead, Write };

// NOLINTBEGIN(bugprone-macro-parentheses)
#define LETO_REQUEST(onLane, ...)                                                                                      \
    static constexpr Lane lane = Lane::onLane;                                                                         \
    using Response = __VA_ARGS__
// NOLINTEND(bugprone-macro-parentheses)

template<typename Request>
using ResultOf = Result<typename Request::Response>;

} // namespace leto::request
