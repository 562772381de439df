#include "core/service/submit.h"

#include "core/model/compose.h"
#include "core/model/digest.h"
#include "core/model/validate.h"
#include "core/service/accounts.h"
#include "core/service/change_plan.h"
#include "core/service/gray_step.h"
#include "core/service/handlers.h"
#include "core/service/impacts.h"
#include "core/service/public_namespaces.h"
#include "core/service/secret_steps.h"
#include "core/service/webhook_events.h"

namespace leto::service {
namespace {

Failure refuseConflicts(std::vector<Conflict> conflicts)
{
    const Conflict &first = conflicts.front();
    Failure failure = conflicts.size() == 1
        ? fail(ErrorKind::Conflict, QObject::tr("Someone else has changed %1 in %2. Nothing was released"),
               inQuotes(first.key), first.address.toString())
        : fail(ErrorKind::Conflict, QObject::tr("Someone else has changed %1 of these keys. Nothing was released"),
               conflicts.size());
    failure.value().conflicts = std::make_shared<const std::vector<Conflict>>(std::move(conflicts));
    return failure;
}

/// The first result, if this change has been submitted before.
Result<std::optional<Receipt>> findEarlierResult(Call &call, const Change &change, const std::string &print)
{
    LETO_TRY(receipt, store::loadReceipt(call.ledger.database(), change.id));
    if (receipt && receipt->fingerprint == WithheldFingerprint)
        return fail(ErrorKind::Invalid,
                    QObject::tr("A change with the id %1 has been submitted, and keys of its namespace have been made "
                                "secret since. Nothing was written"),
                    change.id);
    if (receipt && receipt->fingerprint != print)
        return fail(
            ErrorKind::Invalid,
            QObject::tr("A change with the id %1 has been submitted with other content. Give this one a new id"),
            change.id);
    return std::move(receipt);
}

/// Returns whether it takes the emergency to let the change through.
Result<bool> checkClearance(const Call &call, const Change &change, const Clearance &clearance)
{
    LETO_CHECK(validateLabel(QObject::tr("The reason"), clearance.emergency));
    if (clearance.proposal && !clearance.proposal->approvers.empty())
        return false;
    bool isEmergency = false;
    for (const ItemChangeSet &set : change.sets) {
        if (!call.needsApproval(set.address))
            continue;
        if (toQString(clearance.emergency).trimmed().isEmpty()) {
            return fail(ErrorKind::Forbidden,
                        clearance.proposal
                            ? QObject::tr("%1/%2 requires approval by another person, which this proposal lacks")
                            : QObject::tr("%1/%2 requires approval by another person: propose the change"),
                        set.address.app, set.address.env);
        }
        LETO_CHECK(call.require(Role::Admin, set.address, set.namespaceId));
        isEmergency = true;
    }
    return isEmergency;
}

/// A created or restored namespace joins the live app of its name, or else starts one. An app, environment or cluster
/// keeps the spelling that it was created with.
Result<> joinApp(Ledger &ledger, NamespaceInfo &info)
{
    Address &address = info.address;
    const NamespaceInfo *member = ledger.findUnder({address.app});
    if (!member) {
        info.appEpoch = info.appEpoch == 0 ? info.revision : info.appEpoch;
        return bindGrants(ledger, address.app, info.appEpoch);
    }
    info.appEpoch = member->appEpoch;
    address.app = member->address.app;
    if (const NamespaceInfo *sibling = ledger.findUnder({address.app, address.env}))
        address.env = sibling->address.env;
    if (const NamespaceInfo *sibling = ledger.findUnder({address.app, address.env, address.cluster}))
        address.cluster = sibling->address.cluster;
    return {};
}

/// `release` has what all the change's releases share.
Result<Outcome> writeStep(Call &call, Step &step, Revision revision, Release release)
{
    NamespaceInfo &info = step.info;
    const EntryCounts counts = countEntries(step.entries);
    const QString change = fill(QStringLiteral("change %1"), release.changeId);
    if (!step.hasEffect()) {
        LETO_CHECK(call.audit("submit", info.address.toString(), "no effect; " + change));
        return Outcome{info.id, info.address, step.action, info.release};
    }
    info.revision = revision;
    if (!release.emergency.empty())
        LETO_CHECK(call.audit("emergency", info.address.toString(), printable(release.emergency) + "; " + change));
    if (step.action != NamespaceAction::Edit) {
        info.deleted = step.action == NamespaceAction::Delete;
        if (!info.deleted)
            LETO_CHECK(joinApp(call.ledger, info));
        LETO_CHECK(call.audit(nameOf(step.action), info.address.toString(), change));
    }
    if (step.gray)
        LETO_CHECK(writeGray(call, step, release));
    if (step.releases) {
        release.number = ++info.release;
        release.counts = counts;
        info.itemCount = step.position.items.size();
        step.position.release = std::move(release);
        LETO_CHECK(call.ledger.append(info, step.entries, std::move(step.position)));
        LETO_CHECK(call.audit("release", info.address.toString(),
                              fill(QStringLiteral("release %1: +%2 ~%3 -%4; %5"), info.release, counts.creates,
                                   counts.updates, counts.deletes, change)));
    }
    LETO_CHECK(call.ledger.save(info));
    return Outcome{info.id, info.address, step.action, info.release, step.releases, counts, step.gray};
}

} // namespace

Result<> authorise(const Call &call, const Change &change, Role role)
{
    for (const ItemChangeSet &set : change.sets) {
        LETO_CHECK(call.require(role, set.address, set.namespaceId));
        if (set.action() == NamespaceAction::Restore && call.ledger.findUnder({set.address.app}))
            LETO_CHECK(call.require(role, Scope::of(set.address)));
    }
    return validateChange(change);
}

Result<> checkProposable(Call &call, const Change &change)
{
    LETO_TRY(earlier, findEarlierResult(call, change, fingerprint(change)));
    if (earlier)
        return fail(ErrorKind::Conflict, QObject::tr("This change has been released already"));
    LETO_TRY(plan, makePlan(call, change, call.user()));
    if (!plan.conflicts.empty())
        return refuseConflicts(std::move(plan.conflicts));
    if (!plan.hasEffect())
        return fail(ErrorKind::Invalid, QObject::tr("There is nothing to propose: the change has no effect"));
    return checkSecretSources(call, plan);
}

Result<Preview> handle(Call &call, const request::PreviewChange &request)
{
    LETO_CHECK(authorise(call, request.change, Role::View));
    LETO_TRY(kept, withSecretsKept(call, request.change));
    const Change &change = kept ? *kept : request.change;
    LETO_TRY(earlier, findEarlierResult(call, change, fingerprint(change)));
    Preview result{.submitted = std::move(earlier)};
    if (result.submitted) {
        for (const Outcome &outcome : result.submitted->outcomes)
            result.sets.push_back(editOf({outcome.namespaceId, outcome.address, outcome.release}, {}));
        return result;
    }
    LETO_TRY(plan, makePlan(call, change, call.user()));
    LETO_TRY(impacts, findImpacts(call, plan));
    result.impacts = std::move(impacts);
    result.conflicts = std::move(plan.conflicts);
    for (Step &step : plan.steps) {
        const bool releaseEmpty = step.releases && step.entries.empty();
        ItemChangeSet &set = result.sets.emplace_back(editOf(step.info, std::move(step.entries)));
        set.kind = kindOf(step.action);
        set.setReleasesEmpty(releaseEmpty);
        if (step.gray == GrayAction::Send)
            set.kind = kind::SendGray{step.info.gray, std::move(step.audience)};
        else if (step.gray)
            set.kind = kind::EndGray{step.info.gray};
        if (step.action == NamespaceAction::Create)
            set.namespaceId.clear();
    }
    return result;
}

Result<Receipt> submit(Call &call, const Change &sent, const Clearance &clearance)
{
    LETO_CHECK(authorise(call, sent, Role::Release));
    LETO_TRY(kept, withSecretsKept(call, sent));
    const Change &change = kept ? *kept : sent;
    Receipt receipt{change.id, fingerprint(change)};
    LETO_TRY(earlier, findEarlierResult(call, change, receipt.fingerprint));
    if (earlier)
        return std::move(*earlier);
    const std::string &author = clearance.proposal ? clearance.proposal->author : call.user();
    LETO_TRY(plan, makePlan(call, change, author));
    LETO_TRY(isEmergency, checkClearance(call, change, clearance));
    if (!plan.conflicts.empty())
        return refuseConflicts(std::move(plan.conflicts));

    LETO_TRY(chores, sealPlan(call, plan));
    receipt.revision = plan.hasEffect() ? call.ledger.takeRevision(call.now) : call.ledger.revision();
    const Release release{.author = author,
                          .time = call.now,
                          .title = change.title.empty() ? suggestTitle(change) : change.title,
                          .origin = change.origin,
                          .changeId = change.id,
                          .fingerprint = receipt.fingerprint,
                          .emergency = isEmergency ? clearance.emergency : "",
                          .releasedBy = clearance.proposal ? call.user() : "",
                          .onBehalfOf = call.caller().onBehalfOf};
    // Deletions go last, so that an app whose only namespace is replaced stays the same app.
    receipt.outcomes.resize(plan.steps.size());
    for (const bool deletions : {false, true}) {
        for (std::size_t i = 0; i < plan.steps.size(); ++i) {
            if ((plan.steps[i].action == NamespaceAction::Delete) != deletions)
                continue;
            LETO_TRY(outcome, writeStep(call, plan.steps[i], receipt.revision, release));
            receipt.outcomes[i] = std::move(outcome);
        }
    }
    LETO_CHECK(updatePublicNames(call.ledger, receipt.outcomes));
    LETO_CHECK(announceRelease(call, plan, receipt, release, clearance.proposal));
    LETO_CHECK(store::saveReceipt(call.ledger.database(), receipt));
    LETO_CHECK(finishSealing(call, chores, change.id));
    return receipt;
}

Result<Receipt> handle(Call &call, const request::Submit &request)
{
    return submit(call, request.change, {request.emergency});
}

} // namespace leto::service
