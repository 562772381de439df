#include "core/protocols/apollo_config/replies.h"

#include "core/document/edit.h"
#include "core/formats/json/json_writer.h"
#include "core/secrets/key_ring.h"
#include "core/text/characters.h"

namespace leto {
namespace {

/// About a millisecond's work.
constexpr std::size_t LargestRenderedInline = std::size_t{64} * 1024;

std::string placeOf(ClientRoute route, const Supplies &supplies)
{
    std::string place;
    place.reserve(80);
    place.push_back(static_cast<char>(route));
    for (const Supply &supply : supplies) {
        if (supply.from)
            place.append(supply.from->info.id);
        place.push_back(supply.withGray ? '~' : '+');
    }
    return place;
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
        return !supply.withGray && !needsParsing && items.byteSize() <= LargestRenderedInline;
    });
}

Result<std::string> openWithKeysOf(const Supplies &supplies, const Item &secret)
{
    // The two may have been loaded on either side of a rotation.
    Result<std::string> value = fail(ErrorKind::Unavailable, {});
    for (const Supply &supply : supplies) {
        if (supply.from && !value)
            value = supply.from->keys ? (*supply.from->keys)->clearValue(secret) : Failure(supply.from->keys.error());
    }
    return value;
}

/// A document gives its text alone.
Result<Snapshot> clearItemsOf(const Supplies &supplies)
{
    LETO_TRY(sealed, servedItems(supplies));
    if (const std::optional<DocumentKind> kind = servedKind(supplies); kind && sealed.size() > 1) {
        LETO_TRY(text, clearText({*kind, sealed}, std::bind_front(openWithKeysOf, std::cref(supplies))));
        return Snapshot(std::array{makeItem({std::string(DocumentKey), std::move(text)})});
    }
    Snapshot clear = sealed;
    for (const Row &row : sealed) {
        if (!row.item->isSecret())
            continue;
        LETO_TRY(text, openWithKeysOf(supplies, *row.item));
        clear.put({makeItem({row.item->key, std::move(text)}), nullptr});
    }
    return clear;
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

Result<Replies::Body> renderBody(ClientRoute route, const Supplies &supplies, std::string_view releaseKey)
{
    LETO_TRY(items, clearItemsOf(supplies));
    std::string out;
    out.reserve(items.byteSize() + 6 * items.size() + 128);
    if (route == ClientRoute::Config) {
        appendJsonItems(out.append(R"("configurations":)"), items);
        appendJsonString(out.append(R"(,"releaseKey":)"), releaseKey);
        out += '}';
    } else if (route == ClientRoute::JsonFile) {
        appendJsonItems(out, items);
    } else if (route == ClientRoute::PropertiesFile || !servedKind(supplies)) {
        appendPropertyLines(out, items);
    } else if (const ItemPtr document = items.find(DocumentKey)) {
        out = document->value.exported();
    }
    return std::make_shared<const std::string>(std::move(out));
}

} // namespace

std::optional<DocumentKind> servedKind(const Supplies &supplies)
{
    return (supplies[0].from ? supplies[0] : supplies[1]).from->info.documentKind();
}

std::string releaseKeyOf(const Supplies &supplies)
{
    std::string key;
    for (const Supply &supply : supplies) {
        if (!supply.from)
            continue;
        if (!key.empty())
            key += '+';
        key += supply.from->tag;
        if (supply.withGray)
            key += "-gray";
    }
    return key;
}

Replies::Replies(Metrics &metrics, std::size_t capacity)
    : m_metrics(metrics), m_rendered(static_cast<qsizetype>(capacity))
{
    m_renderer.setMaxThreadCount(2);
}

Replies::Body Replies::find(ClientRoute route, const Supplies &supplies, std::string_view releaseKey)
{
    const std::string place = placeOf(route, supplies);
    const std::scoped_lock lock(m_mutex);
    const Rendered *rendered = m_rendered.object(place);
    return rendered && rendered->releaseKey == releaseKey ? rendered->body : nullptr;
}

void Replies::render(ClientRoute route, const Supplies &supplies, const std::string &releaseKey, Done done)
{
    const std::string place = placeOf(route, supplies);
    std::unique_lock lock(m_mutex);
    if (const Rendered *rendered = m_rendered.object(place); rendered && rendered->releaseKey == releaseKey) {
        const Body body = rendered->body;
        lock.unlock();
        return done(body);
    }
    std::vector<Done> &waiting = m_waiting[{place, releaseKey}];
    waiting.push_back(std::move(done));
    if (waiting.size() > 1)
        return;
    lock.unlock();
    ++m_metrics.repliesRendered;
    const auto work = [this, route, supplies, place, releaseKey] {
        finish(place, releaseKey, renderBody(route, supplies, releaseKey));
    };
    if (isQuickToRender(supplies))
        work();
    else
        m_renderer.start(work);
}

void Replies::finish(const std::string &place, const std::string &releaseKey, const Result<Body> &body)
{
    constexpr std::size_t Overhead = 400;
    std::unique_lock lock(m_mutex);
    // One that is larger than the whole cache must still be rendered only once.
    if (body)
        m_rendered.insert(place, new Rendered{releaseKey, *body},
                          std::min(static_cast<qsizetype>((*body)->size() + Overhead), m_rendered.maxCost() / 2));
    const auto waiting = m_waiting.extract({place, releaseKey});
    lock.unlock();
    for (const Done &done : waiting.mapped())
        done(body);
}

bool Replies::waitUntilIdle(QDeadlineTimer deadline)
{
    return m_renderer.waitForDone(static_cast<int>(deadline.remainingTime()));
}

} // namespace leto
