#include "core/formats/plan/model_json.h"

#include "core/model/items/secret_text.h"

#include <algorithm>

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
    json.key(name).beginObject(JsonStyle::Inline).member("value", item->value.encoded());
    writeUnlessEmpty(json, "comment", item->comment);
    if (item->type != ValueType::String)
        json.member("type", nameOf(item->type));
    if (item->isSecret())
        json.member("secret", true);
    writeUnlessEmpty(json, "path", item->path);
    json.endObject();
}

void writeList(JsonWriter &json, std::string_view name, const std::vector<std::string> &list)
{
    json.key(name).beginArray();
    for (const std::string &text : list)
        json.value(text);
    json.endArray();
}

void writeGray(JsonWriter &json, GrayAction action, const ItemChangeSet &set)
{
    json.key("gray").beginObject().member("action", nameOf(action)).member("base", set.grayBase());
    json.key("audience").beginArray();
    for (const AudienceRule &rule : set.audience()) {
        json.beginObject(JsonStyle::Inline);
        writeUnlessEmpty(json, "app", rule.app);
        writeList(json, "ips", rule.ips);
        writeList(json, "labels", rule.labels);
        json.member("percent", rule.percent);
        if (rule.labelPercent != 0)
            json.member("labelPercent", rule.labelPercent);
        json.endObject();
    }
    json.endArray().endObject();
}

void writeForm(JsonWriter &json, DocumentForm form)
{
    json.key("form").beginObject(JsonStyle::Inline);
    if (form.isChosen)
        json.member("isChosen", true);
    if (form.layersByKey)
        json.member("layersByKey", true);
    json.endObject();
}

bool needsDocumentsByKey(const ItemChangeSet &set)
{
    const bool isDocument = set.documentKind().has_value();
    const auto isOfDocument = [](const ItemPtr &item) {
        return item && (!item->path.empty() || item->type == ValueType::Raw);
    };
    return set.form != DocumentForm() || std::ranges::any_of(set.entries, [&](const Entry &entry) {
               return (isDocument && entry.key() != DocumentKey) || isOfDocument(entry.base)
                   || isOfDocument(entry.wanted);
           });
}

void writeReview(JsonWriter &json, const Review &review)
{
    json.beginObject().member("reviewer", review.reviewer).member("time", toIsoString(review.time));
    json.member("fingerprint", review.fingerprint).key("remarks").beginArray();
    for (const Remark &remark : review.remarks) {
        json.beginObject(JsonStyle::Inline).member("address", remark.address.toString()).member("key", remark.key);
        writeUnlessEmpty(json.member("rejects", remark.rejects), "note", remark.note);
        json.endObject();
    }
    json.endArray().endObject();
}

int lowestVersionFor(const Change &change)
{
    if (std::ranges::any_of(change.sets, [](const ItemChangeSet &set) {
            return std::ranges::any_of(set.audience(), &AudienceRule::labelPercent);
        }))
        return 7;
    if (!change.description.empty())
        return 6;
    if (!change.reviews.empty())
        return 5;
    if (std::ranges::any_of(change.sets, needsDocumentsByKey))
        return 4;
    if (std::ranges::any_of(change.sets,
                            [](const ItemChangeSet &set) { return set.changesSharing() || set.is<kind::TrimGray>(); }))
        return 3;
    const auto isNewer = [&](const ItemChangeSet &set) {
        return set.grayAction() || std::ranges::any_of(set.entries, holdsSecret);
    };
    return change.origin == Origin::Replacement || std::ranges::any_of(change.sets, isNewer) ? 2 : 1;
}

} // namespace

void writeJson(JsonWriter &json, const ItemPtr &item)
{
    if (!item) {
        json.null();
        return;
    }
    json.beginObject(JsonStyle::Inline).member("key", item->key).member("value", item->value.encoded());
    json.member("comment", item->comment).member("type", nameOf(item->type));
    if (item->isSecret())
        json.member("secret", true);
    writeUnlessEmpty(json, "path", item->path);
    json.endObject();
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
    json.member("action", nameOf(set.action()));
    json.member("baseRelease", set.baseRelease).member("baseItemCount", set.baseItemCount);
    if (set.releasesEmpty())
        json.member("releaseEmpty", true);
    if (const auto gray = set.grayAction())
        writeGray(json, *gray, set);
    if (set.form != DocumentForm())
        writeForm(json, set.form);
    json.key("entries").beginArray();
    for (const Entry &entry : set.entries)
        writeJson(json, entry);
    json.endArray().endObject();
}

void writeJson(JsonWriter &json, const Change &change)
{
    json.beginObject().member("letoplan", lowestVersionFor(change)).member("id", change.id);
    json.member("title", change.title).member("author", change.author).member("origin", nameOf(change.origin));
    writeUnlessEmpty(json, "store", change.storeId);
    writeUnlessEmpty(json, "description", change.description);
    if (!change.reviews.empty()) {
        json.key("reviews").beginArray();
        for (const Review &review : change.reviews)
            writeReview(json, review);
        json.endArray();
    }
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
    if (const std::optional<Stamp> &stamp = conflict.changedIn) {
        json.key("changedIn").beginObject(JsonStyle::Inline).member("release", stamp->release);
        json.member("author", stamp->author).member("time", toIsoString(stamp->time)).endObject();
    }
    json.endObject();
}

void writeJson(JsonWriter &json, const Finding &finding)
{
    json.beginObject().member("kind", nameOf(finding.kind)).member("address", finding.address.toString());
    json.member("message", describeFinding(finding)).member("needsConsent", finding.needsConsent);
    writeUnlessEmpty(json, "id", finding.id);
    if (finding.source)
        json.member("source", finding.source->toString());
    writeList(json.member("count", finding.count), "keys", finding.keys);
    writeList(json, "names", finding.names);
    if (!finding.remedy.empty()) {
        json.key("remedy").beginArray();
        for (const Entry &entry : finding.remedy)
            writeJson(json, entry);
        json.endArray();
    }
    json.endObject();
}

void writeJson(JsonWriter &json, const EntryCounts &counts)
{
    json.beginObject(JsonStyle::Inline).member("creates", counts.creates).member("updates", counts.updates);
    json.member("deletes", counts.deletes).endObject();
}

} // namespace leto
