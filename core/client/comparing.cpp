#include "core/client/comparing.h"

namespace leto {
namespace {

/// Qt 6.4 has no call for a ready future that later versions do not deprecate.
template<typename T>
Reply<T> emptyReply()
{
    QPromise<Result<T>> promise;
    promise.start();
    promise.addResult(Result<T>(T()));
    promise.finish();
    return promise.future();
}

Result<std::vector<std::pair<NamespaceInfo, Address>>> pairsFor(const Catalog &catalog, const PromotionRequest &request,
                                                                const Address &target)
{
    if (request.wholeApp)
        return counterparts(catalog, {{request.source.app, request.source.env}}, {{target.app, target.env}});
    LETO_TRY(source, catalog.require(request.source));
    return std::vector{std::pair(std::move(source), target)};
}

} // namespace

Reply<std::vector<Mark>> marksOf(Backend &backend, const std::string &app)
{
    return backend.capabilities().has(Feature::Marks) ? backend.marks(app) : emptyReply<std::vector<Mark>>();
}

Reply<std::vector<std::string>> secretKeysAt(Backend &backend, const Catalog &catalog, const Address &address)
{
    return catalog.publicKey.empty() ? emptyReply<std::vector<std::string>>()
                                     : backend.call(request::ListSecretKeys{address});
}

PendingMatches::PendingMatches(Backend &backend, SecretQuestions questions)
    : m_questions(std::move(questions)),
      m_reply(m_questions.isEmpty() ? emptyReply<std::vector<std::string>>() : backend.call(m_questions.request()))
{
}

PendingPromotionInput::PendingPromotionInput(Backend &backend, const Catalog &catalog, const PromotionRequest &request)
    : m_started(start(backend, catalog, request))
{
}

Result<> PendingPromotionInput::start(Backend &backend, const Catalog &catalog, const PromotionRequest &request)
{
    const auto readMarks = [&](const std::string &app) {
        if (!m_marks.contains(folded(app)))
            m_marks.emplace(folded(app), marksOf(backend, app));
    };
    // Each source is read once, so that all targets get the same release of it.
    std::map<std::string, Source> sources;
    for (const Address &target : request.targets) {
        LETO_TRY(pairs, pairsFor(catalog, request, target));
        for (const auto &[from, to] : pairs) {
            const Result<NamespaceInfo> existing = catalog.require(to);
            if (!existing && existing.error().kind == ErrorKind::Forbidden)
                return Failure(existing.error());
            if (!sources.contains(from.id)) {
                sources[from.id].state = backend.read(from.id, request.release);
                if (request.release)
                    sources[from.id].changes = backend.changesOf(from.id, *request.release);
                readMarks(from.address.app);
            }
            m_routes.push_back({sources[from.id], to, secretKeysAt(backend, catalog, to)});
            if (existing) {
                m_routes.back().target = backend.read(existing->id);
                readMarks(to.app);
            }
        }
    }
    return {};
}

Result<PromotionInput> PendingPromotionInput::wait() const
{
    LETO_CHECK(Result<>(m_started));
    PromotionInput input;
    for (const Route &pending : m_routes) {
        LETO_TRY(source, pending.source.state.result());
        LETO_TRY(secretKeys, pending.secretKeys.result());
        PromotionRoute route{.source = std::move(source), .to = pending.to, .secretKeys = std::move(secretKeys)};
        if (pending.target) {
            LETO_TRY(target, pending.target->result());
            route.target = std::move(target);
        }
        if (pending.source.changes) {
            LETO_TRY(changes, pending.source.changes->result());
            route.onlyChanges = std::move(changes.entries);
        }
        input.routes.push_back(std::move(route));
    }
    for (const auto &[app, reply] : m_marks) {
        LETO_TRY(marks, reply.result());
        std::ranges::move(marks, std::back_inserter(input.marks));
    }
    return input;
}

} // namespace leto
