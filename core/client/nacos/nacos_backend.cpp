#include "core/client/nacos/nacos_backend.h"

#include "core/client/foreign/text_backend.h"
#include "core/client/nacos/releases.h"
#include "core/client/nacos/submission.h"
#include "core/model/requests/account_requests.h"

namespace leto::nacos {
namespace {

class NacosBackend : public foreign::TextBackend {
public:
    NacosBackend(Lifecycle &lifecycle, const Settings &settings)
        : m_server(m_channelLifecycle, settings),
          m_directory(
              m_server,
              [this](std::size_t done, std::size_t total) { emit progressed(QObject::tr("Listing"), done, total); },
              [this] { emit changed(); }),
          m_registration(registerWith(lifecycle))
    {
        using namespace request;
        serveEach<ReadNamespace, ListFiles, PreviewChange, Submit, SignIn, SignOut>(
            [this](const auto &request) { return answer(request); });
    }

    QString location() const override { return m_server.settings().location; }

    Capabilities capabilities() const override
    {
        const QString noProposals = QObject::tr("Nacos has no proposals. Pass a plan file around instead");
        return {
            {
                {Feature::AtomicChanges, QObject::tr("Nacos writes one document at a time, and each is live at once")},
                {Feature::Activity, QObject::tr("Nacos has no record of changes across documents")},
                {Feature::Undeletion,
                 QObject::tr("Nacos does not list deleted documents. Restore one from the history in its console")},
                {Feature::Ordering, QObject::tr("On Nacos, keys stay where the document has them")},
                {Feature::Marks, QObject::tr("Nacos has no place to keep marks")},
                {Feature::Environments, QObject::tr("Nacos's namespaces are set in its console")},
                {Feature::Proposing, noProposals},
                {Feature::Proposals, noProposals},
                {Feature::Schedules, QObject::tr("Nacos cannot release at a set time")},
                {Feature::Accounts, QObject::tr("Nacos's users and permissions are in its console")},
                {Feature::Gray, QObject::tr("Nacos's beta releases are managed in its console")},
                {Feature::Sharing, QObject::tr("On Nacos, each client names the documents that it shares")},
                {Feature::AccessKeys, QObject::tr("Nacos's users and permissions are in its console")},
                {Feature::Instances, QObject::tr("Nacos's listeners are listed in its console")},
                {Feature::Secrets,
                 QObject::tr("Nacos shows every value to whoever may read it, so it cannot hold a secret")},
                {Feature::Rules, QObject::tr("Nacos has no place to keep rules")},
                {Feature::Webhooks, QObject::tr("Nacos has no webhooks that Leto can set")},
                {Feature::Upkeep, QObject::tr("Nacos is backed up and checked through its database")},
            },
            true};
    }

    void setToken(const std::string &token) override
    {
        m_server.link().setToken(token);
        m_directory.expire();
        resumePolling();
    }

private:
    Result<> poll() override
    {
        LETO_CHECK(m_directory.refresh());
        return {};
    }

    bool isReachable() const override { return m_server.link().isOnline(); }
    void interrupt() override { std::ignore = m_channelLifecycle.close(); }

    Result<Catalog> catalogFor(const request::GetCatalog &request) override
    {
        // A caller who is behind has been told by the feed, which has just listed the server.
        LETO_CHECK(request.since && *request.since < m_directory.revision() ? m_directory.known()
                                                                            : m_directory.recent());
        const Scope scope = request.scope.value_or(Scope());
        // For one app of the usual size, releases cost little, and a deletion needs them as its guard.
        constexpr std::size_t Few = 32;
        Catalog catalog = m_directory.catalog(scope);
        if (!scope.app() || catalog.namespaces.size() > Few)
            return catalog;
        std::erase_if(catalog.namespaces, [](const NamespaceInfo &info) { return info.revision != 0; });
        LETO_CHECK(readEach(catalog.namespaces));
        return m_directory.catalog(scope);
    }

    Result<Found> locate(const std::string &namespaceId)
    {
        if (!m_directory.find(namespaceId))
            LETO_CHECK(m_directory.recent());
        if (std::optional<Found> found = m_directory.find(namespaceId))
            return std::move(*found);
        return fail(ErrorKind::NotFound, QObject::tr("Nacos does not have this document"));
    }

    Result<foreign::TextHistory> historyOf(const std::string &namespaceId) override
    {
        LETO_TRY(found, locate(namespaceId));
        return readHistory(m_server, found.key, found.info);
    }

    Result<std::vector<NamespaceState>> readEach(std::span<const NamespaceInfo> namespaces) override
    {
        std::vector<Found> configs;
        for (const NamespaceInfo &info : namespaces) {
            if (std::optional<Found> found = m_directory.find(info.id))
                configs.push_back(std::move(*found));
        }
        LETO_CHECK(m_directory.read(configs));
        std::vector<NamespaceState> states;
        for (const Found &found : configs) {
            if (Result<NamespaceState> state = found.state())
                states.push_back(std::move(*state));
        }
        return states;
    }

    Result<NamespaceState> answer(const request::ReadNamespace &request)
    {
        LETO_TRY(found, locate(request.namespaceId));
        LETO_CHECK(m_directory.read({&found, 1}));
        if (request.release.value_or(found.info.release) == found.info.release)
            return found.state();
        LETO_TRY(history, readHistory(m_server, found.key, found.info));
        return history.stateAt(*request.release);
    }

    Result<FileListing> answer(const request::ListFiles &request)
    {
        return m_directory.tryLayout(request.layout.value_or(m_server.settings().layout));
    }

    Result<Preview> answer(const request::PreviewChange &request)
    {
        return Submission(m_server, m_directory, request.change, capabilities()).preview();
    }

    Result<Receipt> answer(const request::Submit &request)
    {
        Result<Receipt> receipt =
            Submission(m_server, m_directory, request.change, capabilities()).submit(request.accept);
        if (receipt)
            receipt->revision = m_directory.revision();
        emit changed();
        return receipt;
    }

    Result<IssuedToken> answer(const request::SignIn &request)
    {
        LETO_TRY(secret, m_server.signIn(request.user, request.password));
        return IssuedToken{{.user = request.user, .created = currentTime(), .session = true}, std::move(secret)};
    }

    /// Nacos cannot revoke a token. It expires.
    Result<> answer(const request::SignOut & /*request*/) { return {}; }

    /// Closed by interrupt(), after the submit in flight has had its time.
    Lifecycle m_channelLifecycle{std::chrono::seconds(1)};
    Server m_server;
    Directory m_directory;
    Lifecycle::Registration m_registration;
};

} // namespace

std::unique_ptr<Backend> makeBackend(Lifecycle &lifecycle, const Settings &settings)
{
    return std::make_unique<NacosBackend>(lifecycle, settings);
}

} // namespace leto::nacos
