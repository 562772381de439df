#include "core/service/submit/findings.h"

#include "core/checks/entry_findings.h"
#include "core/model/items/secret_text.h"
#include "core/service/delivery/delivery_handlers.h"

#include <map>
#include <set>
#include <unordered_set>

namespace leto::service {
namespace {

using KeySet = std::set<std::string, std::less<>>;

std::vector<std::string> listOf(const KeySet &keys)
{
    return {keys.begin(), keys.end()};
}

/// Every item that some client of the namespace gets from it.
std::vector<ItemPtr> itemsOfAllClients(const ServablePtr &servable)
{
    std::vector<ItemPtr> items = servable ? servable->items.items() : std::vector<ItemPtr>();
    for (const Entry &entry : servable && servable->gray ? std::span(servable->gray->entries) : std::span<Entry>()) {
        if (entry.wanted)
            items.push_back(entry.wanted);
    }
    return items;
}

/// Works out the findings of one step.
class ConsequenceFinder {
public:
    ConsequenceFinder(Call &call, std::span<const ClientChange> clients, const Step &step)
        : m_call(call), m_clients(clients), m_step(step), m_address(step.info.address)
    {
    }

    Result<std::vector<Finding>> run(ClientChanges &served, const ItemChangeSet &sent, Origin origin)
    {
        LETO_TRY(before, served.before().find(m_address));
        LETO_TRY(after, served.after().find(m_address));
        LETO_TRY(ownerBefore, served.before().ownerOf(m_address.name));
        LETO_TRY(ownerAfter, served.after().ownerOf(m_address.name));
        if (before && before->gray && before->info.id == m_step.info.id)
            checkGray(sent, *before->gray, after && after->gray ? &*after->gray : nullptr);
        if (!m_step.hasEffect())
            return std::move(m_findings);

        checkHiding();
        checkFallback();
        if (!ownerAfter.empty() && !sameName(ownerAfter, m_address.app))
            checkInheritance(ownerAfter);
        const bool wasPublic = sameName(ownerBefore, m_address.app);
        if (sameName(ownerAfter, m_address.app)) {
            checkExposure(wasPublic ? before : nullptr, after);
            checkOverrides();
        }
        if (wasPublic || sameName(ownerAfter, m_address.app))
            LETO_CHECK(checkReach(before));
        checkEntries(origin);
        return std::move(m_findings);
    }

private:
    Finding *add(FindingKind kind, const KeySet &keys, std::vector<std::string> names = {},
                 std::optional<Address> source = {})
    {
        if (keys.empty())
            return nullptr;
        return &m_findings.emplace_back(
            makeFinding(kind, m_address, listOf(keys), std::move(names), std::move(source)));
    }

    bool isOwn(const Supply &supply) const { return supply.from && supply.from->info.id == m_step.info.id; }

    void checkGray(const ItemChangeSet &sent, const Gray &before, const Gray *after)
    {
        std::unordered_map<std::string_view, const Entry *> staying;
        for (const Entry &entry : after ? std::span(after->entries) : std::span<Entry>())
            staying.emplace(entry.key(), &entry);
        std::unordered_set<std::string_view> released;
        KeySet hidden;
        // From the set as it was sent: a value that is released already is no less hidden.
        for (const Entry &entry : sent.is<kind::SendGray>() ? std::span<Entry>() : std::span(sent.entries)) {
            if (sent.is<kind::EndGray>())
                released.insert(entry.key());
            const auto gray = staying.find(entry.key());
            if (gray == staying.end() || (entry.after && sameItem(entry.base, entry.wanted))
                || sameItem(gray->second->base, gray->second->wanted))
                continue;
            const ItemPtr &theirs = gray->second->wanted;
            if (theirs && entry.wanted ? !sameValue(*theirs, *entry.wanted) : theirs != entry.wanted)
                hidden.insert(entry.key());
        }
        add(FindingKind::HiddenByGray, hidden, {toUtf8(describeAudience(before.audience))});

        KeySet leaving;
        KeySet joining;
        for (const Entry &entry : before.entries) {
            const auto kept = staying.find(entry.key());
            if (kept == staying.end() && !released.contains(entry.key()))
                leaving.insert(entry.key());
            else if (kept != staying.end() && *kept->second == entry)
                joining.insert(entry.key());
        }
        add(FindingKind::LeavesGray, leaving);
        if (m_step.gray != GrayAction::Send || !after)
            return;
        if (joining.size() < after->entries.size())
            add(FindingKind::JoinsGray, joining);
        if (before.audience != after->audience)
            m_findings.push_back(
                makeFinding(FindingKind::GrayAudience, m_address, {}, {toUtf8(describeAudience(before.audience))}));
    }

