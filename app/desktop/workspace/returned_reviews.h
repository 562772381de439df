#pragma once

#include "core/model/change/change.h"

#include <QFuture>
#include <QThreadPool>

namespace leto {

/// What reviewers have said about entries that are in the user's drafts. It holds no values, and outlives the window.
class ReturnedReviews {
public:
    /// One file for each store, below the folder of drafts.
    ReturnedReviews(const QString &draftFolder, const QString &location);

    /// Give its result to add().
    QFuture<std::vector<Review>> load();
    const std::vector<Review> &all() const { return m_reviews; }

    /// A remark replaces the same reviewer's earlier one on that entry.
    void add(std::vector<Review> reviews);
    void keepOnly(const std::function<bool(const Remark &)> &isKept);

private:
    void save();

    const QString m_path;
    std::vector<Review> m_reviews;
    QThreadPool m_disk;
};

} // namespace leto
