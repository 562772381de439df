#pragma once

#include "core/model/result.h"
#include "core/service/access/throttle.h"

namespace leto {

/// Slows down the guessing of passwords. Thread-safe.
class GuessLimit {
public:
    /// Counts a guess at the user's password, or refuses it as one too many.
    Result<> admit(std::string_view user, const std::string &source);
    /// Takes back one that was not wrong.
    void refund(std::string_view user, const std::string &source);

private:
    // The limit for a user from anywhere is the loosest, so that a stranger cannot easily lock someone out.
    Throttle m_byUserAndSource{5, std::chrono::seconds(30)};
    Throttle m_bySource{30, std::chrono::seconds(5)};
    Throttle m_byUser{50, std::chrono::seconds(10)};
};

} // namespace leto
