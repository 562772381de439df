#include "core/model/records/activity.h"

#include <unordered_set>

namespace leto {
namespace {

std::vector<std::string> distinctNames(std::span<const Outcome> outcomes, std::string Address::*part)
{
    std::unordered_set<std::string> seen;
    std::vector<std::string> names;
    for (const Outcome &outcome : outcomes) {
        if (seen.insert(folded(outcome.address.*part)).second)
            names.push_back(outcome.address.*part);
    }
    return names;
}

} // namespace

EntryCounts ChangeRecord::counts() const
{
    EntryCounts sum;
    for (const Outcome &outcome : outcomes) {
        sum.creates += outcome.counts.creates;
        sum.updates += outcome.counts.updates;
        sum.deletes += outcome.counts.deletes;
    }
    return sum;
}

std::vector<std::string> ChangeRecord::apps() const
{
    return distinctNames(outcomes, &Address::app);
}

std::vector<std::string> ChangeRecord::environments() const
{
    return distinctNames(outcomes, &Address::env);
}

ChangeRecord recordOf(const Release &release, Revision revision, std::vector<Outcome> outcomes)
{
    return {0,
            release.changeId,
            revision,
            release.time,
            release.author,
            release.title,
            release.origin,
            release.emergency,
            release.releasedBy,
            release.onBehalfOf,
            release.approvers,
            std::move(outcomes)};
}

QString describePlaces(const ChangeRecord &record)
{
    if (record.outcomes.size() == 1)
        return printable(record.outcomes.front().address.toShortString());
    const auto listed = [](const std::vector<std::string> &names, const QString &many) {
        QStringList few;
        for (const std::string &name : names)
            few << printable(name);
        return few.size() > 3 ? fill(many, few.size()) : few.join(u", ");
    };
    return fill(QStringLiteral("%1: %2"), listed(record.environments(), QObject::tr("%1 environments")),
                listed(record.apps(), QObject::tr("%1 apps")));
}

QStringList describeHelpers(const ChangeRecord &record)
{
    QStringList phrases;
    QStringList approvers;
    for (const std::string &approver : record.approvers)
        approvers << printable(approver);
    if (!approvers.isEmpty())
        phrases << fill(QObject::tr("approved by %1"), approvers.join(u", "));
    if (!record.releasedBy.empty())
        phrases << fill(QObject::tr("released by %1"), record.releasedBy);
    if (!record.onBehalfOf.empty())
        phrases << fill(QObject::tr("on behalf of %1"), record.onBehalfOf);
    return phrases;
}

std::string shortChangeId(std::string_view id)
{
    // Stores index their changes by this.
    constexpr std::size_t Characters = 8;
    return std::string(id.substr(0, Characters));
}

} // namespace leto
