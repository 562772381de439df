#include "core/service/catalog/visible_catalog.h"

#include "core/service/access/accounts.h"
#include "core/service/catalog/known_environments.h"
#include "core/service/delivery/delivery_handlers.h"
#include "core/service/handlers.h"
#include "core/service/rules/rules.h"
#include "core/service/secrets/secrets.h"
#include "core/service/served/public_namespaces.h"

namespace leto::service {
namespace {

/// Settings name environments and apps, which are not for everyone to know.
void hideUnrelatedSettings(Catalog &catalog)
{
    const auto isUnrelated = [&catalog](const Scope &scope) {
        return !catalog.allows(Role::View, scope)
            && std::ranges::none_of(*catalog.grants, [&](const Grant &grant) { return scope.covers(grant.scope); })
            && std::ranges::none_of(catalog.namespaces,
                                    [&](const NamespaceInfo &info) { return scope.contains(info.address); });
    };
    std::erase_if(catalog.approvalRules, isUnrelated);
    std::erase_if(catalog.freezes, [&](const Freeze &freeze) { return isUnrelated(freeze.scope); });
    std::erase_if(catalog.environments, [&](const Environment &environment) {
        return isUnrelated({{"*", environment.name}});
    });
}

Catalog emptyCatalog(const Call &call)
{
    return {.storeId = call.ledger.storeId(), .user = call.user(), .revision = call.ledger.revision()};
}

void addNamespaces(Catalog &catalog, const NamespaceIndex::List &namespaces)
{
    for (const NamespaceInfo *info : namespaces)
        catalog.namespaces.push_back(*info);
}

/// Unless the caller may view everything, the catalog must have the namespaces that the settings are wanted for.
Result<> addSettings(Call &call, Catalog &catalog, const Scope &scope)
{
    const bool seesAll = call.may(Role::View, Scope{});
    LETO_TRY(environments, seesAll ? allEnvironments(call.ledger) : store::loadEnvironments(call.ledger.database()));
    catalog.environments = std::move(environments);
    for (const ApprovalRule &rule : call.access().approvalRules)
        catalog.approvalRules.push_back(rule.scope);
    std::ranges::copy_if(call.access().freezes, std::back_inserter(catalog.freezes),
                         [&](const Freeze &freeze) { return freeze.until > call.now; });
    catalog.reveals = call.tokenReveals();
    if (call.account()) {
        for (std::vector<Grant> &grants = catalog.grants.emplace(); const store::StoredGrant &grant : call.grants())
            grants.push_back(describeGrant(call.ledger, grant));
    }
    if (!seesAll)
        hideUnrelatedSettings(catalog);
    LETO_TRY(shared, livePublicNamespaces(call.ledger));
    catalog.publicNamespaces = std::move(shared);
    LETO_TRY(publicKey, publicKeyOf(call.ledger));
    catalog.publicKey = std::move(publicKey);
    return addVisibleRules(call, catalog, scope);
}

Result<> addProposals(Call &call, Catalog &catalog)
{
    LETO_TRY(proposals, handle(call, request::ListProposals{ProposalState::Open, {}, SIZE_MAX}));
    catalog.proposals = std::move(proposals);
    LETO_TRY(keys, listProposedKeys(call));
    catalog.proposedKeys = std::move(keys);
    return {};
}

Result<Catalog> catalogWithin(Call &call, const Scope &scope)
{
    Catalog catalog = emptyCatalog(call);
    addNamespaces(catalog, call.visibleWithin(scope));
    LETO_CHECK(addSettings(call, catalog, scope));
    // Whether a new namespace of such a name is a document depends on its owner's.
    for (const PublicNamespace &shared : catalog.publicNamespaces) {
        NamespaceIndex::List owners = shared.canBeOverridden() && documentKindOfName(shared.name)
            ? call.visibleWithin({{shared.app, "*", "*", shared.name}})
            : NamespaceIndex::List();
        std::erase_if(owners, [&](const NamespaceInfo *info) { return scope.contains(info->address); });
        addNamespaces(catalog, owners);
    }
    catalog.arrange();
    return catalog;
}

Result<Catalog> wholeCatalog(Call &call)
{
    Catalog catalog = emptyCatalog(call);
    if (call.may(Role::View, Scope{})) {
        // Past the ledger, which would keep a second copy of each.
        LETO_TRY(all, store::loadAllNamespaces(call.ledger.database(), call.ledger.namespaceCount()));
        catalog.namespaces = std::move(all);
    } else {
        addNamespaces(catalog, call.visibleWithin({}));
    }
    LETO_CHECK(addSettings(call, catalog, {}));
    LETO_CHECK(addProposals(call, catalog));
    catalog.arrange();
    return catalog;
}

Result<Catalog> changesSince(Call &call, Revision since)
{
    const bool onlyNamespaces = call.ledger.settingsRevision() <= since;
    LETO_TRY(catalog, onlyNamespaces ? emptyCatalog(call) : visibleSettings(call));
    catalog.since = since;
    catalog.onlyNamespaces = onlyNamespaces;
    LETO_TRY(written, store::loadNamespacesSince(call.ledger.database(), since));
    std::erase_if(written, [&](const NamespaceInfo &info) { return !call.may(Role::View, info); });
    catalog.namespaces = std::move(written);
    return std::move(catalog);
}

} // namespace

Result<Catalog> visibleSettings(Call &call)
{
    Catalog catalog = emptyCatalog(call);
    if (!call.may(Role::View, Scope{}))
        addNamespaces(catalog, call.visibleWithin({}));
    LETO_CHECK(addSettings(call, catalog, {}));
    LETO_CHECK(addProposals(call, catalog));
    catalog.arrange();
    catalog.namespaces.clear();
    return catalog;
}

Result<Catalog> handle(Call &call, const request::GetCatalog &request)
{
    if (request.scope && request.since)
        return fail(ErrorKind::Invalid, QObject::tr("Ask for a scope or for what has changed, not for both"));
    if (request.scope)
        return catalogWithin(call, *request.scope);
    const Revision since = request.since.value_or(0);
    const bool continues = since > 0 && since >= call.ledger.generation() && since <= call.ledger.revision();
    return continues ? changesSince(call, since) : wholeCatalog(call);
}

} // namespace leto::service
