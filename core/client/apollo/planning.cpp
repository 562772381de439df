#include "core/client/apollo/planning.h"

#include "core/client/apollo/document_planning.h"
#include "core/document/document.h"
#include "core/model/change/merge.h"
#include "core/model/change/validate.h"
#include "core/text/json_reader.h"

#include "core/model/change/target.h"
#include <unordered_set>

namespace leto::portal {
namespace {

std::map<Feature, QString> reasons()
{
    return {
        {Feature::AtomicChanges, QObject::tr("Apollo releases one namespace at a time")},
        {Feature::History, QObject::tr("Apollo shows its history to a login, not to an Open API token")},
        {Feature::Deletion, QObject::tr("Apollo cannot restore a namespace, so delete it in the portal")},
        {Feature::Undeletion, QObject::tr("Apollo cannot restore a namespace")},
        {Feature::Ordering, QObject::tr("Apollo cannot move a key without rewriting others")},
        {Feature::Marks, QObject::tr("Apollo has no place to keep marks")},
        {Feature::Environments, QObject::tr("Apollo's environments are set in the portal")},
        {Feature::Proposing, QObject::tr("Apollo has no proposals. Pass a plan file around instead")},
        {Feature::Proposals, QObject::tr("Apollo has no proposals. Pass a plan file around instead")},
        {Feature::Schedules, QObject::tr("Apollo cannot release at a set time")},
        {Feature::Accounts, QObject::tr("Apollo's users, permissions and audit log are in the portal")},
        {Feature::Gray, QObject::tr("Apollo's gray branches are managed in the portal")},
        {Feature::Sharing, QObject::tr("Apollo's public namespaces are created and linked in the portal")},
        {Feature::AccessKeys, QObject::tr("Apollo's access keys are managed in the portal")},
        {Feature::Instances, QObject::tr("Apollo's instances are listed in the portal")},
        {Feature::Secrets, QObject::tr("Apollo keeps every value in plain text, so it cannot hold a secret")},
        {Feature::Rules, QObject::tr("Apollo has no place to keep rules")},
        {Feature::Activity, QObject::tr("Apollo has no record of changes across namespaces")},
        {Feature::Search, QObject::tr("Apollo cannot be searched: that would read every item of the portal")},
        {Feature::Webhooks, QObject::tr("Apollo's webhooks are set in the portal")},
        {Feature::Upkeep, QObject::tr("Apollo is backed up and checked through its database")},
    };
}

Result<> checkSupported(const ItemChangeSet &set)
{
    if (set.form.isChosen)
        return fail(ErrorKind::Invalid,
                    QObject::tr("Apollo's documents are named *.yaml, *.yml, *.json, *.xml or *.txt"));
    if (set.action() == NamespaceAction::Edit && set.namespaceId != foreign::idOf(set.address))
        return fail(ErrorKind::NotFound,
                    QObject::tr("This store does not have the %1 that the change was made against"),
                    set.address.toString());
    return {};
}

Result<> checkWrite(const Write &write, const BackendLimits &limits, bool hasLogin)
{
    if (write.before && !hasLogin && !isAddressable(write.key()))
        return fail(ErrorKind::Invalid,
                    QObject::tr("Apollo's Open API cannot name this key, so changing or deleting it takes a login"));
    if (!write.after)
        return {};
    if (!write.before)
        LETO_CHECK(limits.checkKey(write.key()));
    if (!write.before || write.before->comment != write.after->comment)
        LETO_CHECK(limits.checkComment(write.after->comment));
    if (agree(write.before, write.after))
        return {};
    return limits.checkValue(write.after->value.exported());
}

Result<> checkStep(const Step &step, const BackendLimits &limits, bool hasLogin)
{
    for (const Entry &entry : step.entries) {
        if (entry.kind() == EntryKind::Update)
            LETO_CHECK(validateItem(*entry.wanted));
    }
    std::multimap<QString, std::string_view> spellings;
    for (const Row &row : step.target)
        spellings.emplace(collated(row.item->key), row.item->key);
    for (const Write &write : step.writes) {
        if (auto valid = checkWrite(write, limits, hasLogin); !valid)
            return failAt(fill(QObject::tr("Key %1"), inQuotes(write.key())), valid.error());
        const auto [first, last] = spellings.equal_range(collated(write.key()));
        if (!write.before && std::distance(first, last) > 1)
            return fail(ErrorKind::Invalid, QObject::tr("Apollo takes the keys %1 and %2 to be the same"),
                        inQuotes(first->second), inQuotes(std::next(first)->second));
    }
    return {};
}

/// Sorts the working copy's unreleased edits into those that the set has, those that it contradicts, and the rest.
void weighUnreleased(Step &step, const ItemChangeSet &set, const Snapshot &released,
                     const std::unordered_set<std::string_view> &overruled)
{
    std::unordered_map<std::string_view, const Entry *> mine;
    for (const Entry &entry : set.entries) {
        if (!sameItem(entry.base, entry.wanted))
            mine.emplace(entry.key(), &entry);
    }
    std::unordered_set<std::string> conflicting;
    for (const Conflict &conflict : step.conflicts)
        conflicting.insert(conflict.key);
    for (const std::string &key : differingKeys(released, step.found.working.items)) {
        const ItemPtr saved = step.found.saved(key);
        if (agree(saved, step.target.find(key)) || overruled.contains(key) || conflicting.contains(key))
            continue;
        if (const auto entry = mine.find(key); entry != mine.end())
            step.conflicts.push_back({step.info.address, key, entry->second->base, saved, entry->second->wanted});
        else
            step.unreleased.push_back({released.find(key), saved});
    }
}

/// Only the fields that the entry changes are written, so comments and types stay as they are.
void addWrite(Step &step, const Entry &entry)
{
    const ItemPtr saved = step.found.working.items.find(entry.key());
    if (const std::optional<Entry> needed = overrule({entry.base, entry.wanted}, saved))
        step.writes.push_back({saved, needed->wanted});
}

/// Apollo finds a name in any case, but checks rights only under the spelling that it was created with.
Result<Address> respelt(Portal &portal, Address address)
{
    LETO_TRY(listing, portal.list({address.app}));
    for (const Listed &known : listing.namespaces) {
        for (const auto part : {&Address::app, &Address::env, &Address::cluster, &Address::name}) {
            if (sameName(address.*part, known.address.*part))
                address.*part = known.address.*part;
        }
    }
    return address;
}

Result<Step> planSet(const ItemChangeSet &set, Content found, const BackendLimits &limits, bool hasLogin)
{
    Step step(set, std::move(found));
    if (set.documentKind()) {
        LETO_CHECK(planDocument(step, set));
        LETO_CHECK(checkStep(step, limits, hasLogin));
        return step;
    }
    Snapshot released = step.found.released();
    ItemChangeSet rebased{set.address};
    std::unordered_set<std::string_view> overruled;
    for (const Entry &entry : set.entries) {
        ItemPtr current = released.find(entry.key());
        const ItemPtr saved = step.found.saved(entry.key());
        // Deleting a key takes its comment and type with it, which is no change to the release.
        if (current && !saved && agree(current, entry.base))
            released.put({current = entry.base, nullptr});
        // Whoever knew the current release, and yet based an entry on an unreleased edit, has read that edit.
        const bool overrules = set.baseRelease == step.found.published.release.number && !agree(saved, current)
            && agree(saved, entry.base);
        if (overrules) {
            overruled.insert(entry.key());
            addWrite(step, entry);
        }
        if (!overrules || current || entry.wanted)
            rebased.entries.push_back({overrules ? current : entry.base, entry.wanted, {}, entry.renamedFrom});
    }
    MergeResult merged = merge(rebased, released);
    step.entries = std::move(merged.entries);
    step.conflicts = std::move(merged.conflicts);
    step.target = std::move(merged.merged);
    for (const Entry &entry : step.entries) {
        if (!overruled.contains(entry.key()))
            addWrite(step, entry);
    }
    step.releases = !step.entries.empty() || !step.writes.empty()
        || (set.releasesEmpty() && step.found.published.release.number == 0);
    if (step.releases || !step.conflicts.empty())
        weighUnreleased(step, set, released, overruled);
    LETO_CHECK(checkStep(step, limits, hasLogin));
    return step;
}

Result<Step> readAndPlan(Portal &portal, ItemChangeSet set, const Change &change, const std::string &print)
{
    if (set.action() == NamespaceAction::Create) {
        LETO_TRY(address, respelt(portal, set.address));
        set.address = std::move(address);
    }
    Result<Content> found = portal.read(set.address);
    const bool isMissing =
        !found && found.error().kind == ErrorKind::NotFound && set.action() == NamespaceAction::Create;
    if (!found && !isMissing)
        return Failure(found.error());
    LETO_CHECK(portal.requireWritable(set.address, !isMissing));
    Content content = isMissing ? Content() : std::move(*found);
    if (const Release &last = content.published.release; last.changeId == change.id) {
        if (last.fingerprint != print)
            return refuseReusedId(change);
        Step done(set, std::move(content));
        done.entries = set.entries;
        done.releases = done.isDone = true;
        return done;
    }
    // Apollo makes a namespace in every cluster at once, so one without a release may be this change's own doing.
    if (set.action() == NamespaceAction::Create && content.published.release.number != 0)
        return fail(ErrorKind::Conflict, QObject::tr("It exists already"));
    LETO_TRY(step, planSet(set, std::move(content), portal.settings().limits, portal.link().hasLogin()));
    step.acts = isMissing;
    return std::move(step);
}

Finding findingWithRemedy(FindingKind kind, const Address &address, std::vector<Entry> remedy,
                          std::optional<Address> source = {})
{
    std::vector<std::string> keys;
    std::ranges::transform(remedy, std::back_inserter(keys), &Entry::key);
    Finding finding = makeFinding(kind, address, std::move(keys), {}, std::move(source));
    finding.remedy = std::move(remedy);
    return finding;
}

/// What the clients of a cluster get from the default one until it has a release of its own.
Result<std::optional<Finding>> findLostKeys(Portal &portal, const Step &step)
{
    if (!step.releases || step.found.published.release.number != 0
        || sameName(step.info.address.cluster, DefaultCluster))
        return std::nullopt;
    const Address source{step.info.address.app, step.info.address.env, std::string(DefaultCluster),
                         step.info.address.name};
    const Result<Content> inherited = portal.read(source);
    if (!inherited && inherited.error().kind != ErrorKind::NotFound)
        return Failure(inherited.error());
    std::vector<Entry> copies;
    const std::optional<DocumentKind> kind = step.info.address.documentKind();
    const Snapshot kept = keysOf(kind, step.target);
    for (const ItemPtr &item : inherited ? keysOf(kind, inherited->released()).items() : std::vector<ItemPtr>()) {
        // An unreleased edit is either included, or stops the submit.
        if (!kept.find(item->key) && std::ranges::count(step.unreleased, item->key, &Entry::key) == 0)
            copies.push_back({nullptr, item});
    }
    if (copies.empty())
        return std::nullopt;
    return findingWithRemedy(FindingKind::LostKeys, step.info.address, std::move(copies), source);
}

} // namespace

Capabilities capabilitiesOf(const Settings &settings, bool hasLogin)
{
    Capabilities capabilities{reasons(), true, settings.limits, true};
    if (hasLogin)
        capabilities.missing.erase(Feature::History);
    return capabilities;
}

Step::Step(const ItemChangeSet &set, Content content)
    : foreign::Step{{foreign::idOf(set.address), set.address, content.published.release.number,
                     content.published.values.size()},
                    set.action()},
      found(std::move(content))
{
}

Result<std::vector<Step>> plan(Portal &portal, const Change &change, const std::string &fingerprint)
{
    LETO_CHECK(checkStore(change, portal.storeId()));
    std::vector<Step> steps;
    for (const ItemChangeSet &set : change.sets) {
        LETO_CHECK(checkSupported(set));
        Result<Step> step = readAndPlan(portal, set, change, fingerprint);
        if (!step)
            return failAt(printable(set.address.toString()), step.error());
        steps.push_back(std::move(*step));
    }
    return steps;
}

Result<std::vector<Finding>> findingsOf(Portal &portal, const std::vector<Step> &steps, Origin origin)
{
    std::vector<Finding> findings;
    for (const Step &step : steps) {
        if (step.isDone)
            continue;
        LETO_TRY(lost, findLostKeys(portal, step));
        if (lost)
            findings.push_back(std::move(*lost));
        if (!step.unreleased.empty())
            findings.push_back(findingWithRemedy(FindingKind::Unreleased, step.info.address, step.unreleased));
        std::ranges::move(foreign::findingsIn(step, origin), std::back_inserter(findings));
    }
    return findings;
}

} // namespace leto::portal
