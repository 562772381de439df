#include "core/client/apollo/writer.h"

#include "core/formats/json/json_writer.h"

#include <QRegularExpression>

#include <set>

namespace leto::portal {
namespace {

/// The portal gives up on its admin service after ten seconds, and that writes some hundred items in a second.
constexpr std::size_t BatchItems = 500;

bool needsEncoding(std::string_view key)
{
    return key.find_first_of("/\\") != std::string_view::npos;
}

std::string base64Of(std::string_view key)
{
    return QByteArray(key.data(), std::ssize(key)).toBase64().toStdString();
}

JsonWriter &writeItemMembers(JsonWriter &json, const Item &item)
{
    json.member("key", item.key).member("value", item.value.exported()).member("comment", item.comment);
    return json.member("type", static_cast<int>(item.type));
}

/// The portal's batch keeps an item's type, and passes over one whose first comment is all that changes.
bool suitsBatch(const Write &write)
{
    return !write.before
        || (write.before->type == write.after->type && write.before->value.exported() != write.after->value.exported());
}

} // namespace

bool isAddressable(std::string_view key)
{
    if (needsEncoding(key))
        return base64Of(key).find_first_of("+/") == std::string::npos;
    static const QRegularExpression refused(QStringLiteral(R"([;%\x00-\x1f\x{2028}\x{2029}]|\A\.\.?\z)"));
    return !refused.match(toQString(key)).hasMatch();
}

QString collated(std::string_view key)
{
    return toQString(key.substr(0, key.find_last_not_of(' ') + 1)).toCaseFolded();
}

Writer::Writer(Portal &portal, Address address, std::string user)
    : m_portal(portal), m_address(std::move(address)), m_user(std::move(user)), m_hasLogin(portal.link().hasLogin())
{
}

Result<bool> Writer::exists(const std::string &target)
{
    const Result<Json> reply = m_portal.link().ask({"GET", target});
    if (!reply && reply.error().kind != ErrorKind::NotFound)
        return Failure(reply.error());
    return reply && !reply->is_null() && !(reply->is_array() && reply->get_array().empty());
}

Result<> Writer::createApp()
{
    const std::string &wanted = m_portal.settings().organisation;
    const Result<Json> listed =
        m_portal.link().ask({"GET", m_hasLogin ? "/organizations" : "/openapi/v1/organizations"});
    const bool isUnlisted = !listed && listed.error().kind == ErrorKind::NotFound;
    if (isUnlisted && wanted.empty())
        return fail(ErrorKind::Invalid,
                    QObject::tr("A new app needs a department, and before 2.5 Apollo does not list them to a token. "
                                "Create %1 in the portal, sign in, or add ?org=ID to the portal's URL"),
                    m_address.app);
    LETO_TRY(reply, isUnlisted ? Json() : listed);
    // A server that keeps no list of departments takes any.
    const Json given{{"orgId", wanted}, {"orgName", wanted}};
    const Json *chosen = elementsOf(reply).empty() ? &given : nullptr;
    std::vector<std::string> known;
    for (const Json &organisation : elementsOf(reply)) {
        known.push_back(textOf(organisation, "orgId"));
        if (wanted.empty() ? elementsOf(reply).size() == 1 : known.back() == wanted)
            chosen = &organisation;
    }
    if (!chosen)
        return fail(ErrorKind::Invalid,
                    QObject::tr("A new app needs a department. Create %1 in the portal, or add ?org=ID to the portal's "
                                "URL, with one of %2"),
                    m_address.app, nameKeys(known));
    JsonWriter json(JsonStyle::Compact);
    (m_hasLogin ? json : json.beginObject().key("app"))
        .beginObject()
        .member("appId", m_address.app)
        .member("name", m_address.app);
    json.member("orgId", textOf(*chosen, "orgId")).member("orgName", textOf(*chosen, "orgName"));
    // Apollo demands an address, and then puts the owner's own in its place.
    json.member("ownerName", m_user).member("ownerEmail", "unknown@example.invalid");
    if (!m_hasLogin)
        json.endObject().member("assignAppRoleToSelf", true);
    json.key("admins").beginArray().value(m_user).endArray();
    Result<> made = sendAll({{"POST", m_portal.appsPath(), json.endObject().take()}});
    if (!made && made.error().message.contains(u"not supported"))
        return fail(
            ErrorKind::Invalid,
            QObject::tr("Before 2.2, Apollo does not let a token create an app. Create %1 in the portal, or sign in"),
            m_address.app);
    return made;
}

Result<> Writer::create(QStringList &made)
{
    const auto post = [this](const std::string &target, std::string_view name, std::string_view format) {
        JsonWriter json(JsonStyle::Compact);
        json.beginObject().member("appId", m_address.app).member("name", name).member("dataChangeCreatedBy", m_user);
        if (!format.empty())
            json.member("format", format).member("isPublic", false).member("appendNamespacePrefix", false);
        return sendAll({{"POST", target, json.endObject().take()}});
    };
    LETO_TRY(hasApp, exists(m_portal.appsPath({&m_address.app, 1})));
    if (!hasApp) {
        LETO_CHECK(createApp());
        made.append(fill(QObject::tr("the app %1"), m_address.app));
    }
    const std::string clusters = m_hasLogin ? clustersPagePath(m_address) : clustersPath(m_address);
    LETO_TRY(hasCluster, exists(clusters + '/' + escaped(m_address.cluster)));
    if (!hasCluster) {
        LETO_CHECK(post(clusters, m_address.cluster, {}));
        made.append(fill(QObject::tr("the cluster %1"), m_address.cluster));
    }
    LETO_TRY(hasNamespace, exists(m_portal.pathOf(m_address) + "?fillItemDetail=false"));
    if (!hasNamespace) {
        const std::size_t dot = m_address.documentKind() ? m_address.name.rfind('.') : std::string::npos;
        // Only the portal's own call gives a user the rights to what they have created.
        const std::string path = "/apps/" + escaped(m_address.app) + "/appnamespaces";
        LETO_CHECK(post(m_hasLogin ? path + "?appendNamespacePrefix=false" : "/openapi/v1" + path,
                        m_address.name.substr(0, dot),
                        dot == std::string::npos ? "properties" : folded(m_address.name.substr(dot + 1))));
        made.append(fill(QObject::tr("the namespace %1"), m_address.name));
    }
    return {};
}

Call Writer::callFor(const WorkingCopy &copy, const Write &write) const
{
    const std::string &key = write.key();
    const auto handle = copy.handles.find(key);
    const bool byId = handle != copy.handles.end();
    const std::string byKey = openPath(m_address)
        + (needsEncoding(key) ? "/encodedItems/" + escaped(base64Of(key)) : "/items/" + escaped(key));
    if (!write.after)
        return {"DELETE",
                byId ? pagePath(m_address) + "/items/" + std::to_string(handle->second.id)
                     : byKey + "?operator=" + escaped(m_user)};
    JsonWriter json(JsonStyle::Compact);
    writeItemMembers(json.beginObject(), *write.after);
    json.member(write.before ? "dataChangeLastModifiedBy" : "dataChangeCreatedBy", m_user);
    if (byId)
        json.member("id", handle->second.id)
            .member("namespaceId", copy.namespaceId)
            .member("lineNum", handle->second.line);
    if (!write.before)
        return {"POST", openPath(m_address) + "/items", json.endObject().take()};
    return {"PUT", byId ? pagePath(m_address) + "/item" : byKey, json.endObject().take()};
}

Call Writer::batchOf(const std::vector<ItemPtr> &items) const
{
    JsonWriter json(JsonStyle::Compact);
    json.beginObject().key("syncToNamespaces").beginArray().beginObject();
    json.member("appId", m_address.app).member("env", m_address.env).member("clusterName", m_address.cluster);
    json.member("namespaceName", m_address.name).endObject().endArray().key("syncItems").beginArray();
    for (const ItemPtr &item : items)
        writeItemMembers(json.beginObject(), *item).endObject();
    return {"PUT", "/apps/" + escaped(m_address.app) + "/namespaces/" + escaped(m_address.name) + "/items",
            json.endArray().endObject().take()};
}

Result<> Writer::sendAll(const std::vector<Call> &calls)
{
    for (const Result<Json> &reply : m_portal.link().askAll(calls))
        LETO_CHECK(reply);
    return {};
}

Result<> Writer::write(const WorkingCopy &copy, const std::vector<Write> &writes)
{
    std::set<QString> created;
    for (const Write &write : writes) {
        if (!write.before)
            created.insert(collated(write.key()));
    }
    // Deletes go last, since undoing one loses the key's place, unless a new key needs the name.
    std::vector<Call> displaced;
    std::vector<Call> inOrder;
    std::vector<Call> updates;
    std::vector<Call> deletes;
    std::vector<ItemPtr> batch;
    for (const Write &write : writes) {
        if (!write.after)
            (created.contains(collated(write.key())) ? displaced : deletes).push_back(callFor(copy, write));
        else if (m_hasLogin && suitsBatch(write))
            batch.push_back(write.after);
        else
            (write.before ? updates : inOrder).push_back(callFor(copy, write));
        if (batch.size() == BatchItems || (!batch.empty() && &write == &writes.back()))
            inOrder.push_back(batchOf(std::exchange(batch, {})));
    }
    LETO_CHECK(sendAll(displaced));
    for (const Call &call : inOrder)
        LETO_CHECK(m_portal.link().ask(call));
    LETO_CHECK(sendAll(updates));
    return sendAll(deletes);
}

Result<Published> Writer::release(const Release &release, bool isEmergency)
{
    const std::size_t limit = m_portal.settings().limits.title;
    JsonWriter json(JsonStyle::Compact);
    json.beginObject().member("releaseTitle", shortened(release.title, limit));
    json.member("releaseComment", releaseComment(release, limit));
    json.member("releasedBy", m_user).member("isEmergencyPublish", isEmergency);
    // The portal's own call also sends the mail and webhooks that its users expect of a release.
    LETO_TRY(reply, m_portal.link().ask({"POST", m_portal.pathOf(m_address) + "/releases", json.endObject().take()}));
    Result<Published> published = toPublished(reply);
    if (!published || published->release.number == 0)
        return fail(ErrorKind::OutcomeUnknown,
                    QObject::tr("The server is not an Apollo portal, or its reply is damaged"));
    return published;
}

} // namespace leto::portal
