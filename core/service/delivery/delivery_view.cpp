#include "core/service/delivery/delivery_view.h"

#include "core/model/spring_names.h"
#include "core/service/catalog/known_environments.h"
#include "core/service/secrets/sealed_credentials.h"
#include "core/service/secrets/secrets.h"
#include "core/service/served/grays.h"
#include "core/service/served/public_namespaces.h"

namespace leto {
namespace {

bool hasContent(const NamespaceInfo &info)
{
    return info.release > 0 || info.gray != 0;
}

bool isServed(const NamespaceInfo &info)
{
    return !info.deleted && hasContent(info);
}

std::string gateKeyOf(std::string_view env, std::string_view app)
{
    return lineOf({}, env, app);
}

std::size_t memoryOf(const Servable &servable)
{
    constexpr std::size_t BytesPerItem = 200;
    std::size_t bytes = servable.items.byteSize() + BytesPerItem * (servable.items.size() + 8);
    if (servable.gray) {
        for (const Entry &entry : servable.gray->entries)
            bytes += BytesPerItem + (entry.wanted ? entry.wanted->byteSize() : 0);
    }
    return bytes;
}

Result<std::shared_ptr<const Servable>> loadServable(Ledger &ledger, const NamespaceInfo &info)
{
    LETO_TRY(head, ledger.head(info));
    if (head.release.number != info.release) {
        LETO_TRY(earlier, ledger.load(info, info.release));
        head = std::move(earlier);
    }
    LETO_TRY(gray, info.gray == 0 ? Result<std::optional<Gray>>(std::nullopt) : service::loadGray(ledger, info));
    // Namespaces that one change releases have the same revision.
    constexpr std::size_t IdCharacters = 12;
    return std::make_shared<const Servable>(
        Servable{info, std::move(head.items), std::move(gray),
                 std::to_string(info.revision) + '-' + info.id.substr(0, IdCharacters), service::keyRingOf(ledger)});
}

} // namespace

struct DeliveryView::Update {
    Revision revision = 0;
    Revision generation = 0;
    /// `namespaces` is all that there are.
    bool isWhole = false;
    std::vector<NamespaceInfo> namespaces{};
    std::vector<std::shared_ptr<const Servable>> servables{};
    /// The owners of public names, which any app can read.
    std::map<std::string, std::vector<NamespaceInfo>> apps{};
    std::optional<Settings> settings{};
};

DeliveryView::DeliveryView(std::size_t capacity) : m_capacity(capacity), m_servables(static_cast<qsizetype>(capacity))
{
}

std::function<void()> DeliveryView::follow(Ledger &ledger, LossListener onLoss)
{
    Result<Update> update = prepare(ledger);
    if (!update) {
        // The revision must not be published without it. The core tries again.
        ledger.database().noteFailure(Failure(update.error()));
        return {};
    }
    return [this, onLoss = std::move(onLoss), prepared = std::make_shared<Update>(std::move(*update))] {
        if (const std::vector<Address> lost = apply(*prepared); !lost.empty())
            onLoss(lost);
    };
}

Result<DeliveryView::Update> DeliveryView::prepare(Ledger &ledger)
{
    std::unique_lock lock(m_mutex);
    const bool isFirst = m_revision < 0;
    // A database server can be away when a client first asks. A file cannot, so what nobody reads stays in it.
    const bool loadsAhead = ledger.store().options().isPostgres();
    Update update{.revision = ledger.revision(),
                  .generation = ledger.generation(),
                  .isWhole = isFirst ? loadsAhead : ledger.generation() != m_generation};
    const Revision since = isFirst ? update.revision : m_revision.load();
    lock.unlock();
    LETO_TRY(changed,
             update.isWhole ? store::loadAllNamespaces(ledger.database(), ledger.namespaceCount())
                            : store::loadNamespacesSince(ledger.database(), since));
    update.namespaces = std::move(changed);

    if (isFirst || update.isWhole || ledger.settingsRevision() > since) {
        LETO_TRY(settings, loadSettings(ledger));
        for (const auto &[name, owner] : settings.owners) {
            if (update.isWhole || knowsApp(owner) || update.apps.contains(owner))
                continue;
            LETO_TRY(namespaces, loadApp(ledger, owner));
            update.apps.emplace(owner, std::move(namespaces));
        }
        update.settings = std::move(settings);
    }

    std::ranges::sort(update.namespaces, std::greater(), &NamespaceInfo::revision);
    const auto isWanted = [&](const NamespaceInfo &info) {
        const std::scoped_lock held(m_mutex);
        return loadsAhead || m_servables.contains(info.id);
    };
    std::size_t bytes = 0;
    for (const NamespaceInfo &info : update.namespaces) {
        if (!isServed(info) || bytes >= m_capacity || !isWanted(info))
            continue;
        // A damaged namespace holds up no other. Its readers get the error when load() meets it again.
        if (auto servable = loadServable(ledger, info)) {
            bytes += memoryOf(**servable);
            update.servables.push_back(std::move(*servable));
        }
    }
    std::ranges::reverse(update.servables);
    return update;
}

bool DeliveryView::knowsApp(std::string_view app) const
{
    if (m_knowsAll)
        return true;
    const std::string key = folded(app);
    const std::scoped_lock lock(m_mutex);
    return m_knownApps.contains(key);
}

Result<std::vector<NamespaceInfo>> DeliveryView::loadApp(Ledger &ledger, const std::string &app)
{
    // One that had vanished would make its cluster's clients fall back to another.
    ledger.verifyNamespaceCount();
    return store::loadNamespacesAround(ledger.database(), {{app}});
}

void DeliveryView::offerApp(std::string_view app, std::span<const NamespaceInfo> namespaces)
{
    const std::scoped_lock lock(m_mutex);
    applyApp(app, namespaces);
}

/// A slot that is there already has been written since the start, and kept up to date.
void DeliveryView::applyApp(std::string_view app, std::span<const NamespaceInfo> namespaces)
{
    // Callers choose the names of apps that do not exist.
    constexpr std::size_t MostRemembered = 100'000;
    if (m_knowsAll || (namespaces.empty() && m_knownApps.size() >= MostRemembered)
        || !m_knownApps.insert(folded(app)).second)
        return;
    // The live one of an address goes before its deleted ones.
    for (const bool deleted : {false, true}) {
        for (const NamespaceInfo &info : namespaces) {
            if (info.deleted != deleted)
                continue;
            Slot &slot = makeSlot(info.address);
            slot.revision = std::max(slot.revision, hasContent(info) ? info.revision : 0);
            if (slot.info.id.empty())
                slot.info = info;
        }
    }
}

Result<DeliveryView::Settings> DeliveryView::loadSettings(Ledger &ledger) const
{
    LETO_TRY(access, ledger.settings<store::AccessKeys>());
    std::unique_lock lock(m_mutex);
    const auto earlierGates = m_gates;
    lock.unlock();
    // A key's secret never changes. So each is opened once, and a node that lacks a new key file goes on admitting.
    std::unordered_map<std::int64_t, const std::string *> known;
    for (const auto &[name, gate] : earlierGates) {
        for (const store::StoredKey &opened : gate->keys)
            known[opened.key.id] = &opened.secret;
    }
    std::unordered_map<std::string, Gate> gates;
    for (const store::StoredKey &stored : access->keys) {
        if (stored.key.mode == KeyMode::Disabled || stored.appEpoch != ledger.appEpoch(stored.key.app))
            continue;
        Gate &gate = gates[gateKeyOf(stored.key.env, stored.key.app)];
        if (const auto found = known.find(stored.key.id); found != known.end())
            gate.keys.push_back({stored.key, stored.appEpoch, *found->second});
        else if (Result<std::string> secret = service::openStoredCredential(ledger, stored.secret))
            gate.keys.push_back({stored.key, stored.appEpoch, std::move(*secret)});
        else
            gate.unopened = secret.error();
    }
    for (const store::SignedApp &app : access->signedApps) {
        if (app.appEpoch == ledger.appEpoch(app.app))
            gates[gateKeyOf(app.env, app.app)].hasEnforced = true;
    }
    Settings settings;
    for (auto &[key, gate] : gates)
        settings.gates[key] = std::make_shared<const Gate>(std::move(gate));
    LETO_TRY(environments, service::allEnvironments(ledger));
    for (const Environment &environment : environments)
        settings.environments.insert(folded(environment.name));
    for (const store::StoredKey &stored : access->keys)
        settings.environments.insert(folded(stored.key.env));
    LETO_TRY(publicNames, service::livePublicNamespaces(ledger));
    for (const PublicNamespace &shared : publicNames)
        settings.owners[folded(shared.name)] = shared.app;
    for (const char *name : {"prod", "fws"}) {
        LETO_TRY(meant, service::resolveAsApollo(ledger, name));
        if (meant != name)
            settings.aliased.insert(name);
    }
    return settings;
}

Result<> DeliveryView::reopenKeys(Ledger &ledger)
{
    LETO_CHECK(service::checkSecretKey(ledger));
    LETO_TRY(settings, loadSettings(ledger));
    if (const std::scoped_lock lock(m_mutex); m_revision == ledger.revision())
        m_gates = std::move(settings.gates);
    return {};
}

std::vector<Address> DeliveryView::apply(Update &update)
{
    const std::scoped_lock lock(m_mutex);
    std::vector<Address> lost = update.isWhole ? dropVanished(update) : std::vector<Address>();
    if (update.settings)
        applySettings(std::move(*update.settings), update.revision);
    for (const NamespaceInfo &info : update.namespaces)
        applyNamespace(info, update.revision);
    for (const auto &[app, namespaces] : update.apps)
        applyApp(app, namespaces);
    m_knowsAll = m_knowsAll || update.isWhole;
    for (auto &servable : update.servables)
        keep(std::move(servable));
    m_generation = update.generation;
    if (m_revision.exchange(update.revision) < 0) {
        m_announced = update.revision;
        m_unannounced.clear();
    }
    return lost;
}

std::vector<Address> DeliveryView::dropVanished(const Update &update)
{
    m_servables.clear();
    std::unordered_map<std::string_view, ReleaseNumber> remaining;
    for (const NamespaceInfo &info : update.namespaces)
        remaining.emplace(info.id, info.release);
    std::vector<Address> lost;
    for (auto &[line, clusters] : m_lines) {
        for (Slot &slot : clusters) {
            const auto found = remaining.find(slot.info.id);
            if (!slot.info.deleted && slot.info.release > (found == remaining.end() ? 0 : found->second))
                lost.push_back(slot.info.address);
            if (slot.info.deleted || found != remaining.end())
                continue;
            slot.info.deleted = true;
            slot.revision = slot.revision == 0 ? 0 : update.revision;
            noteNews(slot.info.address, update.revision);
        }
    }
    return lost;
}

DeliveryView::Slot &DeliveryView::makeSlot(const Address &address)
{
    std::vector<Slot> &clusters = m_lines[lineOf(address.name, address.env, address.app)];
    const auto slot = std::ranges::find_if(
        clusters, [&](const Slot &known) { return sameName(known.info.address.cluster, address.cluster); });
    return slot == clusters.end() ? clusters.emplace_back() : *slot;
}

void DeliveryView::applyNamespace(const NamespaceInfo &info, Revision revision)
{
    const Address &address = info.address;
    Slot *slot = &makeSlot(address);
    const bool isSame = slot->info.id == info.id;
    if (info.revision > slot->revision && (hasContent(info) || (isSame && hasContent(slot->info)))) {
        slot->revision = info.revision;
        noteNews(address, revision);
    }
    if (isSame || slot->info.id.empty() || !info.deleted)
        slot->info = info;
    m_servables.remove(info.id);
}

void DeliveryView::applySettings(Settings settings, Revision revision)
{
    m_gates = std::move(settings.gates);
    m_aliased = std::move(settings.aliased);
    m_environments = std::make_shared<const Environments>(std::move(settings.environments));
    for (auto &[name, shared] : m_publicNames) {
        if (shared.owner.empty() || sameName(settings.owners[name], shared.owner))
            continue;
        shared = {"", revision};
        m_unannounced.emplace_back(revision, name + '/');
    }
    for (const auto &[name, owner] : settings.owners) {
        if (!owner.empty() && std::exchange(m_publicNames[name].owner, owner).empty())
            m_unannounced.emplace_back(revision, name + '/');
    }
}

void DeliveryView::noteNews(const Address &address, Revision revision)
{
    const PublicName *shared = findPublic(address.name);
    m_unannounced.emplace_back(revision,
                               shared && sameName(shared->owner, address.app)
                                   ? folded(address.name + '/' + address.env + '/')
                                   : lineOf(address.name, address.env, address.app));
}

void DeliveryView::keep(std::shared_ptr<const Servable> servable)
{
    // However large they are, the six that one lookup can pass must fit together.
    const auto cost = static_cast<qsizetype>(std::min(memoryOf(*servable), m_capacity / 6));
    const std::string id = servable->info.id;
    m_servables.insert(id, new std::shared_ptr<const Servable>(std::move(servable)), cost);
}

Result<DeliveryView::Loaded> DeliveryView::load(Ledger &ledger, const NamespaceInfo &info)
{
    if (const NamespaceInfo *stored = ledger.findById(info.id); !stored || *stored != info)
        return Loaded{};
    LETO_TRY(servable, loadServable(ledger, info));
    return Loaded{std::move(servable), ledger.generation()};
}

void DeliveryView::offer(std::span<const Loaded> loaded)
{
    const std::scoped_lock lock(m_mutex);
    for (const auto &[servable, generation] : loaded) {
        const Slot *slot = servable ? findSlot(servable->info.address) : nullptr;
        if (slot && slot->info == servable->info && generation == m_generation)
            keep(servable);
    }
}

void DeliveryView::unload(const Supplies &supplies)
{
    const std::scoped_lock lock(m_mutex);
    for (const Supply &supply : supplies) {
        if (supply.from)
            m_servables.remove(supply.from->info.id);
    }
}

std::vector<std::string> DeliveryView::announce(Revision revision)
{
    const std::scoped_lock lock(m_mutex);
    m_announced = std::max(m_announced.load(), revision);
    std::vector<std::string> prefixes;
    for (; !m_unannounced.empty() && m_unannounced.front().first <= m_announced; m_unannounced.pop_front())
        prefixes.push_back(std::move(m_unannounced.front().second));
    return prefixes;
}

std::span<const DeliveryView::Slot> DeliveryView::slotsOf(std::string_view name, std::string_view env,
                                                          std::string_view app) const
{
    const auto found = m_lines.find(lineOf(name, env, app));
    return found == m_lines.end() ? std::span<const Slot>() : found->second;
}

const DeliveryView::Slot *DeliveryView::findSlot(const Address &address) const
{
    for (const Slot &slot : slotsOf(address.name, address.env, address.app)) {
        if (sameName(slot.info.address.cluster, address.cluster))
            return &slot;
    }
    return nullptr;
}

const DeliveryView::PublicName *DeliveryView::findPublic(std::string_view name) const
{
    const auto found = m_publicNames.empty() ? m_publicNames.end() : m_publicNames.find(folded(name));
    return found == m_publicNames.end() ? nullptr : &found->second;
}

std::string DeliveryView::resolveEnvironment(std::string name) const
{
    const std::string_view alias = service::apolloAliasOf(name);
    if (alias.empty())
        return name;
    const std::scoped_lock lock(m_mutex);
    return m_aliased.contains(folded(name)) ? std::string(alias) : name;
}

std::shared_ptr<const Gate> DeliveryView::gateOf(std::string_view app, std::string_view env) const
{
    static const auto keyless = std::make_shared<const Gate>();
    const std::string key = gateKeyOf(env, app);
    const std::scoped_lock lock(m_mutex);
    const auto found = m_gates.find(key);
    return found == m_gates.end() ? keyless : found->second;
}

std::shared_ptr<const DeliveryView::Environments> DeliveryView::environments() const
{
    const std::scoped_lock lock(m_mutex);
    return m_environments;
}

Lookup DeliveryView::find(const Reader &reader, std::string_view name) const
{
    const std::scoped_lock lock(m_mutex);
    return lookUp(reader, {reader.env, name});
}

std::optional<NamespaceInfo> DeliveryView::findEach(const Reader &reader, std::span<const Wanted> wanted,
                                                    const std::function<void(std::size_t, Supplies)> &take) const
{
    const std::scoped_lock lock(m_mutex);
    for (std::size_t i = 0; i < wanted.size(); ++i) {
        Lookup lookup = lookUp(reader, wanted[i]);
        if (lookup.missing)
            return std::move(lookup.missing);
        if (lookup.supplies[0].from || lookup.supplies[1].from)
            take(i, std::move(lookup.supplies));
    }
    return std::nullopt;
}

Lookup DeliveryView::lookUp(const Reader &reader, const Wanted &wanted) const
{
    Lookup lookup;
    const std::string_view name = wanted.name;
    const auto findOne = [&](std::string_view app, std::string_view cluster) -> ServablePtr {
        const std::span<const Slot> line = slotsOf(name, wanted.env, wanted.isOfSharedApp ? spring::SharedApp : app);
        const auto slot = std::ranges::find_if(
            line, [cluster](const Slot &known) { return sameName(known.info.address.cluster, cluster); });
        if (slot == line.end() || !isServed(slot->info) || lookup.missing)
            return nullptr;
        const ServablePtr *servable = m_servables.object(slot->info.id);
        if (!servable)
            lookup.missing = slot->info;
        return servable ? *servable : nullptr;
    };
    if (wanted.isOfSharedApp) {
        const PublicName *shared = m_publicNames.empty() ? nullptr : findPublic(spring::sharedNameOf(name));
        if (!shared || shared->owner.empty())
            return lookup;
    }
    const PublicName *shared = wanted.isOfSharedApp ? nullptr : findPublic(name);
    lookup.supplies = findSupplies(reader, shared ? std::string_view(shared->owner) : std::string_view(), findOne,
                                   [&reader](const Servable &servable) { return isInAudience(reader, servable); });
    return lookup;
}

std::vector<Freshness> DeliveryView::freshnessOf(const Reader &reader, std::span<const std::string> names) const
{
    const auto clusters = reader.clusters();
    std::vector<Freshness> all;
    const std::scoped_lock lock(m_mutex);
    for (const std::string &name : names) {
        Freshness &freshness = all.emplace_back();
        const auto addLineOf = [&](std::string_view app) {
            for (const Slot &slot : slotsOf(name, reader.env, app)) {
                if (slot.revision == 0
                    || std::ranges::none_of(clusters, std::bind_front(sameName, slot.info.address.cluster)))
                    continue;
                freshness.revision = std::max(freshness.revision, slot.revision);
                freshness.exists = freshness.exists || isServed(slot.info);
                freshness.sources.emplace_back(slot.info.address, slot.revision);
            }
        };
        addLineOf(reader.app);
        if (const PublicName *shared = findPublic(name)) {
            if (!shared->owner.empty() && !sameName(shared->owner, reader.app))
                addLineOf(shared->owner);
            freshness.revision = std::max(freshness.revision, shared->withdrawn);
        }
    }
    return all;
}

} // namespace leto
