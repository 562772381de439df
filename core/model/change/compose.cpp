#include "core/model/change/compose.h"

#include "core/model/change/diff.h"
#include "core/model/change/digest.h"
#include "core/model/change/reviews.h"
#include "core/model/limits.h"

#include <unordered_map>

namespace leto {
namespace {

bool holdsWholeText(const ItemChangeSet &set)
{
    return set.documentKind() && std::ranges::find(set.entries, DocumentKey, &Entry::key) != set.entries.end();
}

Result<> absorbSet(ItemChangeSet &into, ItemChangeSet set)
{
    if (into.action() != set.action() || into.namespaceId != set.namespaceId || into.grayAction() != set.grayAction()
        || into.grayBase() != set.grayBase() || into.audience() != set.audience()
        || into.form.isChosen != set.form.isChosen
        || (set.action() == NamespaceAction::Delete && into.baseRelease != set.baseRelease))
        return fail(ErrorKind::Conflict, QObject::tr("The changes disagree about the namespace %1"),
                    set.address.toString());
    if (!into.entries.empty() && !set.entries.empty() && holdsWholeText(into) != holdsWholeText(set))
        return fail(ErrorKind::Conflict,
                    QObject::tr("%1: one change gives the whole text and another edits parts of it. Submit them one "
                                "after the other"),
                    set.address.toString());
    into.form.layersByKey = into.form.layersByKey || set.form.layersByKey;
    std::unordered_map<std::string, std::size_t> known;
    for (const Entry &entry : into.entries)
        known.emplace(entry.key(), known.size());
    for (Entry &entry : set.entries) {
        const auto found = known.find(entry.key());
        if (found == known.end()) {
            into.entries.push_back(std::move(entry));
            continue;
        }
        const Entry &other = into.entries[found->second];
        if (!sameItem(other.base, entry.base) || !sameItem(other.wanted, entry.wanted) || other.after != entry.after)
            return fail(ErrorKind::Conflict, QObject::tr("%1: the changes disagree about the key %2"),
                        set.address.toString(), inQuotes(entry.key()));
    }
    into.setReleasesEmpty(into.releasesEmpty() || set.releasesEmpty());
    return {};
}

void appendLabel(std::string &list, const std::string &label)
{
    if (!label.empty() && label != list && list.size() + label.size() + 2 <= limits::TitleCharacters)
        list += (list.empty() ? "" : "; ") + label;
}

} // namespace

ItemChangeSet editOf(const NamespaceInfo &info, std::vector<Entry> entries)
{
    return {.address = info.address,
            .namespaceId = info.id,
            .baseRelease = info.release,
            .baseItemCount = info.itemCount,
            .entries = std::move(entries),
            .form = {.isChosen = info.form.isChosen}};
}

ItemChangeSet creationOf(const Address &address, std::vector<Entry> entries, bool asDocument)
{
    DocumentForm form{.isChosen = asDocument && !address.documentKind() && documentKindOfName(address.name)};
    form.layersByKey = address.documentKind(form).has_value();
    return {.address = address, .kind = kind::Create{}, .entries = std::move(entries), .form = form};
}

Change makeChange(const Catalog &catalog, std::vector<ItemChangeSet> sets, std::string title, Origin origin)
{
    return {newId(), catalog.storeId, std::move(title), catalog.user, origin, std::move(sets)};
}

Result<Change> deletionOf(const Catalog &catalog, const Scope &scope)
{
    std::vector<ItemChangeSet> sets;
    for (const NamespaceInfo &info : catalog.within(scope))
        sets.emplace_back(editOf(info, {})).kind = kind::Delete{};
    if (sets.empty())
        return fail(ErrorKind::NotFound, QObject::tr("There is no namespace at %1"), scope.toString());
    return makeChange(catalog, std::move(sets));
}

Result<Change> restorationOf(const Catalog &catalog, const Scope &scope)
{
    std::vector<ItemChangeSet> sets;
    Revision latest = 0;
    for (const NamespaceInfo &info : catalog.namespaces) {
        if (!info.deleted || !scope.contains(info.address) || info.revision < latest || catalog.find(info.address))
            continue;
        if (info.revision > latest)
            sets.clear();
        latest = info.revision;
        sets.emplace_back(editOf(info, {})).kind = kind::Restore{};
    }
    if (sets.empty())
        return fail(ErrorKind::NotFound, QObject::tr("There is no deleted namespace at %1 whose address is free"),
                    scope.toString());
    return makeChange(catalog, std::move(sets));
}

Result<Change> sharingOf(const Catalog &catalog, const std::string &app, const std::string &name, bool isPublic)
{
    LETO_CHECK(validateName(app));
    LETO_CHECK(validateName(name));
    std::vector<ItemChangeSet> sets;
    for (const NamespaceInfo &info : catalog.within({{app, "*", "*", name}}))
        sets.emplace_back(editOf(info, {})).kind = isPublic ? SetKind(kind::MakePublic{}) : kind::MakePrivate{};
    if (sets.empty())
        return fail(ErrorKind::NotFound, QObject::tr("The app %1 has no namespace %2"), app, name);
    return makeChange(catalog, std::move(sets));
}

Change rollbackOf(const Catalog &catalog, const NamespaceState &current, const NamespaceState &earlier)
{
    ItemChangeSet set = editOf(current.info, diff(current.items, earlier.items));
    if (current.info.gray != 0 && !set.entries.empty())
        set.kind = kind::TrimGray{current.info.gray};
    return makeChange(catalog, {std::move(set)},
                      toUtf8(fill(QObject::tr("Roll back to release %1"), earlier.release.number)), Origin::Rollback);
}

Result<Change> retarget(Change change, const Catalog &catalog)
{
    change.id = newId();
    change.storeId = catalog.storeId;
    for (ItemChangeSet &set : change.sets) {
        if (set.action() == NamespaceAction::Delete || set.action() == NamespaceAction::Restore)
            return fail(ErrorKind::Invalid, QObject::tr("Deleting or restoring %1 cannot be moved to another store"),
                        set.address.toString());
        if (set.changesSharing())
            return fail(ErrorKind::Invalid,
                        QObject::tr("Making %1 public or private cannot be carried to another store"),
                        set.address.toString());
        if (set.grayAction() && !set.is<kind::TrimGray>())
            return fail(ErrorKind::Invalid, QObject::tr("A gray step on %1 cannot be carried to another store"),
                        set.address.toString());
        if (set.action() == NamespaceAction::Create && !catalog.find(set.address))
            continue;
        LETO_TRY(info, catalog.require(set.address));
        if (info.documentKind() != set.documentKind())
            return fail(ErrorKind::Invalid,
                        info.documentKind()
                            ? QObject::tr("%1 is a document in this store, but the change was made for a table")
                            : QObject::tr("%1 is a table in this store, but the change was made for a document"),
                        set.address.toString());
        const bool releaseEmpty = set.releasesEmpty();
        const bool layersByKey = set.form.layersByKey;
        set = editOf(info, std::move(set.entries));
        set.form.layersByKey = layersByKey;
        set.setReleasesEmpty(releaseEmpty);
    }
    return change;
}

Result<Change> combineChanges(std::vector<Change> changes)
{
    std::ranges::stable_sort(changes, {}, &Change::id);
    std::vector<Review> reviews;
    for (Change &change : changes) {
        for (Review &review : std::exchange(change.reviews, {}))
            addReview(reviews, std::move(review));
    }
    const auto isCopy = [](const Change &a, const Change &b) {
        return a.id == b.id && fingerprint(a) == fingerprint(b);
    };
    changes.erase(std::ranges::unique(changes, isCopy).begin(), changes.end());
    if (changes.size() == 1) {
        changes.front().reviews = std::move(reviews);
        return std::move(changes.front());
    }
    Change combined{.id = {}, .reviews = std::move(reviews)};
    std::string ids;
    std::unordered_map<std::string, std::size_t> places;
    for (Change &change : changes) {
        if (!combined.storeId.empty() && !change.storeId.empty() && combined.storeId != change.storeId)
            return fail(ErrorKind::Invalid, QObject::tr("The changes were made against different stores"));
        if (combined.storeId.empty())
            combined.storeId = change.storeId;
        combined.origin = ids.empty() || combined.origin == change.origin ? change.origin : Origin::Edit;
        ids += change.id + '\n';
        appendLabel(combined.title, change.title);
        appendLabel(combined.author, change.author);
        if (combined.description.find(change.description) == std::string::npos)
            combined.description += (combined.description.empty() ? "" : "\n\n") + change.description;
        for (ItemChangeSet &set : change.sets) {
            const auto [same, isNew] = places.emplace(folded(set.address.toString()), combined.sets.size());
            if (isNew)
                combined.sets.push_back(std::move(set));
            else
                LETO_CHECK(absorbSet(combined.sets[same->second], std::move(set)));
        }
    }
    combined.id = digest(ids);
    return combined;
}

} // namespace leto