    /// A client reads the first cluster that has something for it, and nothing of the default one behind it.
    void checkHiding()
    {
        KeySet lost;
        const Servable *hidden = nullptr;
        for (const ClientChange &client : m_clients) {
            if (client.address != m_address || !isOwn(client.after[0]) || !client.before[0].from
                || isOwn(client.before[0]))
                continue;
            hidden = client.before[0].from.get();
            for (const std::string_view key : client.keys) {
                if (!client.itemsAfter.find(key))
                    lost.emplace(key);
            }
        }
        // The diff shows a gray change's own deletions.
        for (const Entry &entry : hidden ? std::span(m_step.entries) : std::span<Entry>())
            lost.erase(entry.key());
        Finding *finding = hidden ? add(FindingKind::LostKeys, lost, {}, hidden->info.address) : nullptr;
        if (!finding)
            return;
        for (const Row &row : hidden->items) {
            if (lost.contains(row.item->key))
                finding->remedy.push_back({nullptr, row.item});
        }
    }

    void checkFallback()
    {
        std::map<std::string, std::pair<Address, KeySet>> bySource;
        for (const ClientChange &client : m_clients) {
            const bool readsIt = isOwn(client.before[0]) || isOwn(client.after[0]);
            if (!readsIt || (!client.after[1].from && isOwn(client.after[0])))
                continue;
            const Snapshot ownBefore = client.before[0].items();
            const Snapshot ownAfter = client.after[0].items();
            for (const std::string_view key : client.keys) {
                const Supply &source = client.after.at(ownAfter.find(key) ? 0 : 1);
                // What another step of the change does to the source is in that step's diff.
                const bool cameFromThere = isSameSource(client.before.at(ownBefore.find(key) ? 0 : 1), source);
                if (!client.itemsAfter.find(key) || isOwn(source) || cameFromThere)
                    continue;
                auto &[address, keys] = bySource[source.from->info.address.toString()];
                address = source.from->info.address;
                keys.emplace(key);
            }
        }
        for (const auto &[name, found] : bySource)
            add(FindingKind::Fallback, found.second, {}, found.first);
    }

    static bool isSameSource(const Supply &a, const Supply &b)
    {
        return a.from && b.from && a.from->info.id == b.from->info.id;
    }

    void checkInheritance(const std::string &owner)
    {
        if (m_step.action != NamespaceAction::Create && m_step.action != NamespaceAction::Restore)
            return;
        KeySet keys;
        for (const ClientChange &client : m_clients) {
            const Snapshot overriding = client.after[0].items();
            for (const Row &row : client.after[1].items()) {
                if (!overriding.find(row.item->key))
                    keys.insert(row.item->key);
            }
        }
        const Supply &inherited = m_clients.front().after[1];
        const Address source = inherited.from
            ? inherited.from->info.address
            : Address{owner, m_address.env, std::string(DefaultCluster), m_address.name};
        // Also with no keys yet: those that the owner releases later come too.
        m_findings.push_back(makeFinding(FindingKind::InheritedKeys, m_address, listOf(keys), {}, source));
    }

    /// `before` is null unless every app could read the namespace already.
    void checkExposure(const ServablePtr &before, const ServablePtr &after)
    {
        std::vector<ItemPtr> items = before ? std::vector<ItemPtr>() : itemsOfAllClients(after);
        const Snapshot gray = Supply{before, true}.items();
        for (const Entry &entry : before ? std::span(m_step.entries) : std::span<Entry>()) {
            if (entry.wanted && !before->items.find(entry.key()) && !gray.find(entry.key()))
                items.push_back(entry.wanted);
        }
        KeySet exposed;
        for (const ItemPtr &item : items) {
            if (item->isSecret() && !item->value.isUnmarking())
                exposed.insert(item->key);
        }
        add(FindingKind::ExposedSecrets, exposed);
    }

    void checkOverrides()
    {
        KeySet keys;
        KeySet apps;
        for (const ClientChange &client : m_clients) {
            if (!isOwn(client.after[1]) || !client.after[0].from)
                continue;
            const Snapshot overriding = client.after[0].items();
            for (const Entry &entry : m_step.entries) {
                if (overriding.find(entry.key())) {
                    keys.insert(entry.key());
                    apps.insert(client.address.app);
                }
            }
        }
        add(FindingKind::HiddenByOverride, keys, listOf(apps));
    }

