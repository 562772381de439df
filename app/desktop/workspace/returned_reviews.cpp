#include "app/desktop/workspace/returned_reviews.h"

#include "core/formats/files.h"
#include "core/model/change/digest.h"
#include "core/wire/decode.h"

#include <QDir>
#include <QtConcurrentRun>

#include <set>

namespace leto {

BOOST_DESCRIBE_STRUCT(Remark, (), (address, key, rejects, note))
BOOST_DESCRIBE_STRUCT(Review, (), (reviewer, time, fingerprint, remarks))

ReturnedReviews::ReturnedReviews(const QString &draftFolder, const QString &location)
    : m_path(draftFolder + "/reviews/" + toQString(digest(toUtf8(location))) + ".json")
{
    m_disk.setMaxThreadCount(1);
}

QFuture<std::vector<Review>> ReturnedReviews::load()
{
    return QtConcurrent::run(&m_disk, [path = m_path] {
        return wire::decodeReply<std::vector<Review>>(readFile(path).value_or("")).value_or(std::vector<Review>());
    });
}

void ReturnedReviews::add(std::vector<Review> reviews)
{
    std::erase_if(reviews, [](const Review &review) { return review.remarks.empty(); });
    for (Review &review : reviews) {
        std::set<std::pair<std::string, std::string_view>> said;
        for (const Remark &remark : review.remarks)
            said.emplace(folded(remark.address.toString()), remark.key);
        for (Review &known : m_reviews) {
            std::erase_if(known.remarks, [&](const Remark &remark) {
                return sameName(known.reviewer, review.reviewer)
                    && said.contains({folded(remark.address.toString()), remark.key});
            });
        }
        m_reviews.push_back(std::move(review));
    }
    if (!reviews.empty())
        save();
}

void ReturnedReviews::keepOnly(const std::function<bool(const Remark &)> &isKept)
{
    std::size_t dropped = 0;
    for (Review &review : m_reviews)
        dropped += std::erase_if(review.remarks, std::not_fn(isKept));
    if (dropped > 0)
        save();
}

void ReturnedReviews::save()
{
    std::erase_if(m_reviews, [](const Review &review) { return review.remarks.empty(); });
    m_disk.start([path = m_path, text = m_reviews.empty() ? std::string() : wire::toJson(m_reviews)] {
        // The plan file still has them if this fails.
        if (text.empty())
            QFile::remove(path);
        else if (QDir().mkpath(QFileInfo(path).path()))
            std::ignore = writeFile(path, text, FileAccess::OwnerOnly);
    });
}

} // namespace leto
