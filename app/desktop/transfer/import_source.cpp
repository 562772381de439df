#include "app/desktop/transfer/import_source.h"

#include "core/formats/namespace_file.h"
#include "core/model/change/compose.h"

#include <QDir>

namespace leto {
namespace {

std::string nameOr(const QString &text, std::string_view fallback)
{
    const std::string name = toUtf8(text);
    return validateName(name) ? name : std::string(fallback);
}

Result<Folder> readImportFolder(const ImportRequest &request, const Catalog &catalog)
{
    LETO_TRY(scope, Scope::parse(toUtf8(request.target.trimmed())));
    return readFolder(request.path, scope, catalog, request.options);
}

} // namespace

Address suggestAddress(const Catalog &catalog, const std::optional<Address> &near, const QString &path)
{
    const QFileInfo file(path);
    const auto beside = [&](const std::string &name) {
        Address address = near.value_or(Address{nameOr(file.dir().dirName(), "app"), "dev"});
        address.name = name;
        return address;
    };
    const Address whole = beside(nameOr(file.fileName(), DefaultNamespace));
    const Address stem = beside(nameOr(file.baseName(), DefaultNamespace));
    if (whole.documentKind() && (catalog.find(whole) || !formatOfFile(path)))
        return whole;
    if (!near || (!file.baseName().isEmpty() && catalog.find(stem)))
        return stem;
    return !near->documentKind() || near->documentKind() == whole.documentKind() ? *near : stem;
}

Scope suggestScope(const Catalog &catalog, const std::optional<Address> &near, const QString &folder)
{
    const std::string name = nameOr(QDir(folder).dirName(), "app");
    if (near && !catalog.within({{near->app, name}}).empty())
        return {{near->app, name}};
    return {{name}};
}

Result<Folder> readImport(const ImportRequest &request, const Catalog &catalog)
{
    if (request.kind == SourceKind::Folder)
        return readImportFolder(request, catalog);
    LETO_TRY(address, Address::parse(toUtf8(request.target.trimmed())));
    // Reading a pipe or a device might never end, and the preview reads more than once.
    if (const QFileInfo file(request.path); file.exists() && !file.isFile())
        return fail(ErrorKind::Invalid, QObject::tr("%1 is not an ordinary file"), request.path);
    LETO_TRY(source, loadNamespace(address.documentKind(), request.path, request.format, request.options));
    Folder folder;
    folder.files.push_back({address, QFileInfo(request.path).fileName(), std::move(source.items)});
    for (const Notice &notice : source.notices)
        folder.notices += notice.message;
    return folder;
}

Result<std::vector<ItemChangeSet>> diffImport(const Folder &folder, std::span<const ImportTarget> targets, Prune prune)
{
    std::vector<ItemChangeSet> sets;
    for (const FolderFile &file : folder.files) {
        const ImportTarget &target = targets[sets.size()];
        if (prune == Prune::Yes && file.items.empty() && !target.items.isEmpty())
            return fail(ErrorKind::Invalid, QObject::tr("%1 holds no keys, so it would delete every key of %2"),
                        file.path, target.info.address.toShortString());
        std::vector<Entry> entries = diffSource(target.items, file.items, prune);
        sets.push_back(target.info.id.empty() ? creationOf(target.info.address, std::move(entries))
                                              : editOf(target.info, std::move(entries)));
    }
    return sets;
}

} // namespace leto
