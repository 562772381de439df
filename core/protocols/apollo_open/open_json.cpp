#include "core/protocols/apollo_open/open_json.h"

#include <QDateTime>

namespace leto::openapi {

void writeAuthorship(JsonWriter &json, std::string_view author, Time time)
{
    const auto milliseconds = std::chrono::floor<std::chrono::milliseconds>(time.time_since_epoch());
    const QString text =
        QDateTime::fromMSecsSinceEpoch(milliseconds.count(), Qt::UTC).toString(Qt::ISODateWithMs).chopped(1) + "+0000";
    json.member("dataChangeCreatedBy", author).member("dataChangeLastModifiedBy", author);
    json.member("dataChangeCreatedTime", text).member("dataChangeLastModifiedTime", text);
}

void writeItem(JsonWriter &json, const Row &row)
{
    const Item &item = *row.item;
    json.beginObject().member("key", item.key).member("value", item.value.exported());
    // Apollo numbers the types in the same order.
    json.member("type", static_cast<int>(item.type)).member("comment", item.comment);
    if (row.stamp)
        writeAuthorship(json, row.stamp->author, row.stamp->time);
    json.endObject();
}

std::string namespaceJson(const calls::NamespaceView &view)
{
    const Address &address = view.target.info.address;
    const std::string &name = address.name;
    JsonWriter json(JsonStyle::Compact);
    json.beginObject().member("appId", address.app).member("clusterName", view.target.clusterName());
    json.member("namespaceName", name).member("comment", view.comment);
    json.member("format", view.target.info.documentKind() ? folded(name.substr(name.rfind('.') + 1)) : "properties");
    json.member("isPublic", view.isPublic).key("items").beginArray();
    for (const Row &row : view.items)
        writeItem(json, row);
    return json.endArray().endObject().take();
}

} // namespace leto::openapi
