#include "core/client/git/git_backend.h"

#include "core/client/foreign/text_backend.h"
#include "core/client/git/key_counts.h"
#include "core/client/git/submission.h"
#include "core/client/git/team_settings.h"
#include "core/client/git/timeline.h"

namespace leto::git {
namespace {

class GitBackend : public foreign::TextBackend {
public:
    GitBackend(Lifecycle &lifecycle, const Settings &settings)
        : m_repository(
            settings,
            [this](std::size_t done, std::size_t total) { emit progressed(QObject::tr("Fetching"), done, total); },
            [this] { emit changed(); }),
          m_registration(registerWith(lifecycle))
    {
        using namespace request;
        serveEach<ReadNamespace, ListFiles, PreviewChange, Submit, Propose>(
            [this](const auto &request) { return answer(request); });
        serveEach<ListMarks, ChangeMarks, SetEnvironments, SetRules, CheckRules>(
            [this](const auto &request) { return TeamSettings(m_repository).answer(request); });
        serveEach<ListActivity, GetActivity, ComposeRevert, ListReleasesAt, ComposeRollback>(
            [this]<typename Request>(const Request &request) -> ResultOf<Request> {
                LETO_TRY(tree, m_repository.known());
                LETO_CHECK(tree->requireLayout());
                return Timeline(m_repository, tree).answer(request);
            });
    }

    QString location() const override { return m_repository.settings().location; }

    Capabilities capabilities() const override
    {
        const QString noClients = QObject::tr("Git does not serve the files to clients");
        return {{
            {Feature::Ordering, QObject::tr("In a repository, keys stay where the file has them")},
            {Feature::Proposals, QObject::tr("A proposal is a branch, which is reviewed and merged on the git host")},
            {Feature::Schedules, QObject::tr("Git cannot release at a set time")},
            {Feature::Accounts, QObject::tr("The git host decides who may read and push")},
            {Feature::Gray, noClients},
            {Feature::Sharing, noClients},
            {Feature::AccessKeys, noClients},
            {Feature::Instances, noClients},
            {Feature::Secrets,
             QObject::tr("Git keeps every value for good and in plain text, so it cannot hold a secret")},
            {Feature::Webhooks, QObject::tr("Webhooks are set on the git host")},
            {Feature::Upkeep, QObject::tr("A repository is backed up and checked with git")},
        }};
    }

private:
    Result<> poll() override
    {
        LETO_CHECK(m_repository.refresh());
        return {};
    }

    bool isReachable() const override { return m_repository.host().isReachable(); }
    void interrupt() override { m_repository.program().interrupt(); }

    Result<Catalog> catalogFor(const request::GetCatalog &request) override
    {
        LETO_TRY(tree, request.since ? m_repository.known() : m_repository.recentOrOffline());
        // A caller who is behind has been told by the feed, which has just asked the host.
        if (request.since == tree->revision()) {
            LETO_TRY(fresh, m_repository.recentOrOffline());
            tree = std::move(fresh);
        }
        resumePolling();
        LETO_CHECK(tree->requireLayout());
        Catalog catalog = tree->catalog(request.scope.value_or(Scope()));
        catalog.user = m_repository.identity().name;
        LETO_CHECK(m_counts.fillIn(*tree, catalog.namespaces));
        return catalog;
    }

    Result<foreign::TextHistory> historyOf(const std::string &namespaceId) override
    {
        LETO_TRY(tree, m_repository.known());
        LETO_TRY(file, tree->require(namespaceId));
        return m_repository.historyOf(tree, *file);
    }

    Result<std::vector<NamespaceState>> readEach(std::span<const NamespaceInfo> namespaces) override
    {
        LETO_TRY(tree, m_repository.known());
        std::vector<const File *> files;
        for (const NamespaceInfo &info : namespaces) {
            if (const File *file = tree->find(info.id))
                files.push_back(file);
        }
        LETO_TRY(texts, m_repository.textsOf(files));
        std::vector<NamespaceState> states;
        for (std::size_t i = 0; i < files.size(); ++i) {
            if (Result<NamespaceState> state = foreign::stateOfText(files[i]->info, texts[i]))
                states.push_back(std::move(*state));
        }
        return states;
    }

    Result<NamespaceState> answer(const request::ReadNamespace &request)
    {
        LETO_TRY(history, historyOf(request.namespaceId));
        const ReleaseNumber release = request.release.value_or(history.info().release);
        return request.withAuthors ? history.stampedStateAt(release) : history.stateAt(release);
    }

    Result<FileListing> answer(const request::ListFiles &request)
    {
        LETO_TRY(tree, m_repository.known());
        if (!request.layout && !request.folder)
            return tree->listing();
        LETO_TRY(tried, Tree::of({tree, &tree->log()}, tree->teamText(), request, 0));
        return tried->listing();
    }

    Result<Preview> answer(const request::PreviewChange &request)
    {
        LETO_TRY(tree, m_repository.known());
        return Submission(m_repository, tree, request.change, capabilities()).preview();
    }

    Result<Receipt> answer(const request::Submit &request)
    {
        LETO_TRY(tree, m_repository.recent());
        return Submission(m_repository, tree, request.change, capabilities()).release(request.accept);
    }

    Result<Proposal> answer(const request::Propose &request)
    {
        LETO_TRY(tree, m_repository.recent());
        return Submission(m_repository, tree, request.change, capabilities()).propose(request.accept);
    }

    Repository m_repository;
    KeyCounts m_counts{m_repository};
    Lifecycle::Registration m_registration;
};

} // namespace

std::unique_ptr<Backend> makeBackend(Lifecycle &lifecycle, const Settings &settings)
{
    return std::make_unique<GitBackend>(lifecycle, settings);
}

} // namespace leto::git
