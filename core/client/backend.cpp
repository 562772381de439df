#include "core/client/backend.h"

namespace leto {

Reply<Catalog> Backend::catalog()
{
    return call(request::GetCatalog{});
}

Reply<NamespaceState> Backend::read(std::string namespaceId, std::optional<ReleaseNumber> release)
{
    return call(request::ReadNamespace{std::move(namespaceId), release});
}

Reply<NamespaceState> Backend::readValues(std::string namespaceId, std::optional<ReleaseNumber> release)
{
    return call(request::ReadNamespace{std::move(namespaceId), release, false});
}

Reply<std::vector<HistoryRecord>> Backend::history(HistoryQuery query)
{
    return call(request::ListHistory{std::move(query)});
}

Reply<ItemChangeSet> Backend::changesOf(std::string namespaceId, ReleaseNumber release)
{
    return call(request::GetChanges{std::move(namespaceId), release});
}

Reply<Preview> Backend::preview(Change change)
{
    return call(request::PreviewChange{std::move(change)});
}

Reply<Receipt> Backend::submit(Change change)
{
    return call(request::Submit{std::move(change)});
}

Reply<std::vector<Mark>> Backend::marks(std::string app)
{
    return call(request::ListMarks{std::move(app)});
}

Reply<> Backend::changeMarks(std::vector<Mark> marks, Marking marking)
{
    return call(request::ChangeMarks{std::move(marks), marking});
}

Reply<> Backend::setEnvironments(std::vector<Environment> environments)
{
    return call(request::SetEnvironments{std::move(environments)});
}

Reply<std::vector<AuditRecord>> Backend::audit(AuditQuery query)
{
    return call(request::ListAudit{std::move(query)});
}

} // namespace leto