    Result<> checkReach(const ServablePtr &before)
    {
        LETO_TRY(readers, appsSeenReading(m_call, m_address));
        KeySet apps(readers.begin(), readers.end());
        for (const ClientChange &client : m_clients) {
            if (!sameName(client.address.app, m_address.app))
                apps.insert(client.address.app);
        }
        if (m_step.action == NamespaceAction::MakePrivate) {
            KeySet keys;
            for (const ItemPtr &item : itemsOfAllClients(before))
                keys.insert(item->key);
            add(FindingKind::LostKeys, keys, listOf(apps));
        } else if (m_step.action != NamespaceAction::MakePublic) {
            m_findings.push_back(makeFinding(FindingKind::PublicReach, m_address, {}, listOf(apps)));
        }
        return {};
    }

    void checkEntries(Origin origin)
    {
        std::vector<Snapshot> served;
        for (const ClientChange &client : m_clients) {
            const bool getsEntries = m_step.gray != GrayAction::Send || client.isChosen;
            if (getsEntries && (isOwn(client.after[0]) || isOwn(client.after[1])))
                served.push_back(client.itemsAfter);
        }
        // The keys of a gray change are new to its clients only once, and those of a restored namespace all are.
        std::vector<Entry> entries;
        const bool isSpecial = m_step.action == NamespaceAction::Restore || (m_step.gray && m_step.info.gray != 0);
        if (isSpecial)
            entries = entriesThatAreNews();
        std::ranges::move(findInEntries(m_address, isSpecial ? entries : m_step.entries, served, origin),
                          std::back_inserter(m_findings));
    }

    std::vector<Entry> entriesThatAreNews() const
    {
        std::vector<Entry> entries;
        std::ranges::copy_if(m_step.entries, std::back_inserter(entries), [this](const Entry &entry) {
            return std::ranges::any_of(m_clients, [&](const ClientChange &client) {
                return !sameItem(client.itemsBefore.find(entry.key()), client.itemsAfter.find(entry.key()));
            });
        });
        const ClientChange &usual = m_clients.front();
        if (m_step.action != NamespaceAction::Restore || !usual.after[1].from)
            return entries;
        for (const Row &row : usual.after[0].items()) {
            if (!usual.after[1].from->items.findTwins(row.item->key).empty()
                && std::ranges::count(entries, row.item->key, &Entry::key) == 0)
                entries.push_back({nullptr, row.item});
        }
        return entries;
    }

    Call &m_call;
    std::span<const ClientChange> m_clients;
    const Step &m_step;
    const Address &m_address;
    std::vector<Finding> m_findings;
};

bool isCoveredBy(const Finding &finding, const Finding &accepted)
{
    if (!accepted.needsConsent || accepted.kind != finding.kind || accepted.address != finding.address)
        return false;
    const std::unordered_set<std::string_view> named(accepted.keys.begin(), accepted.keys.end());
    return std::ranges::all_of(finding.keys, [&](const std::string &key) { return named.contains(key); });
}

} // namespace

Result<std::vector<Finding>> findConsequences(Call &call, ClientChanges &served, std::span<const ClientChange> clients,
                                              const ItemChangeSet &sent, const Step &step, Origin origin)
{
    return ConsequenceFinder(call, clients, step).run(served, sent, origin);
}

std::vector<Finding> visibleFindings(const Call &call, std::vector<Finding> findings)
{
    for (Finding &finding : findings) {
        // Whoever may view an override may view what it inherits.
        if (finding.source && sameName(finding.source->app, finding.address.app)
            && !call.may(Role::View, Scope::of(*finding.source))) {
            finding.keys.clear();
            finding.remedy.clear();
        }
    }
    return findings;
}

Result<> requireConsent(Call &call, const Change &change, std::span<const Finding> findings, const Consent &consent,
                        std::span<const Finding> accepted)
{
    std::vector<Finding> open;
    std::ranges::copy_if(findings, std::back_inserter(open), [&](const Finding &finding) {
        return finding.needsConsent && std::ranges::none_of(accepted, std::bind_front(isCoveredBy, std::cref(finding)));
    });
    // The caller has been shown either all of them, or those that are new.
    if (!open.empty() && !consent.lacking(findings).empty())
        LETO_CHECK(refuseWithoutConsent(visibleFindings(call, consent.lacking(open))));
    for (const Finding &finding : visibleFindings(call, std::move(open))) {
        LETO_CHECK(call.audit("consent", finding.address.toString(),
                              fill(QStringLiteral("%1%2: %3; change %4"), nameOf(finding.kind),
                                   consent.isAutomatic() ? QStringLiteral(", given automatically") : QString(),
                                   fewKeys(finding.keys), change.id)));
    }
    return {};
}

} // namespace leto::service
