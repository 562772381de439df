#include "core/service/catalog/feed_tags.h"

#include "core/model/change/digest.h"
#include "core/service/catalog/visible_catalog.h"
#include "core/service/handlers.h"
#include "core/service/rules/rules.h"
#include "core/service/served/public_namespaces.h"
#include "core/service/served/served_state.h"

namespace leto::service {
namespace {

Result<std::string> digestOfSettings(Call &call)
{
    LETO_TRY(catalog, visibleSettings(call));
    std::string state;
    const auto add = [&state](std::string_view text, auto number) {
        state.append(text).append(" ").append(std::to_string(static_cast<std::int64_t>(number))).append("\n");
    };
    add(catalog.storeId, call.ledger.generation());
    for (const Environment &environment : catalog.environments)
        add(environment.name, environment.isProtected);
    for (const Grant &grant : catalog.grants.value_or(std::vector<Grant>()))
        add(grant.scope.toString(), grant.role);
    for (const PublicNamespace &shared : catalog.publicNamespaces)
        add("public " + shared.app + '/' + shared.name, 0);
    add(catalog.publicKey, 0);
    add(tagOfRules(catalog.rules), 0);
    for (const ApprovalRule &rule : call.access().approvalRules) {
        if (std::ranges::count(catalog.approvalRules, rule.scope) > 0)
            add("approval " + rule.scope.toString() + ' ' + rule.group, rule.count);
    }
    for (const Freeze &freeze : catalog.freezes)
        add("freeze", freeze.id);
    const auto addApprovals = [&add](const auto &waiting) {
        add(toUtf8(describeNeeds(waiting.missingApprovals)) + std::string(nameOf(waiting.yourApproval)),
            waiting.approvers.size());
    };
    for (const Proposal &proposal : catalog.proposals) {
        add(std::to_string(proposal.id) + ' ' + proposal.fingerprint + proposal.title, proposal.events.size());
        addApprovals(proposal);
    }
    for (const AccessKey &key : catalog.proposedKeys) {
        add("key", key.id);
        addApprovals(key);
    }
    // Else one that is made and closed between two looks would leave the tag as it was, and its author unaware.
    LETO_TRY(newest, handle(call, request::ListProposals{.limit = 1}));
    add("newest proposal", newest.empty() ? 0 : newest.front().id);
    LETO_TRY(marked, store::loadMarkedApps(call.ledger.database()));
    const std::vector<std::string> own = call.appsWith(Role::View);
    for (const std::string &app : marked) {
        if (!own.empty() && !std::ranges::binary_search(own, folded(app)))
            continue;
        LETO_TRY(marks, handle(call, request::ListMarks{app}));
        for (const Mark &mark : marks)
            add(mark.namespaceName + ' ' + mark.key, mark.time.time_since_epoch().count());
    }
    return digest(state);
}

/// Whoever overrides a public namespace sees its releases, even with no role on its owner.
Result<Revision> findNewestOfAll(Call &call)
{
    NamespaceIndex::List namespaces = call.visibleWithin({});
    LETO_TRY(publicNames, livePublicNamespaces(call.ledger));
    for (const PublicNamespace &shared : publicNames)
        std::ranges::copy(call.ledger.withinOrDeleted({{shared.app, "*", "*", shared.name}}),
                          std::back_inserter(namespaces));
    return namespaces.empty() ? 0 : std::ranges::max(namespaces, {}, &NamespaceInfo::revision)->revision;
}

} // namespace

Result<Revision> FeedTags::findNewest(Call &call, const Seen &seen)
{
    if (call.may(Role::View, Scope{}))
        return store::loadNewestRevision(call.ledger.database());
    if (call.ledger.settingsRevision() > seen.revision)
        return findNewestOfAll(call);
    if (const std::pair wanted{seen.revision, call.ledger.revision()}; wanted != m_writtenBetween) {
        LETO_TRY(written, store::loadNamespacesSince(call.ledger.database(), seen.revision));
        m_written = std::move(written);
        m_writtenBetween = wanted;
    }
    Revision newest = seen.newest;
    for (const NamespaceInfo &info : m_written) {
        LETO_TRY(owner, ServedState(call.ledger).ownerOf(info.address.name));
        if (call.may(Role::View, info) || sameName(owner, info.address.app))
            newest = std::max(newest, info.revision);
    }
    return newest;
}

Result<std::string> FeedTags::tagOf(Call &call)
{
    const TokenInfo *token = call.token();
    Seen &seen =
        m_byUser[token && token->isNarrowed() ? call.user() + ' ' + toUtf8(describeLimits(*token)) : call.user()];
    if (seen.revision != call.ledger.revision()) {
        LETO_TRY(newest, findNewest(call, seen));
        LETO_TRY(settings, call.ledger.settingsRevision() > seen.revision ? digestOfSettings(call) : seen.settings);
        LETO_CHECK(call.ledger.database().soundness());
        seen = {call.ledger.revision(), std::move(settings), newest};
    }
    return digest(seen.settings + std::to_string(seen.newest));
}

} // namespace leto::service
