#pragma once

#include "core/client/backend.h"
#include "core/client/remote/http_channel.h"
#include "core/client/remote/offline_cache.h"

namespace leto {

namespace wire {
struct HttpForm;
}

/// A letod, over its HTTP API.
class RemoteBackend : public Backend {
public:
    struct Settings {
        QUrl url;
        std::string token{};
        QList<QSslCertificate> authorities{};
        QString cacheFolder{};
    };

    RemoteBackend(Lifecycle &lifecycle, const Settings &settings);

    QString location() const override { return m_location; }
    Capabilities capabilities() const override { return {.signIn = true}; }
    bool isOnline() const override { return m_online; }
    void setToken(const std::string &token) override;
    void send(const Envelope &envelope) override;

protected:
    /// The feed is followed only once somebody listens.
    void connectNotify(const QMetaMethod &signal) override;

private:
    /// One request, through all its attempts.
    struct Transfer {
        HttpCall call;
        /// The server recognises it if it comes again.
        bool repeatable = false;
        /// Its name in the offline cache; empty if it is not kept.
        QString cacheName{};
        /// Gets the body of the reply, and says whether the cache may keep that.
        std::function<bool(const Result<std::string_view> &)> finish{};
        int attempts = 0;
        /// An earlier attempt may have landed.
        bool inDoubt = false;
        /// Until when it is sent again although it is known not to have been carried out.
        QDeadlineTimer patience{};
    };

    template<typename Request>
    void dispatch(const std::shared_ptr<Pending<Request>> &pending);
    HttpCall makeCall(const wire::HttpForm &form);
    void attempt(const std::shared_ptr<Transfer> &transfer);
    void conclude(const std::shared_ptr<Transfer> &transfer, const HttpAnswer &answer);
    bool shouldResend(const Transfer &transfer, const HttpAnswer &answer, const Error &error) const;
    void refreshCache(const Catalog &catalog);
    void followFeed(const std::string &tag);
    void noteReach(const HttpAnswer &answer);

    const QString m_location;
    const OfflineCache m_cache;
    std::mutex m_mutex;
    std::string m_token;
    std::atomic<bool> m_online = true;
    std::atomic<bool> m_wantsFeed = false;
    /// On the channel's thread.
    bool m_followsFeed = false;
    HttpChannel m_channel;
};

/// For an answer of the Leto server at `location` that is no success.
Error errorOf(const HttpAnswer &answer, const QString &location);

} // namespace leto
