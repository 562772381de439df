#pragma once

#include "core/identity/options.h"
#include "core/protocols/apollo_config/long_polls.h"
#include "core/protocols/apollo_config/network_policy.h"
#include "core/protocols/apollo_config/sightings_saver.h"
#include "core/protocols/log.h"
#include "core/protocols/replies/view_loader.h"
#include "core/protocols/spring/files.h"

namespace leto {

struct ServingOptions {
    /// The environment that is also served at the root; empty for none.
    std::string environment{};
    NetworkPolicy network{};
    /// Clients give up after 70 seconds or more, and proxies commonly after 60.
    std::chrono::milliseconds longestHold = std::chrono::seconds(55);
    /// The URL at which people reach the server's root, with no slash at its end. If empty, the advertised one.
    std::string publicUrl{};
    SignOnOptions signOn{};
};

/// What applications talk to: Apollo's client protocol, and Spring Cloud Config's. A read is answered on the calling
/// thread, from memory, unless a namespace has to be loaded or a large reply rendered. Thread-safe.
class ConfigService {
public:
    /// It uses the core only from open() on, so the core can be made later, with follow() and announce().
    ConfigService(Core &core, Metrics &metrics, const Log &log, ServingOptions options, CacheBudget budget);

    std::function<void()> follow(Ledger &ledger);
    void announce(Revision revision) { m_polls.announce(revision); }
    /// In a read. Returns whether the environment that is served at the root has yet to be created.
    Result<bool> open(Call &call);
    /// In a write.
    Result<> createEnvironment(Call &call) const;

    void answer(http::Request request, ClientCall call, http::ExchangePtr exchange);

    void tick();
    void endPolls() { m_polls.close(); }
    Result<> flush(QDeadlineTimer deadline);

    const ServingOptions &options() const { return m_options; }
    const InstanceTracker &instances() const { return m_instances; }

private:
    struct Pending {
        http::Request request;
        ClientCall call;
        http::ExchangePtr exchange;
        std::chrono::steady_clock::time_point began = std::chrono::steady_clock::now();
        int loads = 0;
        bool hasReopenedKeys = false;
        /// The store has been read for it, so a client that is still ahead has seen history that is gone.
        bool hasReadStore = false;
        /// What was loaded for it, held so that a full cache cannot lose one while the next is loaded.
        std::vector<DeliveryView::Loaded> loaded{};
        spring::Admitted spring{};
    };
    using Deliver = std::function<void(Pending &, const ReplyBodyPtr &)>;

    void admit(Pending &pending);
    void admitSpringClient(Pending &pending);
    void serveOnceAppIsKnown(Pending &pending);
    void admitAfterReopening(Pending &pending, const Error &cause);
    void discover(Pending &pending);
    void serve(Pending &pending);
    void fetch(Pending &pending);
    void fetchForSpringClient(Pending &pending);
    void fetchForClientAhead(Pending &pending);
    void fetchAfterLoading(Pending &pending, const NamespaceInfo &info);
    void render(Pending &pending, const ReplyKey &key, Rendering rendering, std::vector<Supplies> supplies,
                Deliver deliver);
    void deliver(Pending &pending, const Supplies &supplies, const ReplyBodyPtr &body);
    void deliverToSpringClient(Pending &pending, std::span<const spring::File> files, const ReplyBodyPtr &body);
    void track(const Pending &pending, const Supplies &supplies, bool hadFetched = false);
    void send(Pending &pending, http::Response frame, const ReplyBodyPtr &body);
    void respond(Pending &pending, http::Response response);
    void refuse(Pending &pending, const Error &error);
    void failToServe(Pending &pending, const Error &error);
    void logSparingly(const Pending &pending, int status, const QString &cause);

    Core &m_core;
    Metrics &m_metrics;
    const Log &m_log;
    const ServingOptions m_options;
    DeliveryView m_view;
    InstanceTracker m_instances;
    SightingsSaver m_keeper{m_core, m_instances};
    LongPolls m_polls{m_view, m_instances, m_metrics, m_options.longestHold};
    /// A fleet that is refused must not fill the log.
    Throttle m_logged{20, std::chrono::seconds(1)};
    ViewLoader m_loader{m_core, m_view};
    Replies m_replies;
};

} // namespace leto
