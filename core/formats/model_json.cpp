#include "core/formats/model_json.h"

#include "core/formats/plan.h"

namespace leto {
namespace {

void writeUnlessEmpty(JsonWriter &json, std::string_view name, std::string_view text)
{
    if (!text.empty())
        json.member(name, text);
}

void writeState(JsonWriter &json, std::string_view name, const ItemPtr &item)
{
    if (!item)
        return;
    json.key(name).beginObject(JsonStyle::Inline).member("value", item->value);
    writeUnlessEmpty(json, "comment", item->comment);
    if (item->type != ValueType::String)
        json.member("type", nameOf(item->type));
    json.endObject();
}

} // namespace

void writeJson(JsonWriter &json, const ItemPtr &item)
{
    if (!item) {
        json.null();
        return;
    }
    json.beginObject(JsonStyle::Inline).member("key", item->key).member("value", item->value);
    json.member("comment", item->comment).member("type", nameOf(item->type)).endObject();
}

void writeJson(JsonWriter &json, const Entry &entry)
{
    json.beginObject().member("action", nameOf(entry.kind())).member("key", entry.key());
    writeState(json, "base", entry.base);
    writeState(json, "wanted", entry.wanted);
    if (entry.after)
        json.member("after", *entry.after);
    writeUnlessEmpty(json, "renamedFrom", entry.renamedFrom);
    writeUnlessEmpty(json, "note", entry.note);
    json.endObject();
}

void writeJson(JsonWriter &json, const ItemChangeSet &set)
{
    json.beginObject().member("address", set.address.toString());
    writeUnlessEmpty(json, "id", set.namespaceId);
    json.member("action", nameOf(set.action));
    json.member("baseRelease", set.baseRelease).member("baseItemCount", set.baseItemCount);
    if (set.releaseEmpty)
        json.member("releaseEmpty", true);
    json.key("entries").beginArray();
    for (const Entry &entry : set.entries)
        writeJson(json, entry);
    json.endArray().endObject();
}

void writeJson(JsonWriter &json, const Change &change)
{
    json.beginObject().member("letoplan", PlanVersion).member("id", change.id);
    json.member("title", change.title).member("author", change.author).member("origin", nameOf(change.origin));
    writeUnlessEmpty(json, "store", change.storeId);
    json.key("namespaces").beginArray();
    for (const ItemChangeSet &set : change.sets)
        writeJson(json, set);
    json.endArray().endObject();
}

void writeJson(JsonWriter &json, const Conflict &conflict)
{
    json.beginObject().member("address", conflict.address.toString()).member("key", conflict.key);
    writeJson(json.key("base"), conflict.base);
    writeJson(json.key("theirs"), conflict.theirs);
    writeJson(json.key("mine"), conflict.mine);
    json.endObject();
}

void writeJson(JsonWriter &json, const EntryCounts &counts)
{
    json.beginObject(JsonStyle::Inline).member("creates", counts.creates).member("updates", counts.updates);
    json.member("deletes", counts.deletes).endObject();
}

} // namespace leto
