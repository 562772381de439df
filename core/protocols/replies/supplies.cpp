#include "core/protocols/replies/supplies.h"

#include "core/document/edit.h"
#include "core/secrets/key_ring.h"

namespace leto {
namespace {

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

void appendPlaceOf(std::string &place, const Supplies &supplies)
{
    for (const Supply &supply : supplies) {
        if (supply.from)
            place.append(supply.from->info.id);
        place.push_back(supply.withGray ? '~' : '+');
    }
}

Result<Snapshot> clearItemsOf(const Supplies &supplies, const Snapshot &sealed)
{
    if (const std::optional<DocumentKind> kind = servedKind(supplies); kind && sealed.size() > 1) {
        LETO_TRY(text, clearText({*kind, sealed}, std::bind_front(openWithKeysOf, std::cref(supplies))));
        return Snapshot(std::array{makeItem({std::string(DocumentKey), std::move(text)})});
    }
    Snapshot clear = sealed;
    for (const Row &row : sealed) {
        if (!row.item->isSecret())
            continue;
        LETO_TRY(text, openWithKeysOf(supplies, *row.item));
        clear.put({withValue(*row.item, std::move(text)), nullptr});
    }
    return clear;
}

} // namespace leto
