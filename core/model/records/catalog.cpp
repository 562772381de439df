#include "core/model/records/catalog.h"

#include <QRegularExpression>
#include <QtEndian>

#include "core/model/change/validate.h"
#include "core/model/spring_names.h"
#include <map>
#include <set>
#include <unordered_map>

namespace leto {
namespace {

constexpr int ProductionStage = 5;

/// How late in a change's journey an environment comes, if a word in its name tells.
std::optional<int> findStage(std::string_view environment)
{
    static const QRegularExpression separators(QStringLiteral("[^a-z]+"));
    static const std::map<QString, int> stages{
        {"local", 0}, {"dev", 1},  {"development", 1}, {"test", 2},    {"testing", 2},    {"qa", 2},  {"fat", 2},
        {"sit", 2},   {"uat", 4},  {"stage", 4},       {"staging", 4}, {"stg", 4},        {"pre", 4}, {"preprod", 4},
        {"non", 3},   {"prod", 5}, {"pro", 5},         {"prd", 5},     {"production", 5}, {"live", 5}};
    std::optional<int> earliest;
    for (const QString &word : toQString(folded(environment)).split(separators)) {
        if (const auto found = stages.find(word); found != stages.end())
            earliest = std::min(earliest.value_or(found->second), found->second);
    }
    return earliest;
}

int guessStage(std::string_view environment)
{
    return findStage(environment).value_or(3);
}

/// The order of Catalog::namespaces.
class CatalogOrder {
public:
    explicit CatalogOrder(std::span<const Environment> environments)
    {
        for (const Environment &environment : environments)
            m_ranks.emplace(folded(environment.name), m_ranks.size() + 1);
    }

    /// A text that sorts as the address does.
    std::string keyOf(const Address &address) const
    {
        const auto found = m_ranks.find(folded(address.env));
        const auto rank = qToBigEndian<quint32>(found == m_ranks.end() ? 0 : found->second);
        std::string key = address.app + '\0' + (sameName(address.cluster, DefaultCluster) ? "" : address.cluster) + '\0'
            + address.name + '\0' + address.env;
        return folded(key).insert(address.app.size() + 1, reinterpret_cast<const char *>(&rank), sizeof rank);
    }

    void sort(std::vector<NamespaceInfo> &namespaces) const
    {
        std::vector<std::tuple<std::string, Revision, std::size_t>> keys;
        keys.reserve(namespaces.size());
        for (const NamespaceInfo &info : namespaces)
            keys.emplace_back(keyOf(info.address), info.revision, keys.size());
        std::ranges::sort(keys);
        std::vector<NamespaceInfo> sorted;
        sorted.reserve(namespaces.size());
        for (const auto &[key, revision, place] : keys)
            sorted.push_back(std::move(namespaces[place]));
        namespaces = std::move(sorted);
    }

