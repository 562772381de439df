#include "core/service/webhooks/webhook_events.h"

#include "core/checks/shown_entries.h"
#include "core/document/key_names.h"
#include "core/formats/plan/model_json.h"
#include "core/service/proposals/proposals.h"
#include "core/service/webhooks/webhook_rights.h"
#include "core/store/tables/webhook_tables.h"

namespace leto::service {
namespace {

struct EventTarget {
    ProposalTarget target;
    Revision appEpoch = 0;
    ShownEntries shown;
    bool isDocument = false;
    /// The release that was made, or 0.
    ReleaseNumber release = 0;
};

struct WebhookEvent {
    std::string_view kind;
    std::string_view title{};
    std::vector<EventTarget> targets{};
    /// Writes the members that only this kind has.
    std::function<void(JsonWriter &)> members{};
    /// Writes those that, like the title, can tell of any of the targets.
    std::function<void(JsonWriter &)> membersOfAll{};
};

bool hearsOfTarget(const Webhook &webhook, const EventTarget &changed)
{
    return webhook.scope.contains(changed.target.address)
        && hearsOf(webhook, Scope::of(changed.target.address), changed.appEpoch);
}

void writeMissingApprovals(JsonWriter &json, std::span<const ApprovalNeed> needs)
{
    json.key("missingApprovals").beginArray();
    for (const ApprovalNeed &need : needs)
        json.beginObject().member("count", need.count).member("group", need.group).endObject();
    json.endArray();
}

/// Lists keys while `room`, in bytes, lasts. Returns whether it listed them all.
bool writeEventTarget(JsonWriter &json, const EventTarget &changed, std::size_t &room)
{
    const ProposalTarget &target = changed.target;
    json.beginObject().member("address", target.address.toString()).member("action", nameOf(target.action));
    if (changed.release != 0)
        json.member("release", changed.release);
    if (target.gray)
        json.member("gray", nameOf(*target.gray));
    writeJson(json.key("counts"), target.counts);
    const std::span<const Entry> entries = changed.shown.entries();
    bool listsAll = !entries.empty() || target.counts.total() == 0;
    for (const auto &[name, kind] : {std::pair("created", EntryKind::Create), std::pair("updated", EntryKind::Update),
                                     std::pair("deleted", EntryKind::Delete)}) {
        json.key(name).beginArray();
        for (const Entry &entry : entries) {
            if (entry.kind() != kind || (changed.isDocument && isHunk(entry)))
                continue;
            const std::size_t bytes = entry.key().size() + 3;
            listsAll = listsAll && bytes <= room;
            if (bytes <= room) {
                json.value(entry.key());
                room -= bytes;
            }
        }
        // Lines that are no key's are a change to the text.
        if (kind == EntryKind::Update && std::ranges::any_of(entries, isHunk))
            json.value(DocumentKey);
        json.endArray();
    }
    json.endObject();
    return listsAll;
}

Result<WebhookDelivery> queueEvent(Call &call, const Webhook &webhook, const WebhookEvent &event)
{
    constexpr std::size_t KeyBytes = std::size_t{128} * 1024;
    const auto hears = [&](const EventTarget &changed) { return hearsOfTarget(webhook, changed); };
    const bool isToldAll = std::ranges::all_of(event.targets, [&](const EventTarget &changed) {
        return hears(changed) || mayOverhear(call, webhook, Scope::of(changed.target.address), changed.appEpoch);
    });
    const std::string id = newId();
    JsonWriter json(JsonStyle::Compact);
    json.beginObject().member("event", event.kind).member("id", id).member("time", toIsoString(call.now));
    json.member("store", call.ledger.storeId()).member("user", call.user());
    json.member("title", isToldAll ? event.title : "");
    if (event.members)
        event.members(json);
    if (event.membersOfAll && isToldAll)
        event.membersOfAll(json);
    json.key("namespaces").beginArray();
    std::size_t room = KeyBytes;
    bool listsAll = true;
    for (const EventTarget &changed : event.targets) {
        if (hears(changed))
            listsAll = writeEventTarget(json, changed, room) && listsAll;
    }
    json.endArray().member("allKeysListed", listsAll).endObject();

    // Every admin of the scope reads the log.
    WebhookDelivery delivery{.webhook = webhook.id,
                             .event = std::string(event.kind),
                             .title = std::string(std::ranges::all_of(event.targets, hears) ? event.title : ""),
                             .created = call.now,
                             .time = call.now};
    LETO_CHECK(store::appendWebhookDelivery(call.ledger.database(), delivery, {id, json.take()}));
    return delivery;
}

/// `describe` is called only if some webhook listens for this kind of event.
Result<> queueForListeners(Call &call, const std::function<bool(const Webhook &)> &listens,
                           const std::function<WebhookEvent()> &describe)
{
    LETO_TRY(webhooks, call.ledger.settings<store::Webhooks>());
    std::optional<WebhookEvent> event;
    for (const IssuedWebhook &issued : webhooks->all) {
        const Webhook &webhook = issued.webhook;
        if (!listens(webhook))
            continue;
        if (!event)
            event = describe();
        if (std::ranges::any_of(event->targets,
                                [&](const EventTarget &changed) { return hearsOfTarget(webhook, changed); }))
            LETO_CHECK(queueEvent(call, webhook, *event));
    }
    return {};
}

} // namespace

Result<> announceRelease(Call &call, const MergedChange &merged, const Receipt &receipt, const Release &release,
                         const Proposal *proposal)
{
    const auto members = [&](JsonWriter &json) {
        json.member("author", release.author).member("change", receipt.changeId).member("revision", receipt.revision);
        json.member("origin", nameOf(release.origin)).member("emergency", !release.emergency.empty());
        if (proposal)
            json.member("proposal", proposal->id);
    };
    const auto describe = [&] {
        WebhookEvent event{"release", release.title, {}, members};
        for (std::size_t i = 0; i < merged.steps.size(); ++i) {
            const Outcome &outcome = receipt.outcomes[i];
            const Step &step = merged.steps[i];
            if (step.hasEffect())
                event.targets.push_back({{outcome.address, {}, outcome.action, outcome.counts, outcome.gray},
                                         step.info.appEpoch,
                                         {step.info.documentKind(), step.entries},
                                         step.info.documentKind().has_value(),
                                         outcome.released ? outcome.release : 0});
        }
        return event;
    };
    return queueForListeners(call, &Webhook::onRelease, std::ref(describe));
}

Result<> announceProposal(Call &call, const Proposal &proposal)
{
    const auto members = [&](JsonWriter &json) {
        json.member("author", proposal.author).member("proposal", proposal.id).member("state", nameOf(proposal.state));
        json.member("action", proposal.events.empty() ? "propose" : nameOf(proposal.events.back().verdict));
    };
    Change change;
    const auto membersOfAll = [&](JsonWriter &json) {
        writeMissingApprovals(json.member("description", change.description), proposal.missingApprovals);
    };
    // A chat that hears of releases has just been told of this one.
    const bool isRelease = !proposal.events.empty() && proposal.events.back().verdict == Verdict::Release;
    const auto listens = [isRelease](const Webhook &webhook) {
        return webhook.onProposal && !(isRelease && webhook.onRelease && webhook.format != WebhookFormat::Leto);
    };
    return queueForListeners(call, listens, [&] {
        // A proposal that is damaged can still be rejected; its event then lists no keys, and says so.
        change = loadProposedChange(call, proposal).value_or(Change{});
        WebhookEvent event{"proposal", proposal.title, {}, members, membersOfAll};
        change.sets.resize(proposal.targets.size());
        for (std::size_t i = 0; i < proposal.targets.size(); ++i) {
            const ItemChangeSet &set = change.sets[i];
            const ProposalTarget &target = proposal.targets[i];
            event.targets.push_back({target, epochOf(call.ledger, target.address, target.namespaceId),
                                     ShownEntries(set), set.documentKind().has_value()});
        }
        return event;
    });
}

Result<> announceAccessKey(Call &call, const AccessKey &key, std::string_view action)
{
    const Scope scope{{key.app, key.env}};
    const auto members = [&](JsonWriter &json) {
        json.member("author", key.author).member("accessKey", key.id).member("scope", scope.toString());
        json.member("mode", nameOf(key.proposedMode.value_or(key.mode))).member("action", action);
        writeMissingApprovals(json, key.missingApprovals);
    };
    LETO_TRY(webhooks, call.ledger.settings<store::Webhooks>());
    for (const IssuedWebhook &issued : webhooks->all) {
        if (issued.webhook.onProposal && hearsOf(issued.webhook, scope, call.ledger.appEpoch(key.app)))
            LETO_CHECK(queueEvent(call, issued.webhook, {"access-key", key.name, {}, members}));
    }
    return {};
}

Result<WebhookDelivery> announceTest(Call &call, const Webhook &webhook)
{
    return queueEvent(call, webhook, {"test"});
}

} // namespace leto::service
