#include "core/model/change/validate.h"
#include "core/service/handlers.h"

#include <QStringList>

#include <set>

namespace leto::service {
namespace {

/// The live namespaces of an app, in every environment and cluster, by folded name.
std::multimap<std::string, NamespaceInfo> namespacesOf(const Ledger &ledger, std::string_view app)
{
    std::multimap<std::string, NamespaceInfo> namespaces;
    for (const NamespaceInfo *info : validateName(app) ? ledger.within({{std::string(app)}}) : NamespaceIndex::List())
        namespaces.emplace(folded(info->address.name), *info);
    return namespaces;
}

/// A mark tells that its key exists somewhere, so it takes the role on a namespace with that key, or on all of them.
Result<bool> reachesMark(Call &call, Role role, const Mark &mark,
                         const std::multimap<std::string, NamespaceInfo> &namespaces)
{
    const auto [first, last] = namespaces.equal_range(folded(mark.namespaceName));
    const auto allowed = [&](const auto &named) { return call.may(role, named.second); };
    if (first != last && std::all_of(first, last, allowed))
        return true;
    for (auto named = first; named != last; ++named) {
        if (!allowed(*named))
            continue;
        LETO_TRY(head, call.ledger.head(named->second));
        if (head.items.find(mark.key))
            return true;
    }
    return false;
}

Scope scopeOf(const Mark &mark)
{
    return {{mark.app, "*", "*", mark.namespaceName}};
}

Result<> checkMarks(Call &call, const std::vector<Mark> &marks)
{
    std::map<std::string, std::multimap<std::string, NamespaceInfo>> apps;
    for (const Mark &mark : marks) {
        LETO_CHECK(validateMark(mark));
        if (!apps.contains(mark.app))
            apps[mark.app] = namespacesOf(call.ledger, mark.app);
        LETO_TRY(allowed, reachesMark(call, Role::Modify, mark, apps[mark.app]));
        if (allowed)
            continue;
        LETO_CHECK(call.require(Role::Modify, scopeOf(mark)));
        return fail(ErrorKind::NotFound, QObject::tr("The app %1 has no namespace %2"), mark.app, mark.namespaceName);
    }
    return {};
}

} // namespace

Result<std::vector<Mark>> handle(Call &call, const request::ListMarks &request)
{
    LETO_TRY(marks, store::loadMarks(call.ledger.database(), request.app, call.ledger.appEpoch(request.app)));
    if (marks.empty() || call.may(Role::View, Scope{{request.app}}))
        return std::move(marks);
    const auto namespaces = namespacesOf(call.ledger, request.app);
    std::vector<Mark> visible;
    for (Mark &mark : marks) {
        LETO_TRY(allowed, reachesMark(call, Role::View, mark, namespaces));
        if (allowed)
            visible.push_back(std::move(mark));
    }
    return visible;
}

Result<> handle(Call &call, const request::ChangeMarks &request)
{
    LETO_CHECK(checkMarks(call, request.marks));
    call.ledger.takeRevision(call.now);
    const bool set = request.marking == Marking::Set;
    for (Mark mark : request.marks) {
        mark.author = call.user();
        mark.time = call.now;
        LETO_CHECK(
            (set ? store::saveMark : store::deleteMark)(call.ledger.database(), mark, call.ledger.appEpoch(mark.app)));
        LETO_CHECK(call.audit(set ? "mark" : "unmark", scopeOf(mark).toString(),
                              inQuotes(mark.key) + (mark.reason.empty() ? QString() : ": " + printable(mark.reason))));
    }
    return {};
}

Result<> handle(Call &call, const request::SetEnvironments &request)
{
    LETO_CHECK(call.require(Role::Admin, Scope{}));
    LETO_CHECK(validateEnvironments(request.environments));
    QStringList summary;
    for (const Environment &environment : request.environments)
        summary.append(toQString(environment.name) + (environment.isProtected ? " (protected)" : ""));
    call.ledger.takeRevision(call.now);
    LETO_CHECK(store::saveEnvironments(call.ledger.database(), request.environments));
    return call.audit("environments", "*", summary.join(u", "));
}

} // namespace leto::service
