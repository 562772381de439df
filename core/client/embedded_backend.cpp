#include "core/client/embedded_backend.h"

#include "core/service/queries.h"
#include "core/service/settings.h"
#include "core/service/submit.h"

#include <QPromise>

namespace leto {
namespace {

enum class Access { Read, Write };

template<Access access, typename T, typename... Parameters, typename... Arguments>
Reply<T> callCore(Core &core, Result<T> (*operation)(Call &, Parameters...), Arguments... arguments)
{
    QPromise<Result<T>> promise;
    promise.start();
    Reply<T> reply = promise.future();
    auto bound = [operation, ... arguments = std::move(arguments)](Call &call) {
        return operation(call, arguments...);
    };
    auto done = [promise = std::move(promise)](Result<T> result) mutable {
        promise.addResult(std::move(result));
        promise.finish();
    };
    if constexpr (access == Access::Write)
        core.write(Caller::local(), std::move(bound), std::move(done));
    else
        core.read(Caller::local(), std::move(bound), std::move(done));
    return reply;
}

} // namespace

EmbeddedBackend::EmbeddedBackend(Lifecycle &lifecycle, const StoreOptions &options)
    : m_path(options.path), m_core(lifecycle, options, [this](Revision) { emit changed(); })
{
}

Reply<Catalog> EmbeddedBackend::catalog()
{
    return callCore<Access::Read>(m_core, service::catalog);
}

Reply<NamespaceState> EmbeddedBackend::read(std::string namespaceId, std::optional<ReleaseNumber> release)
{
    return callCore<Access::Read>(m_core, service::read, std::move(namespaceId), release);
}

Reply<std::vector<HistoryRecord>> EmbeddedBackend::history(HistoryQuery query)
{
    return callCore<Access::Read>(m_core, service::history, std::move(query));
}

Reply<ItemChangeSet> EmbeddedBackend::changesOf(std::string namespaceId, ReleaseNumber release)
{
    return callCore<Access::Read>(m_core, service::changesOf, std::move(namespaceId), release);
}

Reply<Preview> EmbeddedBackend::preview(Change change)
{
    return callCore<Access::Read>(m_core, service::preview, std::move(change));
}

Reply<Receipt> EmbeddedBackend::submit(Change change)
{
    return callCore<Access::Write>(m_core, service::submit, std::move(change));
}

Reply<std::vector<Mark>> EmbeddedBackend::marks(std::string app)
{
    return callCore<Access::Read>(m_core, service::marks, std::move(app));
}

Reply<> EmbeddedBackend::changeMarks(std::vector<Mark> marks, Marking marking)
{
    return callCore<Access::Write>(m_core, service::changeMarks, std::move(marks), marking);
}

Reply<> EmbeddedBackend::setEnvironments(std::vector<Environment> environments)
{
    return callCore<Access::Write>(m_core, service::setEnvironments, std::move(environments));
}

Reply<std::vector<AuditRecord>> EmbeddedBackend::audit(AuditQuery query)
{
    return callCore<Access::Read>(m_core, service::audit, std::move(query));
}

} // namespace leto
