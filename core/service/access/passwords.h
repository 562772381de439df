#pragma once

#include "core/model/requests/account_requests.h"
#include "core/service/access/guess_limit.h"
#include "core/service/call.h"

#include <QThreadPool>

namespace leto {

class Core;

/// The requests that hash a password. Each reads the account, hashes on a thread of its own, and then writes.
class Passwords {
public:
    explicit Passwords(Core &core);

    void handle(const Caller &caller, const request::SignIn &request,
                const std::function<void(Result<IssuedToken>)> &done);
    void handle(const Caller &caller, const request::SetPassword &request, const std::function<void(Result<>)> &done);

    bool waitUntilIdle(QDeadlineTimer deadline);

private:
    /// Counts a guess at the user's password, and a place in the queue for hashing.
    Result<> admit(const Caller &caller, std::string_view user);
    /// Follows admit(). `work` returns whether the guess was right.
    void hashThen(const Caller &caller, std::string_view user, std::function<bool()> work);

    Core &m_core;
    GuessLimit m_guesses;
    std::atomic<int> m_waiting = 0;
    QThreadPool m_hasher;
};

namespace service {

/// Audits a sign-in with a wrong name or password, and gives its error.
Failure refuseSignIn(Call &call, std::string_view user);

} // namespace service

} // namespace leto
