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
    const Result<bool> isGray = m_portal->hasGrayBranch(listed.address);
    if (!isGray && !isLocalFault(isGray.error()))
        return Failure(isGray.error());
    if (!isGray)
        extract.remarks.push_back({place, QObject::tr("Apollo does not tell whether it has a gray branch")});
    else if (*isGray)
        extract.remarks.push_back(
            {place, QObject::tr("Its gray branch is left out. Merge or abandon that before clients move"), true});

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
    extract.namespaces.push_back(std::move(incoming));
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

void PortalReader::noteAccessKeys(Extract &extract)
{
    std::set<std::pair<std::string, std::string>> environments;
    for (const Incoming &incoming : extract.namespaces)
        environments.emplace(incoming.address.app, incoming.address.env);
    for (const auto &[app, env] : environments) {
        if (!m_portal->link().hasLogin() || m_watch.isCancelled())
            return;
        // Only an app's admins may ask. The general remark covers the others.
        const Result<portal::Json> keys = m_portal->link().ask(
            {"GET", "/apps/" + portal::escaped(app) + "/envs/" + portal::escaped(env) + "/accesskeys"});
        if (keys && !portal::elementsOf(*keys).empty())
            extract.remarks.push_back({Scope{{app, env}}.toString(), QObject::tr("Its access keys are left out")});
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
    noteAccessKeys(extract);
    extract.remarks.push_back({{},
                               QObject::tr("History, users, permissions, access keys, and the owners and descriptions "
                                           "of apps and namespaces stay in Apollo")});
    return extract;
}

Result<std::vector<ImportRemark>> PortalReader::findLaterReleases(const std::vector<Incoming> &namespaces)
{
    std::vector<portal::Call> calls;
    calls.reserve(namespaces.size());
    for (const Incoming &incoming : namespaces)
        calls.push_back({"GET", portal::openPath(incoming.address) + "/releases/latest"});
    std::size_t done = 0;
    const auto replies = m_portal->link().askAll(calls, [&](const Result<portal::Json> &reply) {
        return (reply || isLocalFault(reply.error())) && m_watch.step(ImportStage::Comparing, ++done, calls.size());
    });
    std::vector<ImportRemark> remarks;
    for (std::size_t i = 0; i < replies.size(); ++i) {
        if (!replies[i] && !isLocalFault(replies[i].error()))
            return Failure(replies[i].error());
        if (!replies[i] || portal::numberOf(*replies[i], "id") != namespaces[i].release)
            remarks.push_back({namespaces[i].address.toString(),
                               QObject::tr("It has changed in Apollo during the import. Import again"), true});
    }
    return remarks;
}

} // namespace leto::importer
