#include "core/protocols/apollo_open/open_handlers.h"
#include "core/protocols/apollo_open/open_json.h"
#include "core/service/open_api/branches.h"

namespace leto::openapi {
namespace {

constexpr std::int64_t DefaultPageSize = 50;

Result<calls::WithItems> withItemsIn(const Fields &parameters)
{
    LETO_TRY(fills, parameters.flag("fillItemDetail", true));
    return fills ? calls::WithItems::Yes : calls::WithItems::No;
}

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

Result<SourceItem> itemInBody(const Fields &body)
{
    LETO_TRY(key, body.text("key"));
    if (!body.has("value"))
        return fail(ErrorKind::Invalid, QObject::tr("The item has no value"));
    LETO_TRY(value, body.text("value"));
    LETO_TRY(comment, body.text("comment"));
    LETO_TRY(type, body.number("type", 0));
    if (type >= std::ssize(TableTypeNames))
        return fail(ErrorKind::Invalid,
                    QObject::tr("The type must be 0 (string), 1 (number), 2 (boolean) or 3 (JSON)"));
    return SourceItem{std::move(key), std::move(value), std::move(comment), static_cast<ValueType>(type)};
}

std::string itemJson(const Row &row)
{
    JsonWriter json(JsonStyle::Compact);
    writeItem(json, row);
    return json.take();
}

} // namespace

Reply listNamespaces(const OpenCall &open)
{
    LETO_TRY(scope, open.scope({"appId", "env", "clusterName"}));
    LETO_TRY(withItems, withItemsIn(open.parameters));
    LETO_TRY(views, calls::readNamespaces(open.script, scope, withItems));
    JsonWriter json(JsonStyle::Compact);
    json.beginArray();
    for (const calls::NamespaceView &view : views)
        json.raw(namespaceJson(view));
    return json.endArray().take();
}

Reply getNamespace(const OpenCall &open)
{
    LETO_TRY(path, open.path());
    LETO_TRY(withItems, withItemsIn(open.parameters));
    LETO_TRY(view, calls::readNamespace(open.script, path, withItems));
    return namespaceJson(view);
}

Reply getBranch(const OpenCall &open)
{
    LETO_TRY(path, open.path());
    LETO_TRY(withItems, withItemsIn(open.parameters));
    LETO_TRY(branch, calls::findBranch(open.script, path, withItems));
    return branch ? namespaceJson(*branch) : std::string();
}

/// Apollo locks a namespace for whoever edited its shared working copy. Here each token has its own.
Reply getLock(const OpenCall &open)
{
    LETO_TRY(path, open.path());
    LETO_TRY(target, open.script.find(path, Role::View));
    JsonWriter json(JsonStyle::Compact);
    json.beginObject().member("namespaceName", target.info.address.name).member("isLocked", false);
    return json.endObject().take();
}

Reply countInstances(const OpenCall &open)
{
    LETO_TRY(path, open.path());
    LETO_TRY(count, calls::countInstances(open.script, path));
    return std::to_string(count);
}

Reply listItems(const OpenCall &open)
{
    LETO_TRY(path, open.path());
    LETO_TRY(page, open.parameters.number("page", 0));
    LETO_TRY(size, open.parameters.number("size", DefaultPageSize));
    if (size == 0)
        return fail(ErrorKind::Invalid, QObject::tr("The size of a page must be 1 or more"));
    LETO_TRY(items, calls::readItems(open.script, path));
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
    LETO_TRY(path, open.path());
    LETO_TRY(key, keyInPath(open));
    LETO_TRY(row, calls::readItem(open.script, path, key));
    return itemJson(row);
}

Reply createItem(const OpenCall &open)
{
    LETO_TRY(path, open.path());
    LETO_TRY(item, itemInBody(open.body));
    LETO_TRY(row, calls::createItem(open.script, path, item));
    return itemJson(row);
}

Reply updateItem(const OpenCall &open)
{
    LETO_TRY(path, open.path());
    LETO_TRY(key, keyInPath(open));
    LETO_TRY(item, itemInBody(open.body));
    LETO_TRY(mayCreate, open.parameters.flag("createIfNotExists", false));
    if (item.key != key)
        return fail(ErrorKind::Invalid, QObject::tr("The path names the key %1, and the body %2"), inQuotes(key),
                    inQuotes(item.key));
    LETO_CHECK(calls::updateItem(open.script, path, item, mayCreate));
    return {};
}

Reply deleteItem(const OpenCall &open)
{
    LETO_TRY(path, open.path());
    LETO_TRY(key, keyInPath(open));
    LETO_CHECK(calls::deleteItem(open.script, path, key));
    return {};
}

} // namespace leto::openapi
