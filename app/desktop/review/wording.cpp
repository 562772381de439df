#include "app/desktop/review/wording.h"

#include "core/formats/report/diff_view.h"
#include "core/formats/report/gray_text.h"
#include "core/model/change/digest.h"
#include "core/model/records/activity.h"

namespace leto {
namespace {

QString describeOutcome(const Outcome &outcome)
{
    const std::string address = outcome.address.toShortString();
    if (outcome.action == NamespaceAction::Delete)
        return fill(QObject::tr("Deleted %1."), address);
    if (outcome.released)
        return fill(QObject::tr("Release %1 of %2 is live."), outcome.release, address);
    if (outcome.gray)
        return fill(outcome.gray == GrayAction::End ? QObject::tr("The gray change of %1 has ended.")
                                                    : QObject::tr("The gray change of %1 is live."),
                    address);
    const QStringList byAction{QObject::tr("%1 already had these values."),
                               QObject::tr("Created %1."),
                               QString(),
                               QObject::tr("Restored %1."),
                               QObject::tr("%1 is public."),
                               QObject::tr("%1 is private.")};
    return fill(byAction.at(static_cast<int>(outcome.action)), address);
}

} // namespace

QString fewLines(QStringList lines)
{
    constexpr qsizetype Shown = 3;
    lines.removeAll(QString());
    lines.removeDuplicates();
    if (lines.size() > Shown + 1)
        lines = lines.first(Shown) << fill(QObject::tr("and %1 more"), lines.size() - Shown);
    return lines.join(u'\n');
}

ChangeSummary summaryOf(const ShownChange &shown)
{
    const std::optional<Change> unsplit = shown.isSplit() ? std::optional(shown.given()) : std::nullopt;
    const Change &change = unsplit ? *unsplit : shown.change();
    if (change.sets.empty())
        return {};
    QStringList deletions;
    QStringList graySteps;
    for (const ItemChangeSet &set : change.sets) {
        if (deletesMuch(set))
            deletions.append(fill(QObject::tr("%1: %2"), set.address.toString(), describeAction(set)));
        graySteps.append(describeGrayStep(set));
    }
    return {fingerprint(change), toQString(suggestTitle(shown.change())), fewLines(deletions), fewLines(graySteps)};
}

QString summariseReceipt(const Receipt &receipt)
{
    std::vector<const Outcome *> effective;
    for (const Outcome &outcome : receipt.outcomes) {
        if (outcome.hadEffect() || receipt.outcomes.size() == 1)
            effective.push_back(&outcome);
    }
    if (effective.empty())
        return QObject::tr("Already applied.");
    const auto all = [&](NamespaceAction action) {
        return std::ranges::all_of(effective, [&](const Outcome *outcome) { return outcome->action == action; });
    };
    if (effective.size() == 1)
        return describeOutcome(*effective.front());
    if (all(NamespaceAction::MakePublic) || all(NamespaceAction::MakePrivate))
        return fill(all(NamespaceAction::MakePublic) ? QObject::tr("%1 is public.") : QObject::tr("%1 is private."),
                    effective.front()->address.name);
    return fill(all(NamespaceAction::Delete) ? QObject::tr("Deleted %1 namespaces.")
                                             : QObject::tr("The change is live in %1 namespaces."),
                effective.size());
}

QString describeReceipt(const Receipt &receipt)
{
    constexpr std::size_t Named = 3;
    if (receipt.outcomes.size() > Named)
        return fill(QObject::tr("Change %1: %2"), shortChangeId(receipt.changeId), summariseReceipt(receipt));
    QStringList parts;
    for (const Outcome &outcome : receipt.outcomes)
        parts.append(describeOutcome(outcome));
    return parts.join(u' ');
}

QString describeKeptEdits(std::size_t keys)
{
    return plural(keys, QObject::tr("%1 key was not copied, because your draft has its own edit to it."),
                  QObject::tr("%1 keys were not copied, because your draft has its own edits to them."));
}

} // namespace leto
