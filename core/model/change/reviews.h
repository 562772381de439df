#pragma once

#include "core/model/change/change.h"

namespace leto {

/// Adds the review, in place of an earlier one by the same person.
void addReview(std::vector<Review> &reviews, Review review);
std::size_t countRejections(const Review &review);
bool hasRejections(const Change &change);
/// For a store, which takes only a change that has none.
Result<> refuseRejections(const Change &change);

/// "mei rejected it: too low", "mei: fine for now".
QString describeRemark(const Review &review, const Remark &remark);
/// "mei, TIME: rejected 2". `fingerprint` is the plan's now.
QString describeReview(const Review &review, std::string_view fingerprint);

} // namespace leto
