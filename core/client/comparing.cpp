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

Result<std::vector<std::pair<NamespaceInfo, Address>>> pairsFor(const Catalog &catalog, const Catalog &targets,
                                                                const PromotionRequest &request, const Address &target)
{
    if (request.wholeApp)
        return counterparts(catalog, {{request.source.app, request.source.env}}, targets, {{target.app, target.env}});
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

PendingPromotionInput::PendingPromotionInput(const Connected &from, const Connected &to,
                                             const PromotionRequest &request)
    : m_isFromOtherStore(&from.backend != &to.backend), m_started(start(from, to, request))
{
}

Result<> PendingPromotionInput::start(const Connected &sources, const Connected &targets,
                                      const PromotionRequest &request)
{
    const auto readMarks = [&](Backend &backend, const std::string &app) {
        if (const std::pair key(&std::as_const(backend), folded(app)); !m_marks.contains(key))
            m_marks.emplace(key, marksOf(backend, app));
    };
    // Each source is read once, so that all targets get the same release of it.
    std::map<std::string, Source> read;
    for (const Address &target : request.targets) {
        LETO_TRY(pairs, pairsFor(sources.catalog, targets.catalog, request, target));
        for (const auto &[from, to] : pairs) {
            const Result<NamespaceInfo> existing = targets.catalog.require(to);
            if (!existing && existing.error().kind == ErrorKind::Forbidden)
                return Failure(existing.error());
            if (!read.contains(from.id)) {
                read[from.id].state =
                    sources.backend.readValues(from.id, request.release ? request.release : request.asOfRelease);
                if (request.release)
                    read[from.id].changes = sources.backend.changesOf(from.id, *request.release);
                readMarks(sources.backend, from.address.app);
            }
            m_routes.push_back({read[from.id], to, secretKeysAt(targets.backend, targets.catalog, to)});
            if (existing) {
                m_routes.back().target = targets.backend.readValues(existing->id);
                readMarks(targets.backend, to.app);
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
        PromotionRoute route{.source = std::move(source),
                             .to = pending.to,
                             .secretKeys = std::move(secretKeys),
                             .isFromOtherStore = m_isFromOtherStore};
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
