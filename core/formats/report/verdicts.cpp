#include "core/formats/report/verdicts.h"

#include "core/model/change/digest.h"
#include "core/model/change/reviews.h"

#include <set>

namespace leto {
namespace {

std::string nameOfEntry(const Address &address, std::string_view key)
{
    return folded(address.toString()).append(" ").append(key);
}

} // namespace

RemarkIndex::RemarkIndex(std::span<const Review> reviews)
{
    for (const Review &review : reviews) {
        for (const Remark &remark : review.remarks)
            m_byEntry[nameOfEntry(remark.address, remark.key)].push_back({&review, &remark});
    }
}

std::span<const RemarkIndex::Said> RemarkIndex::on(const Address &address, std::string_view key) const
{
    const auto found = m_byEntry.empty() ? m_byEntry.end() : m_byEntry.find(nameOfEntry(address, key));
    return found == m_byEntry.end() ? std::span<const Said>() : found->second;
}

bool RemarkIndex::rejects(const Address &address, std::string_view key) const
{
    return std::ranges::any_of(on(address, key), [](const Said &said) { return said.remark->rejects; });
}

Ticks RemarkIndex::ticksFor(const ShownChange &shown) const
{
    Ticks ticks;
    for (const ItemChangeSet &set : shown.change().sets) {
        std::set<std::string_view> rejected;
        for (const Entry &entry : set.entries) {
            const std::string_view partner = entry.renamedFrom.empty() ? entry.key() : entry.renamedFrom.str();
            if (rejects(set.address, entry.key()) || rejects(set.address, partner))
                rejected.insert({entry.key(), partner});
        }
        const bool rejectsAll = rejects(set.address, {}) || (!rejected.empty() && shown.isInseparable(ticks.size()));
        std::vector<bool> &own = ticks.emplace_back(std::max<std::size_t>(set.entries.size(), 1), !rejectsAll);
        for (std::size_t i = 0; i < set.entries.size(); ++i)
            own[i] = own[i] && !rejected.contains(set.entries[i].key());
    }
    return ticks;
}

Result<Change> acceptedPart(Change change)
{
    const bool isWhole = !hasRejections(change);
    const std::vector<Review> reviews = std::exchange(change.reviews, {});
    if (isWhole)
        return change;
    const std::string whole = fingerprint(change);
    const ShownChange shown(std::move(change));
    Change accepted = shown.ticked(RemarkIndex(reviews).ticksFor(shown));
    if (accepted.sets.empty())
        return fail(ErrorKind::Invalid, QObject::tr("The reviewers have rejected all of the plan"));
    if (const std::string part = fingerprint(accepted); part != whole)
        accepted.id = digest(accepted.id + '\n' + part);
    return accepted;
}

QStringList describeReviews(const Change &change)
{
    QStringList lines;
    const std::string print = change.reviews.empty() ? std::string() : fingerprint(change);
    for (const Review &review : change.reviews) {
        lines << describeReview(review, print);
        for (const Remark &remark : review.remarks)
            lines << fill(QStringLiteral("%1 %2: %3"), remark.address.toShortString(), remark.key,
                          describeRemark(review, remark));
    }
    return lines;
}

} // namespace leto
