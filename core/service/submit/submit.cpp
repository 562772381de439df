#include "core/service/submit/submit.h"

#include "core/document/document.h"
#include "core/model/change/compose.h"
#include "core/model/change/digest.h"
#include "core/model/change/merge.h"
#include "core/model/change/reviews.h"
#include "core/model/change/target.h"
#include "core/model/change/validate.h"
#include "core/model/items/secret_text.h"
#include "core/service/access/accounts.h"
#include "core/service/catalog/retention.h"
#include "core/service/handlers.h"
#include "core/service/proposals/proposals.h"
#include "core/service/proposals/same_change.h"
#include "core/service/secrets/sealing_stage.h"
#include "core/service/served/public_namespaces.h"
#include "core/service/submit/document_merge.h"
#include "core/service/submit/findings.h"
#include "core/service/submit/gray_step.h"
#include "core/service/submit/merged_change.h"
#include "core/service/webhooks/webhook_events.h"
#include "core/store/tables/activity_table.h"
#include "core/store/tables/proposal_tables.h"

namespace leto::service {
namespace {

/// The sealed change, with each base as it was sent.
Change withBasesAsSent(const SealingStage &sealing)
{
    Change change = sealing.change();
    for (std::size_t i = 0; i < change.sets.size(); ++i) {
        std::unordered_map<std::string_view, ItemPtr> bases;
        for (const Entry &entry : sealing.sent().sets[i].entries)
            bases.emplace(entry.key(), entry.base);
        for (Entry &entry : change.sets[i].entries) {
            const auto sent = bases.find(entry.key());
            entry.base = sent == bases.end() ? nullptr : sent->second;
        }
        std::erase_if(change.sets[i].entries, [](const Entry &entry) { return !entry.base && !entry.wanted; });
    }
    return change;
}

/// The first result, if this change has been submitted before.
Result<std::optional<Receipt>> findEarlierResult(Call &call, const SealingStage &sealing, const std::string &print)
{
    const Change &change = sealing.sent();
    LETO_TRY(receipt, store::loadReceipt(call.ledger.database(), change.id));
    if (!receipt)
        LETO_CHECK(refuseIfReceiptIsRemoved(call.ledger, change.id));
    if (receipt && receipt->fingerprint == WithheldFingerprint)
        return fail(ErrorKind::Invalid,
                    QObject::tr("A change with the id %1 has been submitted, and keys of its namespace have been made "
                                "secret since. Nothing was written"),
                    change.id);
    // A plain key that the change has deleted can count as secret by now, and so has been sealed this time.
    if (receipt && receipt->fingerprint != print && receipt->fingerprint != fingerprint(change)
        && receipt->fingerprint != fingerprint(withBasesAsSent(sealing)))
        return refuseReusedId(change);
    if (receipt)
        receipt->findings = visibleFindings(call, std::move(receipt->findings));
    return std::move(receipt);
}

/// Why the namespace takes an emergency now. Empty if it does not.
QString findObstacle(const Call &call, const Address &address, const Proposal *proposal)
{
    if (const Freeze *freeze = findFreeze(call.access().freezes, address, call.now))
        return fill(QObject::tr("%1. Only an admin's emergency release passes"), describeFreeze(*freeze));
    if (!call.needsApproval(address) || (proposal && !proposal->lacksApproval()))
        return {};
    if (!proposal)
        return fill(QObject::tr("%1/%2 requires approval by another person: propose the change"), address.app,
                    address.env);
    return fill(QObject::tr("%1/%2 requires approval by another person, and proposal %3 lacks %4"), address.app,
                address.env, proposal->id, describeNeeds(proposal->missingApprovals));
}

/// Returns whether it takes the emergency to let the change through.
Result<bool> checkClearance(const Call &call, const Change &change, const MergedChange &merged,
                            const Clearance &clearance)
{
    LETO_CHECK(validateLabel(QObject::tr("The reason"), clearance.emergency));
    bool isEmergency = false;
    for (std::size_t i = 0; i < change.sets.size(); ++i) {
        const ItemChangeSet &set = change.sets[i];
        const QString obstacle = findObstacle(call, set.address, clearance.proposal);
        if (obstacle.isEmpty() || (!merged.steps[i].hasEffect() && merged.conflicts.empty()))
            continue;
        if (toQString(clearance.emergency).trimmed().isEmpty())
            return Failure(Error{ErrorKind::Forbidden, obstacle});
        LETO_CHECK(call.require(Role::Admin, set.address, set.namespaceId));
        isEmergency = true;
    }
    return isEmergency;
}

/// A created or restored namespace joins the live app of its name, or else starts one. An app, environment or cluster
/// keeps the spelling that it was created with.
Result<> joinApp(Ledger &ledger, NamespaceInfo &info, Time now)
{
    Address &address = info.address;
    const NamespaceInfo *member = ledger.findUnder({address.app});
    if (!member) {
        info.appEpoch = info.appEpoch == 0 ? now.time_since_epoch().count() : info.appEpoch;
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

/// The set that would do what the step does, and no more.
ItemChangeSet setOf(Step step)
{
    const bool releaseEmpty = step.releases && step.entries.empty() && step.info.release == 0;
    ItemChangeSet set = editOf(step.info, std::move(step.entries));
    if (step.action != NamespaceAction::Edit || !step.gray)
        set.kind = kindOf(step.action);
    else if (step.gray == GrayAction::Send && step.grayAfter)
        set.kind = kind::SendGray{step.info.gray, std::move(step.grayAfter->audience)};
    else
        set.kind =
            step.gray == GrayAction::End ? SetKind(kind::EndGray{step.info.gray}) : kind::TrimGray{step.info.gray};
    set.setReleasesEmpty(releaseEmpty);
    set.form.layersByKey = step.converts || (set.is<kind::Create>() && step.info.form.layersByKey);
    if (set.is<kind::Create>())
        set.namespaceId.clear();
    return set;
}

std::vector<Finding> withoutRemedies(std::vector<Finding> findings)
{
    for (Finding &finding : findings)
        finding.remedy.clear();
    return findings;
}

Revision takeRevisionFor(Call &call, const MergedChange &merged)
{
    if (!merged.hasEffect())
        return call.ledger.revision();
    const bool onlyEdits =
        std::ranges::count(merged.steps, NamespaceAction::Edit, &Step::action) == std::ssize(merged.steps);
    return onlyEdits ? call.ledger.takeRevisionForEdits(call.now) : call.ledger.takeRevision(call.now);
}

/// `release` has what all the change's releases share.
Result<Outcome> writeStep(Call &call, Step &step, Revision revision, Release release)
{
    NamespaceInfo &info = step.info;
    const EntryCounts counts = countMerged(info.documentKind(), step.entries);
    const QString change = fill(QStringLiteral("change %1"), release.changeId);
    if (!step.hasEffect()) {
        LETO_CHECK(call.audit("submit", info.address.toString(), "no effect; " + change));
        return Outcome{info.id, info.address, step.action, info.release};
    }
    info.revision = revision;
    if (!release.emergency.empty())
        LETO_CHECK(call.audit("emergency", info.address.toString(), printable(release.emergency) + "; " + change));
    info.deleted = step.action == NamespaceAction::Delete;
    if (step.action == NamespaceAction::Create || step.action == NamespaceAction::Restore)
        LETO_CHECK(joinApp(call.ledger, info, call.now));
    if (step.action != NamespaceAction::Edit)
        LETO_CHECK(call.audit(nameOf(step.action), info.address.toString(), change));
    if (step.converts)
        LETO_CHECK(call.audit("layer-by-key", info.address.toString(), change));
    if (step.gray)
        LETO_CHECK(writeGray(call, step, release));
    if (step.releases) {
        release.number = ++info.release;
        release.counts = counts;
        info.itemCount = keysOf(info.documentKind(), step.position.items).size();
        step.position.release = std::move(release);
        LETO_CHECK(call.ledger.append(info, step.entries, std::move(step.position)));
        LETO_CHECK(call.audit("release", info.address.toString(),
                              fill(QStringLiteral("release %1: +%2 ~%3 -%4; %5"), info.release, counts.creates,
                                   counts.updates, counts.deletes, change)));
    }
    LETO_CHECK(call.ledger.save(info));
    return Outcome{info.id, info.address, step.action, info.release, step.releases, counts, step.gray};
}

/// For a change that has no earlier result.
Result<Receipt> releaseAdmitted(Call &call, SealingStage &sealing, Receipt receipt, const Clearance &clearance)
{
    const Change &change = sealing.change();
    const std::string &author = clearance.proposal ? clearance.proposal->author : call.user();
    LETO_TRY(merged, mergeChange(call, sealing, author));
    LETO_TRY(isEmergency, checkClearance(call, change, merged, clearance));
    if (!merged.conflicts.empty())
        return refuseConflicts(std::move(merged.conflicts));

    receipt.findings = withoutRemedies(std::move(merged.findings));
    LETO_CHECK(sealing.requireSources(merged));
    LETO_CHECK(sealing.requireChecksMade());
    LETO_CHECK(requireConsent(call, change, receipt.findings, clearance.consent, clearance.accepted));
    receipt.findings = withFewerKeys(std::move(receipt.findings));
    LETO_CHECK(sealing.store(merged));
    receipt.revision = takeRevisionFor(call, merged);
    const Release release{.author = author,
                          .time = call.now,
                          .title = clearance.proposal ? clearance.proposal->title
                              : change.title.empty()  ? suggestTitle(change)
                                                      : change.title,
                          .origin = change.origin,
                          .changeId = change.id,
                          .fingerprint = receipt.fingerprint,
                          .emergency = isEmergency ? clearance.emergency : "",
                          .releasedBy = clearance.proposal ? call.user() : "",
                          .onBehalfOf = call.caller().onBehalfOf,
                          .approvers = clearance.proposal ? clearance.proposal->approvers : std::vector<std::string>()};
    // Deletions go last, so that an app whose only namespace is replaced stays the same app.
    receipt.outcomes.resize(merged.steps.size());
    for (const bool deletions : {false, true}) {
        for (std::size_t i = 0; i < merged.steps.size(); ++i) {
            if ((merged.steps[i].action == NamespaceAction::Delete) != deletions)
                continue;
            LETO_TRY(outcome, writeStep(call, merged.steps[i], receipt.revision, release));
            receipt.outcomes[i] = std::move(outcome);
        }
    }
    LETO_CHECK(updatePublicNames(call.ledger, receipt.outcomes));
    LETO_CHECK(announceRelease(call, merged, receipt, release, clearance.proposal));
    LETO_CHECK(store::saveReceipt(call.ledger.database(), receipt));
    if (std::ranges::any_of(receipt.outcomes, &Outcome::hadEffect))
        LETO_CHECK(
            store::appendActivity(call.ledger.database(), recordOf(release, receipt.revision, receipt.outcomes)));
    LETO_CHECK(sealing.sealHistory());
    if (clearance.proposal)
        LETO_CHECK(
            recordEvent(call, *clearance.proposal, Verdict::Release, clearance.emergency, ProposalState::Released));
    return receipt;
}

/// Releases the change in place of a proposal's that has the same content.
Result<Receipt> releaseAsProposal(Call &call, SealingStage &sealing, Receipt blank, Clearance clearance,
                                  const Proposal &proposal)
{
    LETO_TRY(proposed, loadProposedChange(call, proposal));
    LETO_TRY(given, store::loadProposalConsent(call.ledger.database(), proposal.id));
    clearance.proposal = &proposal;
    clearance.accepted = given.findings;
    LETO_TRY(receipt, releaseAdmitted(call, sealing, std::move(blank), clearance));
    // From now on the proposal's own change is a resend too.
    LETO_TRY(known, store::loadReceipt(call.ledger.database(), proposed.id));
    Receipt alias = receipt;
    alias.changeId = proposed.id;
    alias.fingerprint = proposal.fingerprint;
    if (!known)
        LETO_CHECK(store::saveReceipt(call.ledger.database(), alias));
    return std::move(receipt);
}

} // namespace

AuthorisedChange::AuthorisedChange(const Ledger &ledger, const Change &sent) : m_sent(&sent)
{
    for (std::size_t i = 0; i < sent.sets.size(); ++i) {
        const ItemChangeSet &set = sent.sets[i];
        const NamespaceInfo *info = set.form.isChosen ? nullptr : ledger.findById(set.namespaceId);
        if (!info || !info->form.isChosen || info->address != set.address)
            continue;
        if (!m_completed)
            m_completed = sent;
        m_completed->sets[i].form.isChosen = true;
    }
}

Result<AuthorisedChange> authorise(const Call &call, const Change &change, Role role)
{
    for (const ItemChangeSet &set : change.sets) {
        LETO_CHECK(call.require(role, set.address, set.namespaceId));
        if (set.action() == NamespaceAction::Restore && call.ledger.findUnder({set.address.app}))
            LETO_CHECK(call.require(role, Scope::of(set.address)));
        if (set.changesSharing() && role == Role::Release)
            LETO_CHECK(call.require(Role::Admin, Scope{{set.address.app}}));
    }
    if (role != Role::View)
        LETO_CHECK(refuseRejections(change));
    AuthorisedChange authorised(call.ledger, change);
    LETO_CHECK(validateChange(authorised.change()));
    return authorised;
}

Result<std::vector<Finding>> checkProposable(Call &call, SealingStage &sealing, const std::string &author)
{
    LETO_TRY(earlier, findEarlierResult(call, sealing, fingerprint(sealing.change())));
    if (earlier)
        return fail(ErrorKind::Conflict, QObject::tr("This change has been released already"));
    LETO_TRY(merged, mergeChange(call, sealing, author));
    if (!merged.conflicts.empty())
        return refuseConflicts(std::move(merged.conflicts));
    if (!merged.hasEffect())
        return fail(ErrorKind::Invalid, QObject::tr("There is nothing to propose: the change has no effect"));
    LETO_CHECK(sealing.requireSources(merged));
    return withoutRemedies(std::move(merged.findings));
}

Result<Preview> handle(Call &call, const request::PreviewChange &request)
{
    LETO_TRY(authorised, authorise(call, request.change, Role::View));
    LETO_TRY(sealing, SealingStage::admit(call, authorised.change()));
    const Change &change = sealing.change();
    LETO_TRY(earlier, findEarlierResult(call, sealing, fingerprint(change)));
    Preview result{.submitted = std::move(earlier)};
    if (result.submitted) {
        for (const Outcome &outcome : result.submitted->outcomes) {
            const NamespaceInfo *info = call.ledger.findById(outcome.namespaceId);
            result.sets.push_back(editOf({outcome.namespaceId, outcome.address, outcome.release}, {}));
            result.sets.back().form.isChosen = info && info->form.isChosen;
        }
        return result;
    }
    LETO_TRY(merged, mergeChange(call, sealing, call.user()));
    result.findings = visibleFindings(call, std::move(merged.findings));
    result.conflicts = std::move(merged.conflicts);
    for (Step &step : merged.steps)
        result.sets.push_back(setOf(std::move(step)));
    return result;
}

Result<Receipt> submit(Call &call, const Change &sent, const Clearance &clearance)
{
    LETO_TRY(authorised, authorise(call, sent, Role::Release));
    LETO_TRY(sealing, SealingStage::admit(call, authorised.change()));
    Receipt blank{sent.id, fingerprint(sealing.change())};
    LETO_TRY(earlier, findEarlierResult(call, sealing, blank.fingerprint));
    const Proposal *named = clearance.proposal;
    if (earlier && named && named->state == ProposalState::Open)
        LETO_CHECK(recordEvent(call, *named, Verdict::Release, clearance.emergency, ProposalState::Released));
    if (earlier)
        return std::move(*earlier);
    // Its receipt is no longer kept.
    if (named)
        LETO_CHECK(requireOpen(*named));
    LETO_TRY(same, named ? std::optional<Proposal>() : findProposalWithContent(call, sealing));
    LETO_TRY(receipt,
             same && (same->needsApproval || same->isApproved())
                 ? releaseAsProposal(call, sealing, std::move(blank), clearance, *same)
                 : releaseAdmitted(call, sealing, std::move(blank), clearance));
    receipt.findings = visibleFindings(call, std::move(receipt.findings));
    return std::move(receipt);
}

Result<Receipt> handle(Call &call, const request::Submit &request)
{
    return submit(call, request.change, {.emergency = request.emergency, .consent = request.accept});
}

} // namespace leto::service
