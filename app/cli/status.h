#pragma once

#include "core/model/result.h"

namespace leto::cli {

/// The exit status. The numbers are public.
enum class Status { Done = 0, Differences = 1, BadInput = 2, Conflict = 3, NotPermitted = 4, Unreachable = 5 };

struct ErrorMeaning {
    Status status;
    /// The "kind" of an error in JSON.
    std::string_view name;
};

constexpr ErrorMeaning meaningOf(ErrorKind kind)
{
    switch (kind) {
    case ErrorKind::Invalid:
        return {Status::BadInput, "invalid"};
    case ErrorKind::NotFound:
        return {Status::BadInput, "not-found"};
    case ErrorKind::Conflict:
        return {Status::Conflict, "conflict"};
    case ErrorKind::Unauthenticated:
        return {Status::NotPermitted, "unauthenticated"};
    case ErrorKind::Forbidden:
        return {Status::NotPermitted, "forbidden"};
    case ErrorKind::Busy:
        return {Status::Unreachable, "busy"};
    case ErrorKind::Unavailable:
        return {Status::Unreachable, "unavailable"};
    case ErrorKind::OutcomeUnknown:
        break;
    }
    return {Status::Unreachable, "outcome-unknown"};
}

} // namespace leto::cli
