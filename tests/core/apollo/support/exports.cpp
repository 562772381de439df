#include "tests/core/apollo/support/exports.h"

#include "core/formats/json/json_writer.h"

#include <QFile>

#include <zip.h>

namespace leto::test {

std::string exportedFile(std::span<const ItemPtr> items)
{
    JsonWriter json(JsonStyle::Compact);
    json.beginArray();
    int line = 0;
    for (const ItemPtr &item : items) {
        json.beginObject().member("id", 0).member("namespaceId", 0).member("key", item->key);
        json.member("type", static_cast<int>(item->type)).member("value", item->value.shown());
        json.member("comment", item->comment).member("lineNum", ++line);
        for (const std::string event : {"dataChangeCreated", "dataChangeLastModified"}) {
            json.member(event + "By", "apollo").member(event + "ByDisplayName", "apollo");
            json.member(event + "Time", "Mar 4, 2026, 9:15:00 AM");
        }
        json.endObject();
    }
    return json.endArray().take();
}

void putZip(const QString &path, const std::vector<std::pair<std::string, std::string>> &files)
{
    zip_t *archive = zip_open(QFile::encodeName(path).constData(), ZIP_CREATE | ZIP_TRUNCATE, nullptr);
    for (const auto &[name, content] : files)
        zip_file_add(archive, name.c_str(), zip_source_buffer(archive, content.data(), content.size(), 0), 0);
    if (zip_close(archive) != 0)
        qFatal("Cannot write %s", qUtf8Printable(path));
}

Result<ImportReport> importFrom(Backend &target, ApolloSource source, ImportOptions options)
{
    return ApolloImport(target, std::move(source), std::move(options)).result().result();
}

} // namespace leto::test
