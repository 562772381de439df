#pragma once

#include "core/formats/report/shown_change.h"

#include <map>

/// What the reviews of a plan mean for its entries.
namespace leto {

/// The remarks of some reviews, by entry. The reviews must outlive it.
class RemarkIndex {
public:
    struct Said {
        const Review *review;
        const Remark *remark;
    };

    explicit RemarkIndex(std::span<const Review> reviews);

    std::span<const Said> on(const Address &address, std::string_view key) const;
    bool rejects(const Address &address, std::string_view key) const;
    /// Unticks what anyone has rejected, and the other half of such a rename.
    Ticks ticksFor(const ShownChange &shown) const;

private:
    std::map<std::string, std::vector<Said>> m_byEntry;
};

/// The change without its reviews and without what they reject. If that is anything, it has another id, which is the
/// same each time. Fails if nothing is left.
Result<Change> acceptedPart(Change change);

/// A line for each review, and one for each of its remarks.
QStringList describeReviews(const Change &change);

} // namespace leto
