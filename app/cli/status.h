#pragma once

#include "core/model/result.h"

namespace leto::cli {

/// The exit status. The numbers are public.
enum class Status { Done = 0, Differences = 1, BadInput = 2, Conflict = 3, NotPermitted = 4, Unreachable = 5 };

constexpr Status statusOf(ErrorKind kind)
{
    switch (kind) {
    case ErrorKind::Invalid:
    case ErrorKind::NotFound:
        return Status::BadInput;
    case ErrorKind::Conflict:
        return Status::Conflict;
    case ErrorKind::Unauthenticated:
    case ErrorKind::Forbidden:
        return Status::NotPermitted;
    case ErrorKind::Busy:
    case ErrorKind::Unavailable:
    case ErrorKind::OutcomeUnknown:
        break;
    }
    return Status::Unreachable;
}

} // namespace leto::cli
