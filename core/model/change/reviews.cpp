#include "core/model/change/reviews.h"

namespace leto {

void addReview(std::vector<Review> &reviews, Review review)
{
    const auto own =
        std::ranges::find_if(reviews, [&](const Review &known) { return sameName(known.reviewer, review.reviewer); });
    if (own == reviews.end())
        reviews.push_back(std::move(review));
    else if (own->time <= review.time)
        *own = std::move(review);
}

std::size_t countRejections(const Review &review)
{
    return std::ranges::count(review.remarks, true, &Remark::rejects);
}

bool hasRejections(const Change &change)
{
    return std::ranges::any_of(change.reviews, countRejections);
}

QString describeRemark(const Review &review, const Remark &remark)
{
    if (remark.note.empty())
        return fill(remark.rejects ? QObject::tr("%1 rejected it") : QObject::tr("%1 accepted it"), review.reviewer);
    return fill(remark.rejects ? QObject::tr("%1 rejected it: %2") : QObject::tr("%1: %2"), review.reviewer,
                remark.note);
}

QString describeReview(const Review &review, std::string_view fingerprint)
{
    const std::size_t rejected = countRejections(review);
    const QString verdict = rejected == 0 ? QObject::tr("accepted all") : fill(QObject::tr("rejected %1"), rejected);
    return fill(review.fingerprint == fingerprint ? QObject::tr("%1, %2: %3")
                                                  : QObject::tr("%1, %2, before the plan was edited: %3"),
                review.reviewer, toLocalString(review.time), verdict);
}

Result<> refuseRejections(const Change &change)
{
    if (!hasRejections(change))
        return {};
    return fail(
        ErrorKind::Invalid,
        QObject::tr("A reviewer has rejected entries of this plan. Use the window or letoctl to submit the rest"));
}

} // namespace leto
