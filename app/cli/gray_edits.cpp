#include "app/cli/gray_edits.h"

#include "core/model/compose.h"
#include "core/model/sharing_requests.h"

#include <unordered_set>

namespace leto::cli {
namespace {

std::unordered_set<std::string> keysOfEdits(std::span<const Entry> entries)
{
    std::unordered_set<std::string> keys;
    for (const Entry &entry : entries)
        keys.emplace(entry.key());
    return keys;
}

bool isTakenBack(const Entry &entry)
{
    return entry.base == entry.wanted && !entry.after;
}

bool choosesAllOf(const AudienceRule &wide, const AudienceRule &rule)
{
    const auto includes = [](const std::vector<std::string> &all, const std::vector<std::string> &part) {
        return std::ranges::all_of(part, [&](const std::string &text) { return std::ranges::count(all, text) > 0; });
    };
    if (rule.ips.empty() && rule.labels.empty() && rule.percent == 0)
        return true;
    if (!wide.app.empty() && !sameName(wide.app, rule.app))
        return false;
    return includes(wide.ips, {"*"}) || wide.percent == 100
        || (includes(wide.ips, rule.ips) && includes(wide.labels, rule.labels) && wide.percent >= rule.percent);
}

Result<> checkGrayApp(const Catalog &catalog, const Address &address, const std::string &app)
{
    const PublicNamespace *shared = catalog.findPublic(address.name);
    if (app.empty() || sameName(app, address.app) || (shared && sameName(shared->app, address.app)))
        return {};
    return fail(ErrorKind::Invalid, QObject::tr("%1 is not public, so no client of %2 reads it"),
                address.toShortString(), inQuotes(app));
}

Result<> sendSetToGray(Session &session, ItemChangeSet &set, const Audience &audience)
{
    LETO_TRY(current, session.call(request::GetGray{set.namespaceId}));
    if (current) {
        if (!std::ranges::all_of(current->audience, std::bind_front(choosesAllOf, audience.front())))
            return fail(ErrorKind::Invalid,
                        QObject::tr("These edits would join the gray change of %1, which goes to other clients too: "
                                    "%2. Name those as well, or first run: letoctl gray widen %1 --only"),
                        set.address.toShortString(), describeAudience(current->audience));
        const auto edited = keysOfEdits(set.entries);
        std::erase_if(current->entries, [&](const Entry &sent) { return edited.contains(sent.key()); });
        std::erase_if(set.entries, isTakenBack);
        if (!current->entries.empty())
            session.notice(fill(QObject::tr("Earlier edits in the gray change of %1 that go along: %2."),
                                set.address.toShortString(), current->entries.size()));
    }
    set = sendingToGray(std::move(set), audience, current);
    return {};
}

} // namespace

Result<> takeBackFromGray(Session &session, const AudienceOptions &options, const std::optional<NamespaceState> &target,
                          const std::function<bool(const std::string &key)> &isNamed, std::vector<Entry> &entries)
{
    if (!options.isGiven() || !target || target->info.gray == 0)
        return {};
    LETO_TRY(gray, requireGray(session, target->info));
    const auto edited = keysOfEdits(entries);
    for (const Entry &sent : gray.entries) {
        if (const ItemPtr &item = sent.wanted ? sent.wanted : sent.base;
            isNamed(item->key) && !edited.contains(item->key))
            entries.push_back({item, item});
    }
    return {};
}

Result<> sendToGray(Session &session, Change &change, const AudienceOptions &options)
{
    LETO_TRY(catalog, session.catalog());
    // It is no longer the change that a plan's id stands for.
    change.id = newId();
    for (ItemChangeSet &set : change.sets) {
        if (set.action() != NamespaceAction::Edit || set.grayAction() || set.releasesEmpty())
            return fail(
                ErrorKind::Invalid,
                QObject::tr("Only edits of an existing namespace can go to some clients; the change to %1 is not one"),
                set.address.toShortString());
        if (set.entries.empty())
            continue;
        LETO_CHECK(checkGrayApp(catalog, set.address, options.app));
        LETO_CHECK(sendSetToGray(session, set, options.addedTo({})));
    }
    return {};
}

Result<Audience> widenedAudience(const Catalog &catalog, const Gray &gray, const AudienceOptions &options,
                                 bool replaces)
{
    LETO_CHECK(checkGrayApp(catalog, gray.address, options.app));
    if (replaces)
        return options.addedTo({});
    for (const AudienceRule &rule : gray.audience) {
        if (sameName(rule.app, options.app) && options.percent.value_or(rule.percent) < rule.percent)
            return fail(ErrorKind::Invalid,
                        QObject::tr("The gray change of %1 goes to more clients already: %2. To narrow it, add --only"),
                        gray.address.toShortString(), describeAudience(gray.audience));
    }
    return options.addedTo(gray.audience);
}

} // namespace leto::cli
