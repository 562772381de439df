#include "core/client/apollo/apollo_backend.h"

#include "core/client/apollo/directory.h"
#include "core/client/apollo/history.h"
#include "core/client/apollo/submission.h"
#include "core/client/foreign/foreign_backend.h"
#include "core/model/requests/account_requests.h"

namespace leto::portal {
namespace {

class ApolloBackend : public foreign::ForeignBackend {
public:
    ApolloBackend(Lifecycle &lifecycle, const Settings &settings)
        : m_portal(m_channelLifecycle, settings), m_directory(m_portal, [this] { emit changed(); }),
          m_registration(registerWith(lifecycle))
    {
        using namespace request;
        serveEach<GetCatalog, ReadNamespace, ListHistory, GetChanges, PreviewChange, Submit, SignIn, SignOut>(
            [this](const auto &request) { return answer(request); });
    }

    QString location() const override { return m_portal.settings().location; }
    Capabilities capabilities() const override
    {
        return capabilitiesOf(m_portal.settings(), m_portal.link().hasLogin());
    }

    void setToken(const std::string &token) override
    {
        m_portal.setToken(token);
        m_directory.expire();
        resumePolling();
    }

private:
    Result<> poll() override { return m_directory.poll(); }
    /// A round is a few calls, however large the portal is.
    Duration pauseAfter(Duration /*round*/) const override { return std::chrono::seconds(5); }
    bool isReachable() const override { return m_portal.link().isOnline(); }
    void interrupt() override { std::ignore = m_channelLifecycle.close(); }

    /// The whole catalog is a right answer to a request for less.
    Result<Catalog> answer(const request::GetCatalog & /*request*/) { return m_directory.catalog(); }

    Result<NamespaceState> answer(const request::ReadNamespace &request)
    {
        LETO_TRY(address, m_directory.addressOf(request.namespaceId));
        const Directory::Ticket asked = m_directory.ticket();
        Result<Content> content = m_portal.read(address);
        if (!content)
            return failAt(printable(address.toString()), content.error());
        const NamespaceInfo info = m_directory.note(address, content->published, asked);
        if (request.release && *request.release != info.release) {
            LETO_TRY(earlier, contentAt(m_portal, address, content->working, *request.release));
            return NamespaceState{info, earlier.published.release, earlier.released()};
        }
        return NamespaceState{info, content->published.release, content->released()};
    }

    Result<std::vector<HistoryRecord>> answer(const request::ListHistory &request)
    {
        LETO_TRY(address, m_directory.addressOf(request.namespaceId));
        return portal::history(m_portal, address, request);
    }

    Result<ItemChangeSet> answer(const request::GetChanges &request)
    {
        LETO_TRY(address, m_directory.addressOf(request.namespaceId));
        return portal::changesOf(m_portal, address, request.release);
    }

    Result<Preview> answer(const request::PreviewChange &request)
    {
        return Submission(m_portal, request.change).preview();
    }

    Result<Receipt> answer(const request::Submit &request)
    {
        const auto note = [this](const Address &address, const Published &latest) {
            m_directory.note(address, latest, m_directory.ticket());
        };
        Result<Receipt> receipt =
            Submission(m_portal, request.change, !request.emergency.empty(), note).submit(request.accept);
        if (std::ranges::count(request.change.sets, NamespaceAction::Create, &ItemChangeSet::action) > 0)
            m_directory.expire();
        if (receipt)
            receipt->revision = m_directory.revision();
        emit changed();
        return receipt;
    }

    Result<IssuedToken> answer(const request::SignIn &request)
    {
        LETO_TRY(secret, m_portal.link().signIn(request.user, request.password));
        return IssuedToken{{.user = request.user, .created = currentTime(), .session = true}, std::move(secret)};
    }

    Result<> answer(const request::SignOut & /*request*/) { return m_portal.link().signOut(); }

    /// Closed by interrupt(), after the submit in flight has had its time.
    Lifecycle m_channelLifecycle{std::chrono::seconds(1)};
    mutable Portal m_portal;
    Directory m_directory;
    Lifecycle::Registration m_registration;
};

} // namespace

std::unique_ptr<Backend> makeBackend(Lifecycle &lifecycle, const Settings &settings)
{
    return std::make_unique<ApolloBackend>(lifecycle, settings);
}

} // namespace leto::portal
