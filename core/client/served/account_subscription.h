#pragma once

#include "core/client/backend.h"
#include "core/client/served/subscription.h"

#include <QTimer>

namespace leto {

/// Reads through a backend, with the user's own rights. That gets no gray change, and is not among the instances.
/// Revealing a secret needs the release role, and is audited once for each release.
class AccountSubscription : public Subscription {
public:
    AccountSubscription(Backend &backend, std::vector<Address> addresses);

    void start(bool follows) override;
    void report(const ServedCopies &copies, std::optional<ApplyFailure> failure) override;

private:
    void refresh();
    Result<NamespaceState> read(const Address &address);
    Result<ServedCopy> reveal(const Address &address, const NamespaceState &state);
    /// Returns whether any copy has changed.
    Result<bool> readAll();

    Backend &m_backend;
    const std::vector<Address> m_addresses;
    ServedCopies m_copies;
    /// What each copy was made from.
    std::vector<std::optional<Snapshot>> m_sealed;
    bool m_follows = false;
    int m_failures = 0;
    QTimer m_due;
};

} // namespace leto
