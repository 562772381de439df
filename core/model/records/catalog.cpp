#include "core/model/records/catalog.h"

#include <QRegularExpression>

#include <map>

namespace leto {
namespace {

constexpr int ProductionStage = 5;

/// How late in a change's journey an environment comes, going by the words in its name.
int guessStage(std::string_view environment)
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
    return earliest.value_or(3);
}

} // namespace

const NamespaceInfo *Catalog::find(const Address &address) const
{
    const auto found = std::ranges::find_if(
        namespaces, [&](const NamespaceInfo &info) { return !info.deleted && info.address == address; });
    return found == namespaces.end() ? nullptr : &*found;
}

const NamespaceInfo *Catalog::findById(std::string_view id) const
{
    const auto found = std::ranges::find(namespaces, id, &NamespaceInfo::id);
    return found == namespaces.end() ? nullptr : &*found;
}

Result<NamespaceInfo> Catalog::require(const Address &address) const
{
    if (const NamespaceInfo *info = find(address))
        return *info;
    const std::string text = address.toString();
    if (std::ranges::find(namespaces, address, &NamespaceInfo::address) != namespaces.end())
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
    std::ranges::copy_if(namespaces, std::back_inserter(result),
                         [&](const NamespaceInfo &info) { return !info.deleted && scope.contains(info.address); });
    return result;
}

const PublicNamespace *Catalog::findPublic(std::string_view name) const
{
    const auto found = std::ranges::find_if(
        publicNamespaces, [name](const PublicNamespace &shared) { return sameName(shared.name, name); });
    return found == publicNamespaces.end() ? nullptr : &*found;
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
        return !grant.dormant && grant.role >= role && grant.scope.covers(scope);
    });
}

bool Catalog::needsApproval(const Address &address) const
{
    return std::ranges::any_of(approvalRules, [&](const Scope &rule) { return rule.contains(address); });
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

    std::map<std::string, std::size_t> rank;
    for (const Environment &environment : environments)
        rank.emplace(folded(environment.name), rank.size() + 1);
    using SortKey = std::tuple<std::string, std::size_t, bool, std::string, std::string, Revision>;
    std::multimap<SortKey, NamespaceInfo> sorted;
    for (NamespaceInfo &info : namespaces) {
        const Address &address = info.address;
        SortKey key{folded(address.app),     rank[folded(address.env)], !sameName(address.cluster, DefaultCluster),
                    folded(address.cluster), folded(address.name),      info.revision};
        sorted.emplace(std::move(key), std::move(info));
    }
    namespaces.clear();
    for (auto &[key, info] : sorted)
        namespaces.push_back(std::move(info));
}

} // namespace leto
