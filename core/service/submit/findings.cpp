#include "core/service/submit/findings.h"

#include "core/checks/entry_findings.h"
#include "core/document/key_names.h"
#include "core/model/change/diff.h"
#include "core/model/change/entry_effect.h"
#include "core/model/items/secret_text.h"
#include "core/service/delivery/delivery_handlers.h"
#include "core/service/submit/gray_findings.h"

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
    std::vector<ItemPtr> items = keysGivenBy(servable, false).items();
    for (const Row &row : servable && servable->gray ? keysGivenBy(servable, true) : Snapshot())
        items.push_back(row.item);
    return items;
}

/// The keys that the client gets no more. A document's list that it still gets, however short, is not lost.
void addLostKeys(const ClientChange &client, KeySet &lost)
{
    const Snapshot &keys = client.after.keys();
    std::unordered_set<std::string_view> lists;
    for (const Row &row : client.after.document() ? keys : Snapshot()) {
        const std::string_view list = outerListOf(row.item->key);
        lists.insert(list.empty() ? std::string_view(row.item->key) : list);
    }
    for (const std::string_view key : client.keys) {
        if (!keys.find(key) && (lists.empty() || !lists.contains(outerListOf(key))))
            lost.emplace(key);
    }
}

bool isUnparsable(const ServedKeys &served)
{
    return served.document() && served.document()->strictFault();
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
        LETO_TRY(wasPublic, served.before().isShared(m_address));
        LETO_TRY(isPublic, served.after().isShared(m_address));
        LETO_TRY(ownerAfter, served.after().ownerOf(m_address.name));
        if (before && before->gray && before->info.id == m_step.info.id)
            m_findings = findGrayConsequences(sent, m_step, before, after);
        if (!m_step.hasEffect())
            return std::move(m_findings);

        checkHiding();
        checkReplacedText();
        checkFallback();
        checkParsing();
        if (!ownerAfter.empty() && !sameName(ownerAfter, m_address.app))
            checkInheritance(ownerAfter);
        if (isPublic) {
            checkExposure(wasPublic ? before : nullptr, after);
            checkOverrides(before, after);
        }
        if (wasPublic || isPublic)
            LETO_CHECK(checkReach(before));
        checkEntries(origin, before, after);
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

    /// A client reads the first cluster that has something for it, and nothing of the default one behind it.
    void checkHiding()
    {
        KeySet lost;
        const ServedKeys *hidden = nullptr;
        for (const ClientChange &client : m_clients) {
            if (client.address != m_address || !isOwn(client.after.own()) || !client.before.own().from
                || isOwn(client.before.own()))
                continue;
            hidden = &client.before;
            addLostKeys(client, lost);
        }
        if (hidden)
            addLost(std::move(lost), hidden->own().from);
    }

    /// An override that does not layer by key, or cannot, hides all of the public text.
    void checkReplacedText()
    {
        KeySet lost;
        KeySet apps;
        ServablePtr source;
        for (const ClientChange &client : m_clients) {
            const bool isConcerned = isOwn(client.after.own()) || isOwn(client.after.inherited());
            if (!isConcerned || !client.after.replacesInherited() || client.before.replacesInherited())
                continue;
            KeySet keys;
            addLostKeys(client, keys);
            std::erase_if(keys, [&](const std::string &key) {
                return client.before.overrides(key) || client.after.document()->isSecret();
            });
            if (!keys.empty())
                apps.insert(client.address.app);
            lost.merge(keys);
            source = client.after.inherited().from;
        }
        if (source && source->info.id == m_step.info.id)
            add(FindingKind::LostKeys, lost, listOf(apps), m_address);
        else if (source)
            addLost(std::move(lost), source);
    }

    void addLost(KeySet lost, const ServablePtr &source)
    {
        // The diff shows a gray change's own deletions.
        for (const Entry &entry : m_step.entries)
            lost.erase(entry.key());
        Finding *finding = add(FindingKind::LostKeys, lost, {}, source->info.address);
        for (const Row &row : finding ? keysGivenBy(source, false) : Snapshot()) {
            if (lost.contains(row.item->key))
                finding->remedy.push_back({nullptr, row.item});
        }
    }

    void checkFallback()
    {
        std::map<std::string, std::pair<Address, KeySet>> bySource;
        for (const ClientChange &client : m_step.converts ? std::span<const ClientChange>() : m_clients) {
            const bool readsIt = isOwn(client.before.own()) || isOwn(client.after.own());
            if (!readsIt || (!client.after.inherited().from && isOwn(client.after.own())))
                continue;
            for (const std::string_view key : client.keys) {
                const Supply &source = client.after.sourceOf(key);
                // What another step of the change does to the source is in that step's diff.
                if (!client.after.keys().find(key) || isOwn(source)
                    || isSameSource(client.before.sourceOf(key), source))
                    continue;
                auto &[address, keys] = bySource[source.from->info.address.toString()];
                address = source.from->info.address;
                keys.emplace(key);
            }
        }
        for (const auto &[name, found] : bySource)
            add(FindingKind::Fallback, found.second, {}, found.first);
    }

    /// Clients that leave a gray change only get what the others have already.
    void checkParsing()
    {
        KeySet keys;
        const ClientChange *usual = nullptr;
        for (const ClientChange &client : m_clients) {
            usual = usual && usual->address == client.address ? usual : &client;
            if (!isUnparsable(client.after) || isUnparsable(client.before) || isUnparsable(usual->before))
                continue;
            const Document &document = *client.after.document();
            std::string key = document.keyAtLine(document.strictFault()->line);
            // What another app's own text has is no business of this one.
            if (sameName(client.address.app, m_address.app) || !client.after.overrides(key))
                keys.insert(key.empty() ? std::string(DocumentKey) : std::move(key));
        }
        add(FindingKind::Unparsable, keys);
    }

    static bool isSameSource(const Supply &a, const Supply &b)
    {
        return a.from && b.from && a.from->info.id == b.from->info.id;
    }

    void checkInheritance(const std::string &owner)
    {
        if (m_step.action != NamespaceAction::Create && m_step.action != NamespaceAction::Restore && !m_step.converts)
            return;
        KeySet keys;
        for (const ClientChange &client : m_clients) {
            for (const Row &row : client.after.inheritedKeys()) {
                if (!client.after.overrides(row.item->key))
                    keys.insert(row.item->key);
            }
        }
        if (keys.empty() && m_clients.front().after.replacesInherited())
            return;
        const Supply &inherited = m_clients.front().after.inherited();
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
        const Snapshot released = keysGivenBy(before, false);
        const Snapshot gray = keysGivenBy(before, true);
        for (const Entry &entry : before ? std::span(m_step.entries) : std::span<Entry>()) {
            if (entry.wanted && !released.find(entry.key()) && !gray.find(entry.key())
                && !(entry.key() == DocumentKey && before->items.find(DocumentKey)))
                items.push_back(entry.wanted);
        }
        KeySet exposed;
        for (const ItemPtr &item : items) {
            if (item->isSecret() && !item->value.isUnmarking())
                exposed.insert(item->key);
        }
        add(FindingKind::ExposedSecrets, exposed);
    }

    void checkOverrides(const ServablePtr &before, const ServablePtr &after)
    {
        const std::vector<Entry> entries = m_step.info.documentKind() ? keyEntriesOf(before, after) : m_step.entries;
        KeySet keys;
        KeySet apps;
        for (const ClientChange &client : m_clients) {
            if (!isOwn(client.after.inherited()) || !client.after.own().from)
                continue;
            for (const Entry &entry : entries) {
                if (client.after.overrides(entry.key())) {
                    keys.insert(entry.key());
                    apps.insert(client.address.app);
                }
            }
        }
        add(FindingKind::HiddenByOverride, keys, listOf(apps));
    }

    /// What the step does to a document's keys, by the names that clients know them by.
    std::vector<Entry> keyEntriesOf(const ServablePtr &before, const ServablePtr &after) const
    {
        const bool isGray = m_step.gray == GrayAction::Send;
        std::vector<Entry> entries;
        if (!m_step.entries.empty())
            entries = diff(keysGivenBy(before, isGray), keysGivenBy(after, isGray));
        std::erase_if(entries, onlyMoves);
        return entries;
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

    void checkEntries(Origin origin, const ServablePtr &before, const ServablePtr &after)
    {
        std::vector<Snapshot> served;
        for (const ClientChange &client : m_clients) {
            const bool getsEntries = m_step.gray != GrayAction::Send || client.isChosen;
            if (getsEntries && (isOwn(client.after.own()) || isOwn(client.after.inherited())))
                served.push_back(client.after.keys());
        }
        // The keys of a gray change are new to its clients only once, and those of a restored namespace all are.
        std::optional<std::vector<Entry>> news;
        if (m_step.info.documentKind() && m_step.gray == GrayAction::Send)
            news = keyEntriesOf(before, after);
        else if (!m_step.info.documentKind()
                 && (m_step.action == NamespaceAction::Restore || (m_step.gray && m_step.info.gray != 0)))
            news = entriesThatAreNews();
        std::ranges::move(findInEntries(m_address, news ? *news : m_step.entries, served, origin, m_step.info.form),
                          std::back_inserter(m_findings));
    }

    std::vector<Entry> entriesThatAreNews() const
    {
        std::vector<Entry> entries;
        std::ranges::copy_if(m_step.entries, std::back_inserter(entries), [this](const Entry &entry) {
            return std::ranges::any_of(m_clients, [&](const ClientChange &client) {
                return !sameItem(client.before.keys().find(entry.key()), client.after.keys().find(entry.key()));
            });
        });
        const ServedKeys &usual = m_clients.front().after;
        if (m_step.action != NamespaceAction::Restore || !usual.inherited().from)
            return entries;
        for (const Row &row : usual.ownKeys()) {
            if (!usual.inheritedKeys().findTwins(row.item->key).empty()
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

std::vector<Finding> withoutHiddenKeys(const Call &call, std::vector<Finding> findings)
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

std::vector<Finding> withFewerKeys(std::vector<Finding> findings)
{
    constexpr std::size_t MostInAll = 100'000;
    constexpr std::size_t FewestInEach = 8;
    const std::size_t most = std::max(MostInAll / std::max<std::size_t>(findings.size(), 1), FewestInEach);
    for (Finding &finding : findings) {
        if (finding.keys.size() > most)
            finding.keys = {finding.keys.begin(), finding.keys.begin() + static_cast<std::ptrdiff_t>(most)};
    }
    return findings;
}

std::vector<Finding> visibleFindings(const Call &call, std::vector<Finding> findings)
{
    return withFewerKeys(withoutHiddenKeys(call, std::move(findings)));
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
    for (const Finding &finding : withoutHiddenKeys(call, std::move(open))) {
        LETO_CHECK(call.audit("consent", finding.address.toString(),
                              fill(QStringLiteral("%1%2: %3; change %4"), nameOf(finding.kind),
                                   consent.isAutomatic() ? QStringLiteral(", given automatically") : QString(),
                                   fewKeys(finding.keys), change.id)));
    }
    return {};
}

} // namespace leto::service
