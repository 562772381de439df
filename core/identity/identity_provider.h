#pragma once

#include "core/service/access/provider_accounts.h"

namespace leto {

/// Who vouches for people. Its calls block, for a bounded time, and are thread-safe. ErrorKind::Unavailable means that
/// the provider did not answer.
class IdentityProvider {
public:
    IdentityProvider() = default;
    virtual ~IdentityProvider() = default;
    Q_DISABLE_COPY_MOVE(IdentityProvider)

    /// Fills in the answers. It gives up at the deadline, or once the provider has failed to answer.
    virtual void recheck(std::span<service::Recheck> rechecks, QDeadlineTimer deadline) = 0;

protected:
    using Answer = Result<std::optional<ProviderPerson>>;

    /// recheck(), for a provider whose ids of people start with `idPrefix`. `ask` gets the rest of the id.
    static void askInTurn(std::span<service::Recheck> rechecks, QDeadlineTimer deadline, std::string_view idPrefix,
                          const std::function<Answer(std::string_view id, ProviderPerson &known)> &ask);
};

/// The first line of a file that holds a password or a client's secret. Empty if no file is named.
Result<std::string> readSecretFile(const std::string &path);

} // namespace leto
