#include "core/service/submit/merged_change.h"

#include "core/model/change/diff.h"
#include "core/model/change/merge.h"
#include "core/model/change/target.h"
#include "core/model/change/validate.h"
#include "core/service/handlers.h"
#include "core/service/rules/rules.h"
#include "core/service/secrets/sealing_stage.h"
#include "core/service/served/public_namespaces.h"
#include "core/service/submit/document_merge.h"
#include "core/service/submit/findings.h"
#include "core/service/submit/gray_step.h"

namespace leto::service {
namespace {

Result<Step> findTarget(const Ledger &ledger, const ItemChangeSet &set)
{
    const NamespaceInfo *info = set.is<kind::Create>() ? nullptr : ledger.findById(set.namespaceId);
    const bool needsAddress = set.is<kind::Create>() || set.is<kind::Restore>();
    LETO_TRY(action, actionOn(set, info, needsAddress && ledger.find(set.address)));
    return Step{info ? *info : NamespaceInfo{.id = newId(), .address = set.address, .form = set.form}, action};
}

/// Whether no later release has gone into the text.
bool isAsSent(const ItemChangeSet &set, const NamespaceInfo &info, const Document &document)
{
    const auto whole = std::ranges::find(set.entries, DocumentKey, &Entry::key);
    if (whole == set.entries.end())
        return set.baseRelease == info.release;
    return whole->wanted && whole->wanted->value.plainOrEmpty() == document.text();
}

/// Two valid edits can merge into an invalid item or document. The message then quotes no value: a held schedule keeps
/// it, where marking the key secret would not reach.
Result<> validateMerged(const ItemChangeSet &set, const Step &step)
{
    if (step.position.items.size() > limits::Items)
        return fail(ErrorKind::Invalid, QObject::tr("The namespace would pass the limit of %1 items"), limits::Items);
    if (step.position.items.byteSize() > limits::NamespaceBytes)
        return fail(ErrorKind::Invalid, QObject::tr("The namespace would pass the limit of %1 MiB"),
                    limits::NamespaceBytes / limits::MiB);
    if (const std::optional<DocumentKind> kind = step.info.documentKind()) {
        if (step.entries.empty())
            return {};
        const Document document(*kind, step.position.items);
        return validateText(document, document.fault() && isAsSent(set, step.info, document));
    }
    for (const Entry &entry : step.entries) {
        if (entry.wanted && entry.wanted->type == ValueType::Raw)
            return fail(ErrorKind::Invalid, QObject::tr("Key %1: only a document has the type raw"),
                        inQuotes(entry.key()));
        if (entry.kind() == EntryKind::Update && !validateItem(*entry.wanted))
            return fail(ErrorKind::Invalid,
                        QObject::tr("Key %1: merged with a later release, its value is not a valid %2"),
                        inQuotes(entry.key()), nameOf(entry.wanted->type));
    }
    return {};
}

Result<MergeResult> mergeItems(const ItemChangeSet &set, const Snapshot &current, const StampPtr &stamp)
{
    const std::optional<DocumentKind> kind = set.documentKind();
    if (!kind)
        return merge(set, current, stamp);
    Result<DocumentMerge> merged = mergeSent(set.address, Document(*kind, current), set.entries);
    if (!merged)
        return failAt(printable(set.address.toString()), merged.error());
    MergeResult result{std::move(merged->entries), std::move(merged->conflicts), current};
    // Some hunks without the others need not parse, and it is the conflict that the author must hear of.
    if (result.conflicts.empty() || !merged->merged.fault())
        result.merged.apply(diff(current, merged->merged.stored()), stamp);
    return result;
}

/// Finds the releases that the author did not see.
Result<> stampConflicts(Ledger &ledger, const NamespaceInfo &info, std::span<Conflict> conflicts)
{
    // A key that is gone has no stamp, and each is a search of the history.
    constexpr std::size_t MostSearches = 100;
    LETO_TRY(state, readState(ledger, info));
    const Snapshot keys = keysOf(state);
    for (std::size_t searches = 0; Conflict & conflict : conflicts) {
        const StampPtr stamp = conflict.theirs ? keys.stampOf(conflict.key) : nullptr;
        if (stamp)
            conflict.changedIn = *stamp;
        if (stamp || ++searches > MostSearches)
            continue;
        LETO_TRY(
            history,
            store::loadHistory(ledger.database(), info, {.namespaceId = info.id, .key = conflict.key, .limit = 1}));
        for (const HistoryRecord &record : history)
            conflict.changedIn = {record.release.number, record.release.author, record.release.time};
    }
    return {};
}

Result<> mergeRelease(Call &call, const ItemChangeSet &set, const std::string &author, Step &step,
                      std::vector<Conflict> &conflicts)
{
    step.converts = set.form.layersByKey && !std::exchange(step.info.form.layersByKey, true);
    if (!set.entries.empty() || step.converts) {
        LETO_TRY(head, call.ledger.head(step.info));
        const auto stamp = std::make_shared<const Stamp>(Stamp{step.info.release + 1, author, call.now});
        LETO_TRY(merged, mergeItems(set, head.items, stamp));
        if (!merged.conflicts.empty())
            LETO_CHECK(stampConflicts(call.ledger, step.info, merged.conflicts));
        std::ranges::move(merged.conflicts, std::back_inserter(conflicts));
        step.entries = std::move(merged.entries);
        step.position = {{}, std::move(merged.merged), head.loadCost};
    }
    // A conversion can change what clients get, so history has it.
    step.releases = !step.entries.empty() || (step.info.release == 0 ? set.releasesEmpty() : step.converts);
    return {};
}

Result<Step> mergeSet(Call &call, SealingStage &sealing, const ItemChangeSet &sent, const std::string &author,
                      std::vector<Conflict> &conflicts)
{
    LETO_TRY(step, findTarget(call.ledger, sent));
    LETO_TRY(resolved, sealing.resolve(sent, step.info, author));
    const ItemChangeSet &set = resolved ? *resolved : sent;
    LETO_CHECK(checkGrayBase(set, step.info));
    if (set.is<kind::SendGray>()) {
        LETO_CHECK(mergeGray(call.ledger, set, step, conflicts));
    } else {
        LETO_CHECK(mergeRelease(call, set, author, step, conflicts));
        LETO_CHECK(mergeRestOfGray(call.ledger, set, step));
    }
    Result<> valid = validateMerged(set, step);
    if (valid)
        valid = sealing.check(sent, step);
    if (!valid)
        return failAt(printable(set.address.toString()), valid.error());
    return std::move(step);
}

/// Holds what the plan gives clients against the rules, and finds what its diff does not show.
Result<> checkServed(Call &call, SealingStage &sealing, MergedChange &merged)
{
    const Change &change = sealing.change();
    ClientChanges served(call.ledger, merged.steps);
    for (std::size_t i = 0; i < merged.steps.size(); ++i) {
        const Step &step = merged.steps[i];
        LETO_TRY(clients, step.hasEffect() ? served.of(step) : std::vector<ClientChange>());
        LETO_CHECK(enforceRules(call, sealing, step, clients));
        LETO_TRY(findings, findConsequences(call, served, clients, change.sets[i], step, change.origin));
        std::ranges::move(findings, std::back_inserter(merged.findings));
        if (std::vector<std::string> kept = sealing.keptSecret(i); !kept.empty())
            merged.findings.push_back(makeFinding(FindingKind::KeptSecret, step.info.address, std::move(kept)));
    }
    std::ranges::stable_sort(merged.findings, {},
                             [](const Finding &finding) { return std::pair(!finding.needsConsent, finding.kind); });
    return {};
}

} // namespace

Result<MergedChange> mergeChange(Call &call, SealingStage &sealing, const std::string &author)
{
    const Change &change = sealing.change();
    LETO_CHECK(checkStore(change, call.ledger.storeId()));
    MergedChange merged;
    for (const ItemChangeSet &set : change.sets) {
        LETO_TRY(step, mergeSet(call, sealing, set, author, merged.conflicts));
        merged.steps.push_back(std::move(step));
    }
    LETO_CHECK(resolveSharing(call.ledger, merged.steps));
    LETO_CHECK(checkServed(call, sealing, merged));
    return merged;
}

Result<MergedChange> mergeChange(Call &call, const Change &change, const std::string &author)
{
    LETO_TRY(sealing, SealingStage::admit(call, change));
    return mergeChange(call, sealing, author);
}

} // namespace leto::service
