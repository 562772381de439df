#include "core/api/open_json.h"

#include "core/model/secret_text.h"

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

void writeRuleItems(JsonWriter &json, const Audience &audience)
{
    const auto writeList = [&json](std::string_view name, const std::vector<std::string> &list) {
        json.key(name).beginArray();
        for (const std::string &text : list)
            json.value(text);
        json.endArray();
    };
    json.key("ruleItems").beginArray();
    for (const AudienceRule &rule : audience) {
        json.beginObject().member("clientAppId", rule.app);
        writeList("clientIpList", rule.ips);
        writeList("clientLabelList", rule.labels);
        if (rule.percent > 0)
            json.member("clientPercent", rule.percent);
        json.endObject();
    }
    json.endArray();
}

void writeItem(JsonWriter &json, const Row &row)
{
    const ItemPtr shown = exported(row.item);
    const Item &item = *row.item;
    json.beginObject().member("key", item.key).member("value", shown->value.exported());
    // Apollo numbers the types in the same order.
    json.member("type", static_cast<int>(item.type)).member("comment", item.comment);
    if (row.stamp)
        writeAuthorship(json, row.stamp->author, row.stamp->time);
    json.endObject();
}

std::string itemJson(const Row &row)
{
    JsonWriter json(JsonStyle::Compact);
    writeItem(json, row);
    return json.take();
}

std::string releaseJson(const Target &target, std::int64_t id, const store::OpenRelease &release, const Snapshot &items)
{
    JsonWriter json(JsonStyle::Compact);
    json.beginObject().member("id", id).member("appId", target.info.address.app);
    json.member("clusterName", target.clusterName()).member("namespaceName", target.info.address.name);
    json.member("name", release.title).member("comment", release.comment);
    json.key("configurations").beginObject();
    for (const Row &row : items)
        json.member(row.item->key, row.item->value.exported());
    writeAuthorship(json.endObject(), release.author, release.time);
    return json.endObject().take();
}

} // namespace leto::openapi