    /// Replaces the one with its id, or adds it.
    void put(std::vector<NamespaceInfo> &namespaces, NamespaceInfo info) const
    {
        const auto same = std::ranges::equal_range(namespaces, keyOf(info.address), {},
                                                   [this](const NamespaceInfo &known) { return keyOf(known.address); });
        const auto old = std::ranges::find(same, info.id, &NamespaceInfo::id);
        if (old == same.end()) {
            namespaces.insert(same.end(), std::move(info));
            return;
        }
        *old = std::move(info);
        std::ranges::stable_sort(same, {}, &NamespaceInfo::revision);
    }

private:
    std::unordered_map<std::string, quint32> m_ranks;
};

} // namespace

bool isUsualEnvironment(std::string_view name)
{
    // With a dash it could be the end of an app's name, as in my-test-service.
    return name.find('-') == std::string_view::npos && findStage(name).has_value() && !sameName(name, "non");
}

std::span<const NamespaceInfo> Catalog::ofApp(std::string_view app) const
{
    return std::ranges::equal_range(
        namespaces, app, [](std::string_view a, std::string_view b) { return std::is_lt(compareNames(a, b)); },
        [](const NamespaceInfo &info) -> std::string_view { return info.address.app; });
}

const NamespaceInfo *Catalog::find(const Address &address) const
{
    const std::span<const NamespaceInfo> own = ofApp(address.app);
    const auto found =
        std::ranges::find_if(own, [&](const NamespaceInfo &info) { return !info.deleted && info.address == address; });
    return found == own.end() ? nullptr : &*found;
}

const NamespaceInfo *Catalog::findById(std::string_view id, std::string_view app) const
{
    const std::span<const NamespaceInfo> among = app.empty() ? namespaces : ofApp(app);
    const auto found = std::ranges::find(among, id, &NamespaceInfo::id);
    return found == among.end() ? nullptr : &*found;
}

Result<NamespaceInfo> Catalog::require(const Address &address) const
{
    if (const NamespaceInfo *info = find(address))
        return *info;
    const std::string text = address.toString();
    if (std::ranges::count(ofApp(address.app), address, &NamespaceInfo::address) > 0)
        return fail(ErrorKind::NotFound, QObject::tr("%1 is deleted; it can be restored"), text);
    if (!allows(Role::View, Scope::of(address)))
        return fail(ErrorKind::Forbidden, QObject::tr("%1 does not have the role view on %2"), user, text);
    if (within({{address.app}}).empty())
        return fail(ErrorKind::NotFound, QObject::tr("There is no namespace %1: the app %2 is unknown"), text,
                    address.app);
    if (within({{address.app, address.env}}).empty())
        return fail(ErrorKind::NotFound, QObject::tr("There is no namespace %1: %2 has no environment %3"), text,
                    address.app, address.env);
    return fail(ErrorKind::NotFound, QObject::tr("There is no namespace %1"), text);
}

std::vector<NamespaceInfo> Catalog::within(const Scope &scope) const
{
    std::vector<NamespaceInfo> result;
    const std::optional<std::string_view> app = scope.app();
    std::ranges::copy_if(app ? ofApp(*app) : namespaces, std::back_inserter(result),
                         [&](const NamespaceInfo &info) { return !info.deleted && scope.contains(info.address); });
    return result;
}

const PublicNamespace *Catalog::findPublic(std::string_view name) const
{
    const auto found = std::ranges::find_if(
        publicNamespaces, [name](const PublicNamespace &shared) { return sameName(shared.name, name); });
    return found == publicNamespaces.end() ? nullptr : &*found;
}

const PublicNamespace *Catalog::findPublicAt(const Address &address) const
{
    const PublicNamespace *shared =
        spring::isShareable(address.app, address.name) ? findPublic(spring::sharedNameOf(address.name)) : nullptr;
    return shared ? shared : findPublic(address.name);
}

bool Catalog::isOverride(const Address &address) const
{
    const PublicNamespace *shared = findPublic(address.name);
    return shared && !sameName(shared->app, address.app);
}

bool Catalog::isProtected(std::string_view environment) const
{
    const auto found =
        std::ranges::find_if(environments, [&](const Environment &known) { return sameName(known.name, environment); });
    return found == environments.end() ? guessStage(environment) == ProductionStage : found->isProtected;
}

bool Catalog::allows(Role role, const Scope &scope) const
{
    return !grants || std::ranges::any_of(*grants, [&](const Grant &grant) {
        return !grant.dormant && includesRole(grant.role, role) && grant.scope.covers(scope);
    });
}

bool Catalog::needsApproval(const Address &address) const
{
    return std::ranges::any_of(approvalRules, [&](const Scope &rule) { return governs(rule, address); });
}

std::vector<Proposal> Catalog::proposalsOn(const Address &address) const
{
    std::vector<Proposal> result;
    std::ranges::copy_if(proposals, std::back_inserter(result), [&](const Proposal &proposal) {
        return std::ranges::find(proposal.targets, address, &ProposalTarget::address) != proposal.targets.end();
    });
    return result;
}

void Catalog::arrange()
{
    std::map<std::string, std::string> unlisted;
    for (const NamespaceInfo &info : namespaces) {
        if (!info.deleted)
            unlisted.emplace(folded(info.address.env), info.address.env);
    }
    for (const Environment &environment : environments)
        unlisted.erase(folded(environment.name));
    for (const auto &[lower, name] : unlisted) {
        const int stage = guessStage(name);
        const auto later = std::ranges::find_if(
            environments, [stage](const Environment &known) { return guessStage(known.name) > stage; });
        environments.insert(later, {name, stage == ProductionStage});
    }

    CatalogOrder(environments).sort(namespaces);
}

bool Catalog::update(Catalog changes)
{
    if (changes.since == 0) {
        *this = std::move(changes);
        return true;
    }
    if (changes.storeId != storeId || changes.user != user || changes.since > revision || changes.revision < revision
        || (!changes.onlyNamespaces && !onlyNamespaces && changes.grants != grants))
        return false;
    std::vector<NamespaceInfo> written = std::exchange(changes.namespaces, {});
    const bool keepsOrder = changes.onlyNamespaces || changes.environments == environments;
    revision = changes.revision;
    if (!changes.onlyNamespaces) {
        changes.namespaces = std::move(namespaces);
        changes.since = since;
        *this = std::move(changes);
    }
    const CatalogOrder order(environments);
    // Each new one moves all that follow it, so for many it is quicker to sort again.
    constexpr std::size_t Few = 32;
    if (keepsOrder && written.size() <= Few) {
        for (NamespaceInfo &info : written)
            order.put(namespaces, std::move(info));
        return true;
    }
    std::set<std::string_view> ids;
    for (const NamespaceInfo &info : written)
        ids.insert(info.id);
    std::erase_if(namespaces, [&](const NamespaceInfo &info) { return ids.contains(info.id); });
    std::ranges::move(written, std::back_inserter(namespaces));
    order.sort(namespaces);
    return true;
}

Result<> validateEnvironments(std::span<const Environment> environments)
{
    std::set<std::string> names;
    for (const Environment &environment : environments) {
        LETO_CHECK(validateName(environment.name));
        if (!names.insert(folded(environment.name)).second)
            return fail(ErrorKind::Invalid, QObject::tr("The environment %1 is listed twice"), environment.name);
    }
    return {};
}

Result<> validateMark(const Mark &mark)
{
    LETO_CHECK(validateName(mark.app));
    LETO_CHECK(validateName(mark.namespaceName));
    LETO_CHECK(validateKey(mark.key));
    LETO_CHECK(validateLabel(QObject::tr("The reason"), mark.reason));
    return {};
}

} // namespace leto
