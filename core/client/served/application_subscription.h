#pragma once

#include "core/client/remote/remote_backend.h"
#include "core/client/served/subscription.h"

namespace leto {

/// Reads from a server as an application does: signed with an access key, woken by a long poll, and among the
/// instances.
class ApplicationSubscription : public Subscription {
public:
    struct Identity {
        /// Empty for unsigned reads.
        std::string accessKey{};
        /// See Instance.
        std::string name{};
        std::string label{};
        std::string ip{};
    };

    /// The addresses differ only in their names.
    ApplicationSubscription(Lifecycle &lifecycle, const RemoteBackend::Settings &server, Identity identity,
                            std::span<const Address> addresses);

    void start(bool follows) override;
    void report(const ServedCopies &copies, std::optional<ApplyFailure> failure) override;

private:
    /// What the server is told about one namespace.
    struct Progress {
        std::int64_t notification = -1;
        /// The receipt of what is in use.
        std::string applied{};
        std::optional<ApplyFailure> failure{};
        std::string failedReleaseKey{};
    };

    HttpCall callFor(const std::string &path, std::vector<std::pair<std::string_view, std::string>> query) const;
    /// A round reads each namespace in turn. Rounds never overlap, so no report overtakes a later one.
    void beginRound();
    void read(std::size_t index);
    void endRound(const Result<> &outcome);
    void poll(int failures);
    /// Returns whether the answer tells of a release.
    bool takeNotifications(const HttpAnswer &answer);

    const QString m_location;
    const Identity m_identity;
    // These belong to the channel's thread.
    ServedCopies m_copies;
    std::vector<Progress> m_progress;
    bool m_follows = false;
    bool m_isInRound = false;
    bool m_needsRound = false;
    bool m_awaitsRetry = false;
    bool m_hasNews = true;
    int m_failures = 0;
    int m_reportsToSend = 0;
    int m_reportsInRound = 0;
    HttpChannel m_channel;
};

} // namespace leto
