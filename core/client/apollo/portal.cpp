#include "core/client/apollo/portal.h"

#include "core/formats/apollo_file.h"
#include "core/model/change/digest.h"
#include "core/wire/decode.h"

#include <QDateTime>
#include <QRegularExpression>

namespace leto::portal {
namespace {

constexpr std::size_t ReleaseCommentLimit = 256;

Failure notAPortal()
{
    return fail(ErrorKind::Unavailable, QObject::tr("The server is not an Apollo portal, or its reply is damaged"));
}

Time creationTime(const Json &object)
{
    const QDateTime time = QDateTime::fromString(toQString(textOf(object, "dataChangeCreatedTime")), Qt::ISODateWithMs);
    return Time(std::chrono::milliseconds(time.isValid() ? time.toMSecsSinceEpoch() : 0));
}

Result<WorkingCopy> toWorkingCopy(const Json &space, bool fromPage)
{
    if (flagOf(space, "isConfigHidden"))
        return fail(ErrorKind::Forbidden, QObject::tr("Apollo shows this environment only to the app's members"));
    if (!memberOf(space, "items").is_array())
        return notAPortal();
    WorkingCopy copy{.namespaceId = numberOf(memberOf(space, "baseInfo"), "id"), .owner = textOf(space, "parentAppId")};
    for (const Json &element : elementsOf(memberOf(space, "items"))) {
        const Json &given = fromPage ? memberOf(element, "item") : element;
        const ItemPtr item = makeItem({textOf(given, "key"), textOf(given, "value"), textOf(given, "comment"),
                                       apolloType(numberOf(given, "type"))});
        if (item->key.empty()) {
            copy.commentLines += item->comment.empty() ? 0 : 1;
        } else if (fromPage && flagOf(element, "isDeleted")) {
            copy.retired.put({item, nullptr});
        } else {
            copy.items.put({item, nullptr});
            if (fromPage)
                copy.handles[item->key] = {numberOf(given, "id"), numberOf(given, "lineNum")};
        }
    }
    return copy;
}

ItemPtr withDetailsOf(const ItemPtr &item, const ItemPtr &details)
{
    if (!item || !details)
        return item;
    const ValueType type = fittingType(item->value.exported(), details->type);
    if (type == details->type && item->value.exported() == details->value.exported())
        return details;
    return makeItem({item->key, item->value, details->comment, type});
}

/// Apollo answers 400 for a cluster that has no namespace, and 404 for what was deleted a moment ago.
bool isPassedOver(const Result<Json> &reply)
{
    return !reply
        && (reply.error().kind == ErrorKind::Invalid || reply.error().kind == ErrorKind::NotFound
            || reply.error().kind == ErrorKind::Forbidden);
}

/// One reply for each place, null where there is nothing to show.
Result<std::vector<Json>> askAbout(Link &link, const std::vector<std::pair<std::string, Call>> &places,
                                   Listing &listing, const std::function<bool()> &goOn)
{
    std::vector<Call> calls;
    calls.reserve(places.size());
    for (const auto &[place, call] : places)
        calls.push_back(call);
    listing.calls += calls.size();
    std::vector<Json> replies;
    for (Result<Json> &reply : link.askAll(
             calls, [&](const Result<Json> &last) { return (last || isPassedOver(last)) && (!goOn || goOn()); })) {
        const std::string &place = places[replies.size()].first;
        if (!reply && !isPassedOver(reply))
            return failAt(printable(place), reply.error());
        if (!reply && reply.error().kind == ErrorKind::Forbidden)
            listing.refused.push_back(place);
        replies.push_back(reply ? std::move(*reply) : Json());
    }
    if (replies.size() < calls.size())
        return fail(ErrorKind::Unavailable, QObject::tr("The listing was cancelled"));
    return replies;
}

} // namespace

Snapshot Content::released() const
{
    Snapshot items;
    for (const Row &row : published.values) {
        const ItemPtr saved = working.items.find(row.item->key);
        items.put({withDetailsOf(row.item, saved ? saved : working.retired.find(row.item->key)), nullptr});
    }
    return items;
}

ItemPtr Content::saved(std::string_view key) const
{
    const ItemPtr item = working.items.find(key);
    return withDetailsOf(item, item);
}

bool agree(const ItemPtr &a, const ItemPtr &b)
{
    return a && b ? a->value.exported() == b->value.exported() : a == b;
}

std::vector<std::string> differingKeys(const Snapshot &a, const Snapshot &b)
{
    std::vector<std::string> keys;
    for (const Row &row : b) {
        if (!agree(a.find(row.item->key), row.item))
            keys.push_back(row.item->key);
    }
    for (const Row &row : a) {
        if (!b.find(row.item->key))
            keys.push_back(row.item->key);
    }
    return keys;
}

QString nameKeys(const std::vector<std::string> &keys)
{
    constexpr std::size_t Most = 100;
    QStringList names;
    for (const std::string &key : std::span(keys).first(std::min(keys.size(), Most)))
        names.append(inQuotes(key));
    return keys.size() > Most ? fill(QObject::tr("%1 and %2 more"), names.join(u", "), keys.size() - Most)
                              : names.join(u", ");
}

std::string clustersPath(const Address &address)
{
    return "/openapi/v1/envs/" + escaped(address.env) + "/apps/" + escaped(address.app) + "/clusters";
}

std::string openPath(const Address &address)
{
    return clustersPath(address) + '/' + escaped(address.cluster) + "/namespaces/" + escaped(address.name);
}

std::string clustersPagePath(const Address &address)
{
    return "/apps/" + escaped(address.app) + "/envs/" + escaped(address.env) + "/clusters";
}

std::string pagePath(const Address &address)
{
    return clustersPagePath(address) + '/' + escaped(address.cluster) + "/namespaces/" + escaped(address.name);
}

std::string shortened(std::string_view text, std::size_t limit)
{
    QString wide = toQString(text);
    if (std::cmp_less_equal(wide.size(), limit))
        return std::string(text);
    wide.truncate(static_cast<qsizetype>(limit) - 1);
    if (wide.back().isHighSurrogate())
        wide.chop(1);
    return toUtf8(wide + u'…');
}

std::string releaseComment(const Release &release, std::size_t titleLimit)
{
    std::string comment =
        "Leto " + std::string(nameOf(release.origin)) + ' ' + release.changeId + ' ' + release.fingerprint;
    if (shortened(release.title, titleLimit) != release.title)
        comment += '\n' + release.title;
    return shortened(comment, ReleaseCommentLimit);
}

Result<Published> toPublished(const Json &release)
{
    if (release.is_array())
        return release.get_array().empty() ? Published() : toPublished(release.get_array().front());
    if (release.is_null())
        return Published();
    Published result{{.number = numberOf(release, "id"),
                      .author = textOf(release, "dataChangeCreatedBy"),
                      .time = creationTime(release),
                      .title = textOf(release, "name")}};
    static const QRegularExpression mark(QStringLiteral(R"(\ALeto (\S+) (\S+) ([0-9a-f]{64})(?:\n(.+))?\z)"),
                                         QRegularExpression::DotMatchesEverythingOption);
    if (const auto match = mark.match(toQString(textOf(release, "comment"))); match.hasMatch()) {
        result.release.origin = fromName<Origin>(toUtf8(match.captured(1))).value_or(Origin::Edit);
        result.release.changeId = toUtf8(match.captured(2));
        result.release.fingerprint = toUtf8(match.captured(3));
        if (match.hasCaptured(4))
            result.release.title = toUtf8(match.captured(4));
    }
    // The portal's own pages send the object as a string.
    const Json &given = memberOf(release, "configurations");
    const Json values = given.is_string() ? wire::parseJson(given.get_string()).value_or(Json()) : given;
    if (!values.is_object() || result.release.number <= 0)
        return notAPortal();
    for (const auto &member : values.get_object()) {
        if (!member.key().empty())
            result.values.put({makeItem({std::string(member.key()), textOf(values, member.key())}), nullptr});
    }
    return result;
}

Portal::Portal(Lifecycle &lifecycle, Settings settings)
    : m_settings(std::move(settings)), m_link(lifecycle, m_settings.url, m_settings.authorities)
{
    m_link.setToken(m_settings.token);
}

std::string Portal::storeId() const
{
    return "apollo-" + digest(toUtf8(m_link.location()));
}

void Portal::setToken(const std::string &token)
{
    const std::scoped_lock lock(m_mutex);
    m_link.setToken(token);
    m_user.clear();
    m_opensApiToSession.reset();
}

Result<std::string> Portal::user()
{
    if (!m_link.hasLogin())
        return m_settings.operatorName;
    if (const std::scoped_lock lock(m_mutex); !m_user.empty())
        return m_user;
    LETO_TRY(reply, m_link.ask({"GET", "/user"}));
    const std::scoped_lock lock(m_mutex);
    return m_user = textOf(reply, "userId");
}

std::string Portal::pathOf(const Address &address) const
{
    return m_link.hasLogin() ? pagePath(address) : openPath(address);
}

std::string Portal::appsPath(std::span<const std::string> apps) const
{
    std::string target = m_link.hasLogin() ? "/apps" : "/openapi/v1/apps";
    for (const std::string &app : apps)
        target += (&app == apps.data() ? "?appIds=" : ",") + escaped(app);
    return target;
}

Result<bool> Portal::opensApiToSession()
{
    if (const std::scoped_lock lock(m_mutex); m_opensApiToSession)
        return *m_opensApiToSession;
    const Result<Json> reply = m_link.ask({"GET", "/openapi/v1/apps?appIds=-"});
    if (!reply && reply.error().kind != ErrorKind::Unauthenticated)
        return Failure(reply.error());
    const std::scoped_lock lock(m_mutex);
    return m_opensApiToSession.emplace(reply.has_value());
}

/// A portal tells its version only to its administrator, so this asks for something that came with 2.1.
Result<> Portal::requireWritable(const Address &address, bool exists)
{
    if (m_isWritable)
        return {};
    const bool hasLogin = m_link.hasLogin();
    const Result<Json> reply = m_link.ask(
        {"GET", hasLogin ? "/apps/-/namespaces/application/usage" : openPath(address) + "/items?page=0&size=1"});
    const ErrorKind kind = reply ? ErrorKind::Invalid : reply.error().kind;
    const bool isUnknownCall = !reply
        && (kind == ErrorKind::NotFound
                ? hasLogin || exists
                : kind == ErrorKind::Invalid && (exists || reply.error().message.contains(u"not supported")));
    if (isUnknownCall)
        return fail(ErrorKind::Invalid,
                    QObject::tr("This Apollo is older than 2.1, so a deletion or a type could go wrong unseen. Leto "
                                "reads and imports it, and does not write to it"));
    if (!reply && (exists || hasLogin))
        return Failure(reply.error());
    m_isWritable = reply.has_value();
    return {};
}

Result<std::vector<Address>> Portal::listClusters(const std::vector<std::string> &apps, Listing &listing,
                                                  const std::function<bool()> &goOn)
{
    LETO_TRY(known, m_link.ask({"GET", appsPath(apps)}));
    if (!known.is_array())
        return notAPortal();
    const bool fromPage = m_link.hasLogin();
    std::vector<std::pair<std::string, Call>> calls;
    for (const Json &app : known.get_array()) {
        const std::string id = textOf(app, "appId");
        calls.emplace_back(id, Call{"GET", appsPath() + '/' + escaped(id) + (fromPage ? "/navtree" : "/envclusters")});
    }
    LETO_TRY(replies, askAbout(m_link, calls, listing, goOn));
    std::vector<Address> clusters;
    for (std::size_t i = 0; i < replies.size(); ++i) {
        for (const Json &element : elementsOf(fromPage ? memberOf(replies[i], "entities") : replies[i])) {
            const Json &environment = fromPage ? memberOf(element, "body") : element;
            if (!environment.is_object())
                listing.failed.emplace_back(calls[i].first, textOf(element, "message"));
            for (const Json &cluster : elementsOf(memberOf(environment, "clusters"))) {
                const Json &name = fromPage ? memberOf(cluster, "name") : cluster;
                if (!name.is_string())
                    return notAPortal();
                clusters.push_back({calls[i].first, textOf(environment, "env"), name.get_string().c_str()});
            }
        }
    }
    return clusters;
}

Result<Listing> Portal::list(const std::vector<std::string> &apps, const std::function<bool()> &goOn)
{
    Listing listing{.calls = 1};
    LETO_TRY(clusters, listClusters(apps, listing, goOn));
    // Only the Open API can leave the items out.
    LETO_TRY(fromOpenApi, m_link.hasLogin() ? opensApiToSession() : true);
    std::vector<std::pair<std::string, Call>> calls;
    for (const Address &at : clusters) {
        const std::string rest = '/' + escaped(at.cluster) + "/namespaces";
        calls.emplace_back(
            at.app + '/' + at.env + '/' + at.cluster,
            Call{"GET", fromOpenApi ? clustersPath(at) + rest + "?fillItemDetail=false" : clustersPagePath(at) + rest});
    }
    LETO_TRY(namespaces, askAbout(m_link, calls, listing, goOn));
    for (std::size_t i = 0; i < namespaces.size(); ++i) {
        if (elementsOf(namespaces[i]).empty() && std::ranges::count(listing.refused, calls[i].first) == 0)
            listing.empty.push_back(calls[i].first);
        for (const Json &space : elementsOf(namespaces[i])) {
            const Json &details = fromOpenApi ? space : memberOf(space, "baseInfo");
            clusters[i].name = textOf(details, "namespaceName");
            // Names become folders in an export, so one that Leto would not accept goes no further.
            if (Address::parse(clusters[i].toString()) == clusters[i])
                listing.namespaces.push_back({clusters[i], flagOf(space, "isPublic"), creationTime(details)});
            else
                listing.refused.push_back(clusters[i].toString());
        }
    }
    return listing;
}

Call Portal::askForLatest(const Address &address) const
{
    return {"GET", pathOf(address) + (m_link.hasLogin() ? "/releases/active?page=0&size=1" : "/releases/latest")};
}

Result<Content> Portal::read(const Address &address)
{
    const auto replies = m_link.askAll({{"GET", pathOf(address)}, askForLatest(address)});
    for (const Result<Json> &reply : replies) {
        if (!reply)
            return Failure(reply.error());
    }
    LETO_TRY(working, toWorkingCopy(*replies[0], m_link.hasLogin()));
    LETO_TRY(published, toPublished(*replies[1]));
    return Content{std::move(working), std::move(published)};
}

Result<Published> Portal::latest(const Address &address)
{
    LETO_TRY(reply, m_link.ask(askForLatest(address)));
    return toPublished(reply);
}

Result<std::vector<Published>> Portal::releases(const Address &address, int page, int size)
{
    LETO_TRY(reply,
             m_link.ask({"GET",
                         pagePath(address) + "/releases/active?page=" + std::to_string(page)
                             + "&size=" + std::to_string(size)}));
    std::vector<Published> result;
    for (const Json &release : elementsOf(reply)) {
        LETO_TRY(published, toPublished(release));
        result.push_back(std::move(published));
    }
    return result;
}

} // namespace leto::portal
