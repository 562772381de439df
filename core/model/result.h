#pragma once

#include "core/model/names.h"
#include "core/model/text.h"

#include <QObject>

#include <tl/expected.hpp>

#include <array>
#include <memory>
#include <vector>

namespace leto {

struct Conflict;
struct Finding;
struct Proposal;

enum class ErrorKind {
    Invalid,         ///< Bad usage or input.
    NotFound,        ///< No such namespace, release or key.
    Conflict,        ///< Someone else changed the same thing. Nothing was written.
    Unauthenticated, ///< No credential, or one that is wrong, expired or revoked.
    Forbidden,       ///< The caller lacks the right.
    Busy,            ///< A lock was not free in time, or a rate was exceeded.
    Unavailable,     ///< The disk, store or server failed. Nothing was written.
    OutcomeUnknown,  ///< The write may or may not have landed. Sending the same change again is safe.
};

template<>
struct EnumNames<ErrorKind> {
    static constexpr std::array<std::string_view, 8> values{"invalid",   "not-found", "conflict",    "unauthenticated",
                                                            "forbidden", "busy",      "unavailable", "outcome-unknown"};
};

struct Error {
    ErrorKind kind = ErrorKind::Invalid;
    /// Plain text that names the cause and the place.
    QString message;
    /// Every conflicting key of a refused change, or null.
    std::shared_ptr<const std::vector<Conflict>> conflicts = nullptr;
    /// The findings that a refused change needs consent to, or null.
    std::shared_ptr<const std::vector<Finding>> findings = nullptr;
    /// What is stored is not what was written.
    bool isDamage = false;
    /// Some of the change has been written, and the message says what.
    bool isPartial = false;
    /// What became of a change that a protected branch has refused, or null.
    std::shared_ptr<const Proposal> proposal = nullptr;
};

template<typename T = void>
class [[nodiscard]] Result : public tl::expected<T, Error> {
public:
    using tl::expected<T, Error>::expected;
};

using Failure = tl::unexpected<Error>;

/// `return fail(ErrorKind::Invalid, QObject::tr("Line %1: ..."), line);` See fill() for the arguments.
template<typename... Arguments>
Failure fail(ErrorKind kind, const QString &pattern, const Arguments &...arguments)
{
    return Failure(Error{kind, fill(pattern, arguments...)});
}

/// As fail(), for something stored that is not what was written.
template<typename... Arguments>
Failure failAsDamaged(const QString &pattern, const Arguments &...arguments)
{
    return Failure(Error{.kind = ErrorKind::Unavailable, .message = fill(pattern, arguments...), .isDamage = true});
}

/// The same error with "PLACE: " before its message.
inline Failure failAt(const QString &place, Error error)
{
    error.message = place + QStringLiteral(": ") + error.message;
    return Failure(std::move(error));
}

} // namespace leto

/// Returns the error of a failed Result from the enclosing function.
#define LETO_CHECK(...)                                                                                                \
    do {                                                                                                               \
        if (auto letoChecked = (__VA_ARGS__); !letoChecked)                                                            \
            return ::leto::Failure(std::move(letoChecked.error()));                                                    \
    } while (false)

/// Declares `name` as the value of a Result, or returns its error from the enclosing function.
// NOLINTBEGIN(bugprone-macro-parentheses): `name` is a declarator.
#define LETO_TRY(name, ...)                                                                                            \
    auto name##OrError = (__VA_ARGS__);                                                                                \
    if (!name##OrError)                                                                                                \
        return ::leto::Failure(std::move(name##OrError.error()));                                                      \
    auto &name = *name##OrError
// NOLINTEND(bugprone-macro-parentheses)
