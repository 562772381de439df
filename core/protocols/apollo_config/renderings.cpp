#include "core/protocols/apollo_config/renderings.h"

#include "core/formats/json/json_writer.h"
#include "core/service/delivery/sightings.h"
#include "core/text/characters.h"

namespace leto {
namespace {

constexpr std::string_view TextInUtf8 = "text/plain;charset=UTF-8";

std::string_view contentTypeOf(ClientRoute route, const Supplies &supplies)
{
    if (route == ClientRoute::Config || route == ClientRoute::JsonFile || route == ClientRoute::Served)
        return http::JsonInUtf8;
    const std::optional<DocumentKind> kind = route == ClientRoute::RawFile ? servedKind(supplies) : std::nullopt;
    if (kind == DocumentKind::Yaml)
        return "application/yaml;charset=UTF-8";
    if (kind == DocumentKind::Xml)
        return "application/xml;charset=UTF-8";
    return kind == DocumentKind::Json ? http::JsonInUtf8 : TextInUtf8;
}

/// The members of a /configs reply that differ between readers. A name needs no escaping once it has matched.
std::string echoOf(const ClientCall &call, const Supply &own)
{
    std::string lead;
    lead.reserve(128);
    lead.append(R"({"appId":")").append(call.reader.app).append(R"(","cluster":)");
    if (own.from)
        lead.append("\"").append(own.from->info.address.cluster).append(own.withGray ? "~gray\"" : "\"");
    else
        appendJsonString(lead, call.reader.cluster);
    lead.append(R"(,"namespaceName":")").append(call.name).append("\",");
    return lead;
}

bool isQuickToRender(const Supplies &supplies)
{
    if (supplies[0].from && supplies[1].from && supplies[0].from->info.form.layersByKey)
        return false;
    return std::ranges::all_of(supplies, [](const Supply &supply) {
        if (!supply.from)
            return true;
        const Snapshot &items = supply.from->items;
        const bool needsParsing = items.size() > 1 && supply.from->info.documentKind();
        return !supply.withGray && !needsParsing && items.byteSize() <= ReplyBody::LargestSmall;
    });
}

void appendJsonItems(std::string &out, const Snapshot &items)
{
    out += '{';
    for (const Row &row : items) {
        if (out.back() != '{')
            out += ',';
        appendJsonString(out, row.item->key);
        out += ':';
        appendJsonString(out, row.item->value.exported());
    }
    out += '}';
}

void appendPropertyLines(std::string &out, const Snapshot &items)
{
    for (const Row &row : items) {
        appendEscaped(out, row.item->key, R"(\ =:#!)");
        out += row.item->value.exported().starts_with(' ') ? "=\\" : "=";
        appendEscaped(out, row.item->value.exported(), R"(\=:#!)");
        out += '\n';
    }
}

std::string renderServed(const Supplies &supplies, const Snapshot &sealed, const Snapshot &clear)
{
    JsonWriter json(JsonStyle::Compact);
    json.beginObject().member("releaseKey", releaseKeyOf(supplies)).member("receipt", receiptOf(holdingsOf(supplies)));
    json.member("isDocument", servedKind(supplies).has_value());
    json.member("hasSecrets", std::ranges::any_of(sealed.items(), &Item::isSecret));
    json.key("items").beginArray();
    for (const Row &row : clear) {
        json.beginObject().member("key", row.item->key).member("value", row.item->value.exported());
        json.member("type", nameOf(row.item->type)).endObject();
    }
    return json.endArray().endObject().take();
}

Result<std::string> renderBody(ClientRoute route, const Supplies &supplies)
{
    LETO_TRY(sealed, servedItems(supplies));
    LETO_TRY(items, clearItemsOf(supplies, sealed));
    if (route == ClientRoute::Served)
        return renderServed(supplies, sealed, items);
    std::string out;
    out.reserve(items.byteSize() + 6 * items.size() + 128);
    if (route == ClientRoute::Config) {
        appendJsonItems(out.append(R"("configurations":)"), items);
        appendJsonString(out.append(R"(,"releaseKey":)"), releaseKeyOf(supplies));
        out += '}';
    } else if (route == ClientRoute::JsonFile) {
        appendJsonItems(out, items);
    } else if (route == ClientRoute::PropertiesFile || !servedKind(supplies)) {
        appendPropertyLines(out, items);
    } else if (const ItemPtr document = items.find(DocumentKey)) {
        out = document->value.exported();
    }
    return out;
}

} // namespace

ReplyKey replyKeyOf(ClientRoute route, const Supplies &supplies)
{
    ReplyKey key{{}, releaseKeyOf(supplies)};
    key.place.reserve(80);
    key.place.push_back(static_cast<char>(route));
    appendPlaceOf(key.place, supplies);
    return key;
}

Rendering renderingOf(ClientRoute route, const Supplies &supplies)
{
    return {isQuickToRender(supplies), [route, supplies] { return renderBody(route, supplies); }};
}

http::Response frameOf(const ClientCall &call, const Supplies &supplies)
{
    return {.contentType = contentTypeOf(call.route, supplies),
            .lead = call.route == ClientRoute::Config ? echoOf(call, supplies[0]) : std::string()};
}

} // namespace leto
