#include "core/importer/archive.h"

#include "core/formats/files.h"

#include <QDirIterator>
#include <QScopeGuard>

#include <zip.h>

namespace leto::importer {
namespace {

Failure damaged(zip_error_t *error)
{
    return fail(ErrorKind::Invalid, QObject::tr("The archive cannot be read: %1"),
                std::string_view(zip_error_strerror(error)));
}

bool leavesFolder(const std::string &path)
{
    return path.starts_with('/') || (path.size() > 1 && path[1] == ':')
        || ('/' + path + '/').find("/../") != std::string::npos;
}

Result<> countExpanded(std::string_view path, std::uint64_t size, std::size_t &total)
{
    if (size > limits::FileBytes)
        return fail(ErrorKind::Invalid, QObject::tr("%1 expands past the limit of %2 MiB"), inQuotes(path),
                    limits::FileBytes / limits::MiB);
    total += size;
    if (total > ExpandedBytes)
        return fail(ErrorKind::Invalid, QObject::tr("The export expands past the limit of %1 MiB"),
                    ExpandedBytes / limits::MiB);
    return {};
}

Result<std::string> inflateEntry(zip_t *archive, zip_uint64_t index, std::size_t size)
{
    const std::unique_ptr<zip_file_t, int (*)(zip_file_t *)> file(zip_fopen_index(archive, index, 0), zip_fclose);
    if (!file)
        return damaged(zip_get_error(archive));
    // Asking for one byte more than was declared finds out a size that lies, and makes libzip verify the checksum.
    std::string bytes(size + 1, '\0');
    std::size_t filled = 0;
    for (zip_int64_t count = 1; count > 0 && filled < bytes.size(); filled += static_cast<std::size_t>(count)) {
        count = zip_fread(file.get(), bytes.data() + filled, bytes.size() - filled);
        if (count < 0)
            return damaged(zip_file_get_error(file.get()));
    }
    if (filled != size)
        return fail(ErrorKind::Invalid, QObject::tr("It does not expand to the size that the archive declares"));
    bytes.pop_back();
    return bytes;
}

Result<std::shared_ptr<zip_t>> openZip(std::string_view bytes)
{
    zip_error_t error;
    zip_error_init(&error);
    const auto cleanUp = qScopeGuard([&] { zip_error_fini(&error); });
    zip_source_t *source = zip_source_buffer_create(bytes.data(), bytes.size(), 0, &error);
    zip_t *archive = source ? zip_open_from_source(source, ZIP_RDONLY, &error) : nullptr;
    if (!archive) {
        zip_source_free(source);
        return damaged(&error);
    }
    return std::shared_ptr<zip_t>(archive, zip_discard);
}

} // namespace

bool isZip(std::string_view bytes)
{
    return bytes.starts_with("PK\x03\x04") || bytes.starts_with("PK\x05\x06");
}

Result<std::vector<PackedFile>> listZip(std::string_view bytes)
{
    LETO_TRY(archive, openZip(bytes));
    std::vector<PackedFile> files;
    std::size_t total = 0;
    const auto count = static_cast<zip_uint64_t>(zip_get_num_entries(archive.get(), 0));
    for (zip_uint64_t index = 0; index < count; ++index) {
        zip_stat_t entry;
        if (zip_stat_index(archive.get(), index, 0, &entry) != 0 || !entry.name)
            return damaged(zip_get_error(archive.get()));
        std::string path = entry.name;
        std::ranges::replace(path, '\\', '/');
        if (leavesFolder(path))
            return fail(ErrorKind::Invalid, QObject::tr("The path %1 leaves the archive's folder"),
                        inQuotes(entry.name));
        LETO_CHECK(countExpanded(path, entry.size, total));
        if (!path.ends_with('/'))
            files.push_back({std::move(path), entry.size, [kept = archive, index, size = entry.size] {
                                 return inflateEntry(kept.get(), index, size);
                             }});
    }
    return files;
}

Result<std::vector<PackedFile>> listFolder(const QString &path)
{
    std::vector<PackedFile> files;
    std::size_t total = 0;
    const QDir parent(QFileInfo(QDir(path).absolutePath()).absolutePath());
    for (QDirIterator each(path, QDir::Files | QDir::NoSymLinks, QDirIterator::Subdirectories); each.hasNext();) {
        const QFileInfo file = each.nextFileInfo();
        std::string name = toUtf8(parent.relativeFilePath(file.absoluteFilePath()));
        LETO_CHECK(countExpanded(name, static_cast<std::uint64_t>(file.size()), total));
        files.push_back({std::move(name), static_cast<std::size_t>(file.size()),
                         [whole = file.filePath()] { return readFile(whole); }});
    }
    return files;
}

} // namespace leto::importer
