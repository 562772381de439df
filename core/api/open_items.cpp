#include "core/api/open_handlers.h"
#include "core/api/open_json.h"
#include "core/model/compose.h"
#include "core/model/diff.h"
#include "core/model/validate.h"
#include "core/secrets/sealing.h"
#include "core/service/secrets.h"

namespace leto::openapi {
namespace {

constexpr std::int64_t DefaultPageSize = 50;

Result<std::string> keyInPath(const OpenCall &open)
{
    if (!open.parameters.has("encodedKey"))
        return open.parameters.text("key");
    LETO_TRY(encoded, open.parameters.text("encodedKey"));
    // Apollo's manual names the alphabet for URLs, and its Java client uses the standard one.
    const auto decoded =
        QByteArray::fromBase64Encoding(QByteArray::fromStdString(encoded).replace('-', '+').replace('_', '/'),
                                       QByteArray::AbortOnBase64DecodingErrors);
    if (!decoded)
        return fail(ErrorKind::Invalid, QObject::tr("%1 is not a key in Base64"), inQuotes(encoded));
    return decoded.decoded.toStdString();
}

Failure noSuchItem(const Draft &draft, std::string_view key)
{
    return fail(ErrorKind::NotFound, QObject::tr("%1 has no key %2"), draft.target().info.address.toString(),
                inQuotes(key));
}

Result<Item> itemInBody(const Fields &body)
{
    LETO_TRY(key, body.text("key"));
    LETO_CHECK(validateKey(key));
    if (!body.has("value"))
        return fail(ErrorKind::Invalid, QObject::tr("The item has no value"));
    LETO_TRY(value, body.text("value"));
    LETO_TRY(comment, body.text("comment"));
    LETO_TRY(type, body.number("type", 0));
    if (type >= std::ssize(EnumNames<ValueType>::values))
        return fail(ErrorKind::Invalid,
                    QObject::tr("The type must be 0 (string), 1 (number), 2 (boolean) or 3 (JSON)"));
    return Item{std::move(key), std::move(value), std::move(comment), static_cast<ValueType>(type)};
}

/// A key that is secret stays so, and the placeholder stands for the value that it has.
Result<> putItem(const OpenCall &open, Draft &draft, Item item)
{
    LETO_TRY(shown, draft.find(item.key));
    const ItemPtr released = draft.released().find(item.key);
    const ItemPtr old =
        shown.item && (shown.item->isSecret() || !released || !released->isSecret()) ? shown.item : released;
    ItemPtr wanted = overlay(old, {item.key, item.value.plainOrEmpty(), std::move(item.comment), item.type});
    if (old && old->isSecret() && !wanted->isSecret()) {
        LETO_CHECK(validateSecretValue(wanted->value.plainOrEmpty(), wanted->type));
        // With a fixed id the same value is sealed alike, so writing it again is no edit.
        const NamespaceInfo &info = draft.target().info;
        Change change = open.changeOf({editOf(info, {{old, wanted}})});
        change.id = info.id;
        LETO_TRY(sealed, service::withSecretsKept(open.call, change));
        wanted = std::move(sealed).value_or(change).sets.front().entries.front().wanted;
    }
    return draft.put(item.key, std::move(wanted));
}

} // namespace

Reply listItems(const OpenCall &open)
{
    LETO_TRY(draft, Draft::named(open, Role::View));
    LETO_TRY(page, open.parameters.number("page", 0));
    LETO_TRY(size, open.parameters.number("size", DefaultPageSize));
    if (size == 0)
        return fail(ErrorKind::Invalid, QObject::tr("The size of a page must be 1 or more"));
    LETO_TRY(items, draft.items());
    JsonWriter json(JsonStyle::Compact);
    json.beginObject().member("page", page).member("size", size).member("total", items.size());
    json.key("content").beginArray();
    std::int64_t position = 0;
    for (auto row = items.begin(); row != items.end() && position / size <= page; ++row, ++position) {
        if (position / size == page)
            writeItem(json, *row);
    }
    return json.endArray().endObject().take();
}

Reply getItem(const OpenCall &open)
{
    LETO_TRY(draft, Draft::named(open, Role::View));
    LETO_TRY(key, keyInPath(open));
    LETO_TRY(row, draft.find(key));
    if (!row.item)
        return noSuchItem(draft, key);
    return itemJson(row);
}

Reply createItem(const OpenCall &open)
{
    LETO_TRY(draft, Draft::named(open, Role::Modify));
    LETO_TRY(item, itemInBody(open.body));
    LETO_TRY(before, draft.find(item.key));
    LETO_TRY(isContested, draft.isContested(item.key));
    if (before.item && !isContested)
        return fail(ErrorKind::Invalid, QObject::tr("%1 has the key %2 already"),
                    draft.target().info.address.toString(), inQuotes(item.key));
    LETO_CHECK(putItem(open, draft, item));
    LETO_TRY(after, draft.find(item.key));
    return itemJson(after);
}

Reply updateItem(const OpenCall &open)
{
    LETO_TRY(draft, Draft::named(open, Role::Modify));
    LETO_TRY(key, keyInPath(open));
    LETO_TRY(item, itemInBody(open.body));
    LETO_TRY(mayCreate, open.parameters.flag("createIfNotExists", false));
    if (item.key != key)
        return fail(ErrorKind::Invalid, QObject::tr("The path names the key %1, and the body %2"), inQuotes(key),
                    inQuotes(item.key));
    LETO_TRY(before, draft.find(key));
    LETO_TRY(isContested, draft.isContested(key));
    if (!before.item && !mayCreate && !isContested)
        return noSuchItem(draft, key);
    LETO_CHECK(putItem(open, draft, std::move(item)));
    return {};
}

Reply deleteItem(const OpenCall &open)
{
    LETO_TRY(draft, Draft::named(open, Role::Modify));
    LETO_TRY(key, keyInPath(open));
    LETO_TRY(before, draft.find(key));
    LETO_TRY(isContested, draft.isContested(key));
    if (!before.item && !isContested)
        return noSuchItem(draft, key);
    LETO_CHECK(draft.target().isBranch ? draft.unset(key) : draft.put(key, nullptr));
    return {};
}

} // namespace leto::openapi
