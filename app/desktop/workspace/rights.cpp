#include "app/desktop/workspace/rights.h"

#include "app/desktop/workspace/workspace.h"

namespace leto {

QString titleOf(Role role)
{
    return QStringList{QObject::tr("view"), QObject::tr("modify"), QObject::tr("release"), QObject::tr("admin"),
                       QObject::tr("audit")}
        .at(static_cast<int>(role));
}

QString whyUnreachable(const Workspace &workspace)
{
    if (!workspace.isOnline())
        return QObject::tr("The server is offline. Try again when it is back.");
    return workspace.needsSignIn() ? QObject::tr("Sign in first.") : QString();
}

QString whyNot(const Workspace &workspace, Role role, const Scope &scope)
{
    if (workspace.catalog().allows(role, scope))
        return whyUnreachable(workspace);
    if (scope == Scope())
        return fill(QObject::tr("You do not have the %1 role on everything."), titleOf(role));
    return fill(QObject::tr("You do not have the %1 role on %2."), titleOf(role), scope.toString());
}

QString whyNot(const Workspace &workspace, Role role, std::span<const Address> addresses)
{
    const auto denied = std::ranges::find_if(
        addresses, [&](const Address &address) { return !workspace.catalog().allows(role, Scope::of(address)); });
    return denied == addresses.end() ? whyUnreachable(workspace) : whyNot(workspace, role, Scope::of(*denied));
}

QString whyNotAnywhere(const Workspace &workspace, Role role)
{
    const auto &grants = workspace.catalog().grants;
    const auto gives = [role](const Grant &grant) { return includesRole(grant.role, role) && !grant.dormant; };
    if (!grants || std::ranges::any_of(*grants, gives))
        return whyUnreachable(workspace);
    return fill(QObject::tr("You do not have the %1 role on anything."), titleOf(role));
}

QString whyNotRevealing(const Workspace &workspace, const Scope &scope)
{
    if (workspace.catalog().allowsRevealing(scope))
        return whyUnreachable(workspace);
    return workspace.catalog().reveals ? whyNot(workspace, Role::Release, scope)
                                       : QObject::tr("The token that you signed in with may not reveal secrets.");
}

QString whyNot(const Workspace &workspace, Feature feature)
{
    return workspace.backend().capabilities().whyNot(feature);
}

QString whyApprovalIsNeeded(const Catalog &catalog, std::span<const Address> addresses)
{
    const auto guarded =
        std::ranges::find_if(addresses, [&](const Address &address) { return catalog.needsApproval(address); });
    if (guarded == addresses.end())
        return {};
    return fill(QObject::tr("%1/%2 requires approval by another person."), guarded->app, guarded->env);
}

QString whyFrozen(const Catalog &catalog, std::span<const Address> addresses, Time time)
{
    for (const Address &address : addresses) {
        if (const Freeze *freeze = findFreeze(catalog.freezes, address, time))
            return fill(QObject::tr("%1."), describeFreeze(*freeze));
    }
    return {};
}

QString whyNotSubmit(const Workspace &workspace, std::span<const Address> addresses)
{
    const QString denial = whyNot(workspace, Role::Release, addresses);
    const QString frozen = denial.isEmpty() ? whyFrozen(workspace.catalog(), addresses) : denial;
    return frozen.isEmpty() ? whyApprovalIsNeeded(workspace.catalog(), addresses) : frozen;
}

} // namespace leto
