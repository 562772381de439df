#include "core/service/change_plan.h"

#include "core/formats/document.h"
#include "core/model/merge.h"
#include "core/model/validate.h"
#include "core/service/gray_step.h"
#include "core/service/rules.h"
#include "core/service/secret_steps.h"

namespace leto::service {
namespace {

Result<Step> findTarget(const Ledger &ledger, const ItemChangeSet &set)
{
    const std::string address = set.address.toString();
    if (set.changesSharing() || set.is<kind::TrimGray>())
        return fail(ErrorKind::Invalid, QObject::tr("This store cannot do that"));
    if (set.action() == NamespaceAction::Create) {
        if (ledger.find(set.address))
            return fail(ErrorKind::Conflict, QObject::tr("%1 exists already"), address);
        return Step{{newId(), set.address}, set.action()};
    }
    // The address is what the reviewer read, so the id must not lead anywhere else.
    const NamespaceInfo *info = ledger.findById(set.namespaceId);
    if (!info || info->address != set.address)
        return fail(ErrorKind::NotFound,
                    QObject::tr("This store does not have the %1 that the change was made against"), address);
    if (set.action() == NamespaceAction::Edit && info->deleted)
        return fail(ErrorKind::Conflict, QObject::tr("%1 has been deleted since the change was made"), address);
    if (set.action() == NamespaceAction::Delete && !info->deleted && info->release != set.baseRelease)
        return fail(ErrorKind::Conflict, QObject::tr("%1 is not deleted: it has moved on from release %2 to %3"),
                    address, set.baseRelease, info->release);
    if (set.action() == NamespaceAction::Restore && info->deleted && ledger.find(set.address))
        return fail(ErrorKind::Conflict, QObject::tr("%1 cannot be restored: another namespace has its address"),
                    address);
    const bool alreadySo = info->deleted == (set.action() == NamespaceAction::Delete);
    return Step{*info, alreadySo ? NamespaceAction::Edit : set.action()};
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
    const std::optional<DocumentKind> document = step.info.address.documentKind();
    for (const Entry &entry : step.entries) {
        if (entry.kind() == EntryKind::Update && !validateItem(*entry.wanted))
            return fail(ErrorKind::Invalid,
                        QObject::tr("Key %1: merged with a later release, its value is not a valid %2"),
                        inQuotes(entry.key()), nameOf(entry.wanted->type));
        const auto fault = document && entry.wanted && !entry.wanted->isSecret()
            ? findSyntaxFault(*document, *entry.wanted->value.plain())
            : std::nullopt;
        if (!fault)
            continue;
        const bool isAsSent = std::ranges::any_of(
            set.entries, [&](const Entry &sent) { return sent.wanted && sameValue(*sent.wanted, *entry.wanted); });
        return fail(ErrorKind::Invalid, QObject::tr("Line %1, column %2: %3"), fault->line, fault->column,
                    isAsSent ? fault->message : QObject::tr("Merged with a later release, the document is not valid"));
    }
    return {};
}

Result<> planRelease(Call &call, const ItemChangeSet &set, const std::string &author, Step &step,
                     std::vector<Conflict> &conflicts)
{
    if (!set.entries.empty()) {
        LETO_TRY(head, call.ledger.head(step.info));
        const auto stamp = std::make_shared<const Stamp>(Stamp{step.info.release + 1, author, call.now});
        MergeResult merged = merge(set, head.items, stamp);
        std::ranges::move(merged.conflicts, std::back_inserter(conflicts));
        step.entries = std::move(merged.entries);
        step.position = {{}, std::move(merged.merged), head.loadCost};
    }
    step.releases = !step.entries.empty() || (set.releasesEmpty() && step.info.release == 0);
    if (set.grayAction() && step.info.gray != 0)
        step.gray = GrayAction::End;
    return {};
}

} // namespace

Result<Plan> makePlan(Call &call, const Change &change, const std::string &author)
{
    if (!change.storeId.empty() && change.storeId != call.ledger.storeId())
        return fail(ErrorKind::Invalid,
                    QObject::tr("The change was made against another store. Retarget it to submit it to this one"));
    Plan plan;
    for (const ItemChangeSet &sent : change.sets) {
        LETO_TRY(step, findTarget(call.ledger, sent));
        LETO_TRY(resolved, resolveSecrets(call, sent, step.info));
        const ItemChangeSet &set = resolved ? *resolved : sent;
        LETO_CHECK(checkGrayBase(set, step.info));
        if (set.is<kind::SendGray>())
            LETO_CHECK(planGray(call.ledger, set, set.audience(), step, plan.conflicts));
        else
            LETO_CHECK(planRelease(call, set, author, step, plan.conflicts));
        if (auto valid = validateMerged(set, step); !valid)
            return failAt(printable(set.address.toString()), valid.error());
        if (auto valid = validateSecrets(call, step); !valid)
            return failAt(printable(set.address.toString()), valid.error());
        LETO_CHECK(enforceRules(call, step));
        plan.steps.push_back(std::move(step));
    }
    return plan;
}

} // namespace leto::service
