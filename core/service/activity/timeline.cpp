#include "core/model/change/compose.h"
#include "core/service/activity/activity_handlers.h"
#include "core/service/catalog/known_environments.h"
#include "core/service/handlers.h"
#include "core/service/served/grays.h"
#include "core/store/tables/activity_table.h"

namespace leto::service {
namespace {

bool mayView(const Call &call, const Outcome &outcome)
{
    return call.may(Role::View, outcome.address, outcome.namespaceId);
}

void keepVisible(const Call &call, ChangeRecord &record)
{
    const bool seesAll = call.may(Role::View, Scope{});
    std::erase_if(record.outcomes, [&](const Outcome &outcome) {
        return !outcome.hadEffect() || (!seesAll && !mayView(call, outcome));
    });
}

/// Adds to `work` the releases that it reads.
Result<bool> matches(Call &call, const ActivityQuery &query, const ChangeRecord &record, std::size_t &work)
{
    const std::array people{&record.author, &record.releasedBy, &record.onBehalfOf};
    if (!query.person.empty()
        && std::ranges::none_of(people, [&](const std::string *name) { return sameName(*name, query.person); }))
        return false;
    for (const Outcome &outcome : record.outcomes) {
        if (query.scope && !query.scope->contains(outcome.address))
            continue;
        if (!query.key)
            return true;
        if (!outcome.released)
            continue;
        LETO_TRY(info, findNamespace(call, outcome.namespaceId));
        LETO_TRY(changes, store::changesKey(call.ledger.database(), info, outcome.release, *query.key));
        work += 4;
        if (changes)
            return true;
    }
    return false;
}

Result<ItemChangeSet> setOfOutcome(Call &call, const ChangeRecord &record, const Outcome &outcome)
{
    LETO_TRY(info, findNamespace(call, outcome.namespaceId));
    LETO_TRY(set, outcome.released ? handle(call, request::GetChanges{info.id, outcome.release}) : editOf(info, {}));
    if (!outcome.released)
        set.baseRelease = outcome.release;
    set.kind = kindOf(outcome.action);
    if (set.is<kind::Create>())
        set.namespaceId.clear();
    if (!set.is<kind::Edit>() || !outcome.gray)
        return std::move(set);
    if (outcome.gray != GrayAction::Send) {
        set.kind =
            outcome.gray == GrayAction::End ? SetKind(kind::EndGray{record.revision}) : kind::TrimGray{record.revision};
        return std::move(set);
    }
    // A store keeps only the gray change that is in force.
    LETO_TRY(gray, info.gray == record.revision ? loadGray(call.ledger, info) : std::optional<Gray>());
    if (gray) {
        set.kind = kind::SendGray{0, std::move(gray->audience)};
        set.entries = std::move(gray->entries);
    }
    return std::move(set);
}

} // namespace

Result<ChangeRecord> findChange(Call &call, const std::string &id)
{
    LETO_TRY(found, store::findChanges(call.ledger.database(), id));
    for (ChangeRecord &record : found)
        std::erase_if(record.outcomes, std::not_fn(&Outcome::hadEffect));
    std::erase_if(found, [&](const ChangeRecord &record) {
        return std::ranges::none_of(record.outcomes, std::bind_front(mayView, std::cref(call)));
    });
    if (const auto same = std::ranges::find(found, id, &ChangeRecord::changeId); same != found.end())
        return std::move(*same);
    if (found.size() > 1)
        return fail(ErrorKind::Invalid, QObject::tr("%1 changes have an id that starts with %2. Give more of it"),
                    found.size(), inQuotes(id));
    if (found.empty())
        return fail(ErrorKind::NotFound, QObject::tr("There is no change %1. Give at least 8 characters of its id"),
                    inQuotes(id));
    return std::move(found.front());
}

Result<ChangeList> handle(Call &call, const request::ListActivity &request)
{
    // In outcomes decoded: about a tenth of a second.
    constexpr std::size_t MostWork = 20'000;
    ChangeList page;
    std::size_t work = 0;
    const auto collect = [&](ChangeRecord &record) -> Result<bool> {
        if (work >= MostWork) {
            page.next = record.number + 1;
            return false;
        }
        work += record.outcomes.size();
        keepVisible(call, record);
        LETO_TRY(isWanted, matches(call, request, record, work));
        if (isWanted && page.changes.size() == request.limit)
            page.next = record.number + 1;
        else if (isWanted)
            page.changes.push_back(std::move(record));
        return !page.next;
    };
    LETO_CHECK(store::visitActivity(call.ledger.database(), request, call.appsWith(Role::View), collect));
    return page;
}

Result<RecordedChange> handle(Call &call, const request::GetActivity &request)
{
    LETO_TRY(record, findChange(call, request.changeId));
    keepVisible(call, record);
    Change change{record.changeId, call.ledger.storeId(), record.title, record.author, record.origin};
    for (const Outcome &outcome : record.outcomes) {
        LETO_TRY(set, setOfOutcome(call, record, outcome));
        change.sets.push_back(std::move(set));
    }
    return RecordedChange{std::move(record), std::move(change)};
}

Result<std::vector<ReleaseAt>> handle(Call &call, const request::ListReleasesAt &request)
{
    LETO_TRY(existed, store::loadExistenceAt(call.ledger.database(), request.scope, request.time));
    LETO_TRY(environments, allEnvironments(call.ledger));
    Catalog then{.environments = std::move(environments)};
    for (const NamespaceInfo *info : call.visibleWithin(request.scope)) {
        if (const auto changed = existed.find(info->id); changed == existed.end() ? !info->deleted : changed->second)
            then.namespaces.push_back(*info);
    }
    then.arrange();
    std::vector<ReleaseAt> releases;
    for (NamespaceInfo &info : then.namespaces) {
        LETO_TRY(release, store::findReleaseAt(call.ledger.database(), info, request.time));
        releases.push_back({std::move(info), release});
    }
    return releases;
}

} // namespace leto::service
