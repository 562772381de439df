#include "core/client/apollo/history.h"

#include "core/client/apollo/document_planning.h"
#include "core/model/change/compose.h"

namespace leto::portal {
namespace {

constexpr int ReleasesOnPage = 25;

using ReleaseVisitor = std::function<bool(const Published &release, const Published &previous)>;

/// Newest first, while `visit` returns true.
Result<> walkReleases(Portal &portal, const Address &address, const ReleaseVisitor &visit)
{
    LETO_CHECK(capabilitiesOf(portal.settings(), portal.link().hasLogin()).require(Feature::History));
    std::optional<Published> newer;
    for (int page = 0;; ++page) {
        LETO_TRY(releases, portal.releases(address, page, ReleasesOnPage));
        bool advanced = false;
        for (Published &release : releases) {
            // A release made meanwhile shifts the pages.
            if (newer && release.release.number >= newer->release.number)
                continue;
            if (newer && !visit(*newer, release))
                return {};
            newer = std::move(release);
            advanced = true;
        }
        if (std::ssize(releases) < ReleasesOnPage || !advanced)
            break;
    }
    if (newer)
        visit(*newer, {});
    return {};
}

/// The release, and the one before it.
Result<std::pair<Content, Content>> findRelease(Portal &portal, const Address &address, const WorkingCopy &working,
                                                ReleaseNumber number)
{
    std::optional<std::pair<Content, Content>> found;
    LETO_CHECK(walkReleases(portal, address, [&](const Published &release, const Published &previous) {
        if (release.release.number == number)
            found = {{working, release}, {working, previous}};
        return release.release.number > number;
    }));
    if (!found)
        return fail(ErrorKind::NotFound, QObject::tr("%1 has no release %2"), address.toString(), number);
    return std::move(*found);
}

} // namespace

Result<std::vector<HistoryRecord>> history(Portal &portal, const Address &address, const HistoryQuery &query)
{
    LETO_TRY(now, portal.read(address));
    const auto detailed = [&](const Published &release) { return Content{now.working, release}.released(); };
    std::vector<HistoryRecord> records;
    LETO_CHECK(walkReleases(portal, address, [&](const Published &release, const Published &previous) {
        if (query.before && release.release.number >= *query.before)
            return true;
        const std::vector<Entry> entries = entriesBetween(address, previous.values, release.values);
        HistoryRecord record{release.release};
        record.release.counts = countEntries(entries);
        const auto entry = query.key ? std::ranges::find(entries, *query.key, &Entry::key) : entries.end();
        if (entry != entries.end() && address.documentKind())
            record.entry = *entry;
        else if (query.key && !agree(previous.values.find(*query.key), release.values.find(*query.key)))
            record.entry = Entry{detailed(previous).find(*query.key), detailed(release).find(*query.key)};
        if (!query.key || record.entry)
            records.push_back(std::move(record));
        return records.size() < query.limit;
    }));
    return records;
}

Result<Content> contentAt(Portal &portal, const Address &address, const WorkingCopy &working, ReleaseNumber number)
{
    if (number == 0)
        return Content();
    LETO_TRY(found, findRelease(portal, address, working, number));
    return std::move(found.first);
}

Result<ItemChangeSet> changesOf(Portal &portal, const Address &address, ReleaseNumber number)
{
    LETO_TRY(now, portal.read(address));
    LETO_TRY(found, findRelease(portal, address, now.working, number));
    const Published &previous = found.second.published;
    return editOf({foreign::idOf(address), address, previous.release.number, previous.values.size()},
                  entriesBetween(address, found.second.released(), found.first.released()));
}

} // namespace leto::portal
