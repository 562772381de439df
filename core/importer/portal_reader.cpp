#include "core/importer/portal_reader.h"

#include "core/client/apollo/portal.h"
#include "core/formats/apollo_file.h"

#include <map>
#include <set>

namespace leto::importer {
namespace {

/// The fault is with one namespace, and the others can still be read.
bool isLocalFault(const Error &error)
{
    return error.kind == ErrorKind::Forbidden || error.kind == ErrorKind::NotFound || error.kind == ErrorKind::Invalid;
}

/// The Open API does not tell an owner from an app that overrides, but nothing can be overridden before it exists.
/// Empty if two apps were first within Apollo's resolution of a second.
std::string earliestHolder(const std::vector<const portal::Listed *> &holders)
{
    const portal::Listed *first = std::ranges::min(holders, {}, &portal::Listed::created);
    const bool isTied = std::ranges::any_of(holders, [&](const portal::Listed *other) {
        return other->created == first->created && !sameName(other->address.app, first->address.app);
    });
    return isTied ? std::string() : first->address.app;
}

Audience audienceOf(const portal::Json &rules)
{
    const auto textsOf = [](const portal::Json &rule, std::string_view name) {
        std::vector<std::string> texts;
        for (const portal::Json &text : portal::elementsOf(portal::memberOf(rule, name))) {
            if (text.is_string() && !text.get_string().empty())
                texts.emplace_back(text.get_string());
        }
        // Apollo keeps sets, whose order can change from one call to the next.
        std::ranges::sort(texts);
        return texts;
    };
    Audience audience;
    for (const portal::Json &given : portal::elementsOf(portal::memberOf(rules, "ruleItems"))) {
        AudienceRule rule{portal::textOf(given, "clientAppId"), textsOf(given, "clientIpList"),
                          textsOf(given, "clientLabelList")};
        // In Apollo that label chooses every client, also one with no label.
        if (std::ranges::count(rule.labels, "*") > 0)
            rule = {rule.app, {"*"}};
        if (!rule.ips.empty() || !rule.labels.empty())
            audience.push_back(std::move(rule));
    }
    std::ranges::sort(audience, {}, [](const AudienceRule &rule) { return std::tie(rule.app, rule.ips, rule.labels); });
    return audience;
}

} // namespace

PortalReader::PortalReader(Lifecycle &lifecycle, const ApolloSource &source, Watch watch)
    : m_lifecycle(lifecycle), m_source(source), m_watch(std::move(watch))
{
}

PortalReader::~PortalReader()
{
    // A session that stays open ends by itself.
    if (m_portal && !m_source.user.empty())
        std::ignore = m_portal->link().signOut();
}

Result<> PortalReader::connect()
{
    if (m_source.address)
        return fail(ErrorKind::Invalid, QObject::tr("A portal names its own namespaces, so it takes no address"));
    LETO_TRY(settings,
             portal::settingsFor(m_source.location,
                                 {.token = m_source.user.empty() ? m_source.token : std::string(),
                                  .allowPlainHttp = m_source.allowPlainHttp,
                                  .caFile = m_source.caFile}));
    m_portal = std::make_unique<portal::Portal>(m_lifecycle, std::move(settings));
    if (!m_source.user.empty()) {
        LETO_TRY(session, m_portal->link().signIn(m_source.user, m_source.password));
        m_portal->setToken(session);
    }
    return {};
}

Result<> PortalReader::add(Extract &extract, const portal::Listed &listed)
{
    const std::string place = listed.address.toString();
    LETO_TRY(content, m_portal->read(listed.address));

    Incoming incoming{listed.address, content.released(), content.published.release.number};
    Snapshot saved;
    for (const Row &row : content.working.items) {
        const ItemPtr item = content.saved(row.item->key);
        if (item->type != row.item->type)
            extract.remarks.push_back({place, misfitMessage(item->key, row.item->type)});
        saved.put({item, nullptr});
    }
    if (!portal::differingKeys(incoming.items, saved).empty())
        incoming.unreleased = std::move(saved);
    if (content.working.commentLines > 0)
        extract.remarks.push_back({place, commentLinesMessage(content.working.commentLines)});
    if (listed.isPublic)
        incoming.owner = content.working.owner;
    if (const Result<> read = readBranch(extract, incoming); !read) {
        if (!isLocalFault(read.error()))
            return read;
        extract.remarks.push_back(
            {place, fill(QObject::tr("Its gray branch, if it has one, is left out: %1"), read.error().message), true});
    }
    extract.namespaces.push_back(std::move(incoming));
    return {};
}

Result<> PortalReader::readBranch(Extract &extract, Incoming &incoming)
{
    const std::string branches = m_portal->pathOf(incoming.address) + "/branches";
    LETO_TRY(found, m_portal->link().ask({"GET", branches}));
    if (found.is_object()) {
        Address branch = incoming.address;
        branch.cluster =
            portal::textOf(m_portal->link().hasLogin() ? portal::memberOf(found, "baseInfo") : found, "clusterName");
        LETO_TRY(rules, m_portal->link().ask({"GET", branches + '/' + portal::escaped(branch.cluster) + "/rules"}));
        if (rules.is_object() && !portal::memberOf(rules, "ruleItems").is_array())
            return fail(ErrorKind::Invalid,
                        QObject::tr("Apollo does not show its rules to a token. Import with a login"));
        LETO_TRY(content, m_portal->read(branch));
        if (Audience audience = audienceOf(rules); !audience.empty() && content.published.release.number != 0)
            incoming.branch = {std::move(audience), content.published.values};
        const auto isUnreleased = [&](const ItemPtr &item) {
            return !incoming.branch || !portal::agree(item, incoming.branch->values.find(item->key));
        };
        if (std::ranges::any_of(content.working.items.items(), isUnreleased))
            extract.remarks.push_back(
                {incoming.address.toString(),
                 QObject::tr("Its gray branch has edits that no client gets yet, which are left out")});
    }
    incoming.isBranchKnown = true;
    return {};
}

Result<> PortalReader::findOwners(Extract &extract, std::vector<portal::Listed> listed, bool isWholePortal)
{
    if (m_portal->link().hasLogin() || std::ranges::none_of(listed, &portal::Listed::isPublic))
        return {};
    if (!isWholePortal) {
        LETO_TRY(whole, m_portal->list({}, [this] { return !m_watch.isCancelled(); }));
        listed = std::move(whole.namespaces);
    }
    std::map<std::string, std::vector<const portal::Listed *>> holders;
    for (const portal::Listed &each : listed) {
        if (each.isPublic)
            holders[folded(each.address.name)].push_back(&each);
    }
    std::map<std::string, std::string> owners;
    for (const auto &[name, all] : holders)
        owners[name] = earliestHolder(all);
    std::erase_if(extract.namespaces, [&](Incoming &incoming) {
        const auto owner = owners.find(folded(incoming.address.name));
        if (owner == owners.end())
            return false;
        incoming.owner = owner->second;
        if (incoming.owner.empty())
            extract.remarks.push_back(
                {incoming.address.toString(),
                 QObject::tr(
                     "Not imported: a token cannot tell which app owns this public namespace. Import with a login"),
                 true});
        return incoming.owner.empty();
    });
    return {};
}

Result<> PortalReader::readAccessKeys(Extract &extract)
{
    if (!m_portal->link().hasLogin()) {
        extract.remarks.push_back(
            {{}, QObject::tr("Apollo does not show access keys to a token. Import with a login")});
        return {};
    }
    std::set<std::pair<std::string, std::string>> environments;
    for (const Incoming &incoming : extract.namespaces)
        environments.emplace(incoming.address.app, incoming.address.env);
    for (const auto &[app, env] : environments) {
        if (m_watch.isCancelled())
            break;
        const Result<portal::Json> keys = m_portal->link().ask(
            {"GET", "/apps/" + portal::escaped(app) + "/envs/" + portal::escaped(env) + "/accesskeys"});
        if (!keys && !isLocalFault(keys.error()))
            return Failure(keys.error());
        if (!keys) {
            extract.remarks.push_back(
                {Scope{{app, env}}.toString(),
                 QObject::tr(
                     "Its access keys, if it has any, are left out: Apollo shows them only to the app's admins")});
            continue;
        }
        IncomingKeys &found = extract.accessKeys.emplace_back(IncomingKeys{app, env});
        for (const portal::Json &key : portal::elementsOf(*keys)) {
            const KeyMode mode = portal::numberOf(key, "mode") == 1 ? KeyMode::Observe : KeyMode::Enforce;
            found.keys.push_back({portal::numberOf(key, "id"), portal::textOf(key, "secret"),
                                  portal::flagOf(key, "enabled") ? mode : KeyMode::Disabled});
        }
    }
    return {};
}

/// A portal leaves an environment that it cannot reach out of every list, except one for its administrator.
void PortalReader::noteHiddenEnvironments(Extract &extract, const portal::Listing &listing, const Scope &scope)
{
    for (const auto &[app, cause] : listing.failed)
        extract.remarks.push_back({app,
                                   fill(QObject::tr("Not imported: an environment that Apollo cannot list: %1"),
                                        printable(portal::shortened(cause, 300))),
                                   true});
    for (const std::string &place : listing.empty) {
        if (const Result<Scope> cluster = Scope::parse(place);
            !cluster || scope.covers(*cluster) || cluster->covers(scope))
            extract.remarks.push_back(
                {place, QObject::tr("Apollo lists this cluster, and gives no namespace of it"), true});
    }
    const Result<portal::Json> system =
        m_portal->link().hasLogin() ? m_portal->link().ask({"GET", "/system-info"}) : portal::Json();
    if (!system || !system->is_object()) {
        std::set<std::string> seen;
        for (const portal::Listed &listed : listing.namespaces)
            seen.insert(listed.address.env);
        extract.remarks.push_back(
            {{},
             fill(
                 QObject::tr(
                     "Any environment but %1: Apollo hides one that it cannot reach, and tells only its administrator"),
                 portal::nameKeys({seen.begin(), seen.end()}))});
        return;
    }
    for (const portal::Json &environment : portal::elementsOf(portal::memberOf(*system, "environments"))) {
        const portal::Json &named = portal::memberOf(environment, "env");
        const std::string name = named.is_string() ? std::string(named.get_string()) : portal::textOf(named, "name");
        const bool isWanted = scope.parts.size() < 2 || scope.parts[1] == "*" || sameName(scope.parts[1], name);
        if (isWanted && !portal::flagOf(environment, "active"))
            extract.remarks.push_back(
                {"*/" + name, QObject::tr("Not imported: the portal cannot reach this environment"), true});
    }
}

Result<Extract> PortalReader::read(const Scope &scope)
{
    LETO_CHECK(connect());
    m_watch.step(ImportStage::Reading, 0, 0);
    const std::vector<std::string> apps =
        scope.app() ? std::vector{std::string(*scope.app())} : m_portal->settings().apps;
    LETO_TRY(listing, m_portal->list(apps, [this] { return !m_watch.isCancelled(); }));
    Extract extract;
    for (const std::string &place : listing.refused)
        extract.remarks.push_back({place, QObject::tr("Not imported: Apollo does not show it"), true});

    noteHiddenEnvironments(extract, listing, scope);

    std::vector<portal::Listed> wanted = listing.namespaces;
    std::erase_if(wanted, [&](const portal::Listed &listed) { return !scope.contains(listed.address); });
    for (std::size_t i = 0; i < wanted.size() && m_watch.step(ImportStage::Reading, i, wanted.size()); ++i) {
        const std::string place = wanted[i].address.toString();
        const Result<> added = add(extract, wanted[i]);
        if (!added && !isLocalFault(added.error()))
            return failAt(printable(place), added.error());
        if (!added)
            extract.remarks.push_back({place, fill(QObject::tr("Not imported: %1"), added.error().message), true});
    }
    LETO_CHECK(findOwners(extract, std::move(listing.namespaces), apps.empty()));
    LETO_CHECK(readAccessKeys(extract));
    extract.remarks.push_back(
        {{},
         QObject::tr(
             "History, users, permissions, and the owners and descriptions of apps and namespaces stay in Apollo")});
    return extract;
}

Result<std::vector<ImportRemark>> PortalReader::findLaterReleases(const std::vector<Incoming> &namespaces)
{
    std::vector<portal::Call> calls;
    calls.reserve(namespaces.size());
    for (const Incoming &incoming : namespaces)
        calls.push_back(m_portal->askForLatest(incoming.address));
    std::size_t done = 0;
    const auto replies = m_portal->link().askAll(calls, [&](const Result<portal::Json> &reply) {
        return (reply || isLocalFault(reply.error())) && m_watch.step(ImportStage::Comparing, ++done, calls.size());
    });
    std::vector<ImportRemark> remarks;
    for (std::size_t i = 0; i < replies.size(); ++i) {
        if (!replies[i] && !isLocalFault(replies[i].error()))
            return Failure(replies[i].error());
        const Result<portal::Published> latest =
            replies[i] ? portal::toPublished(*replies[i]) : Failure(replies[i].error());
        if (!latest || latest->release.number != namespaces[i].release)
            remarks.push_back({namespaces[i].address.toString(),
                               QObject::tr("It has changed in Apollo during the import. Import again"), true});
    }
    return remarks;
}

} // namespace leto::importer
