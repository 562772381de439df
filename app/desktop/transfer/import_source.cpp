#include "app/desktop/transfer/import_source.h"

#include "core/compare/given_lists.h"
#include "core/formats/files.h"
#include "core/formats/namespace_file.h"
#include "core/model/change/compose.h"
#include "core/text/encoding.h"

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
    LETO_TRY(layout, Layout::ofScope(scope));
    return readFolder(request.path, *layout, catalog, request.options);
}

Address addressBeside(const std::optional<Address> &near, const QFileInfo &file, const QString &name)
{
    Address address = near.value_or(Address{nameOr(file.dir().dirName(), "app"), "dev"});
    address.name = nameOr(name, DefaultNamespace);
    return address;
}

} // namespace

std::optional<DocumentKind> importedKindAt(const Catalog &catalog, const Address &address)
{
    return address.documentKind(formAt(catalog, address, true));
}

std::optional<Address> suggestDocument(const Catalog &catalog, const std::optional<Address> &near, const QString &path)
{
    const QFileInfo file(path);
    const QString stem = file.baseName().isEmpty() ? toQString(DefaultNamespace) : QString();
    const Address whole = addressBeside(near, file, stem + file.fileName());
    return importedKindAt(catalog, whole) ? std::optional(whole) : std::nullopt;
}

Address suggestTable(const Catalog &catalog, const std::optional<Address> &near, const QString &path)
{
    const QFileInfo file(path);
    const Address whole = addressBeside(near, file, file.fileName());
    const Address stem = addressBeside(near, file, file.baseName());
    // A name such as app.toml stays a table where it is one, here or in another environment.
    if (documentKindOfName(whole.name) && !importedKindAt(catalog, whole))
        return whole;
    if (!near || (!file.baseName().isEmpty() && catalog.find(stem)))
        return stem;
    return near->documentKind(formAt(catalog, *near, false)) ? stem : *near;
}

Address suggestAddress(const Catalog &catalog, const std::optional<Address> &near, const QString &path)
{
    const QFileInfo file(path);
    const std::optional<Address> document = suggestDocument(catalog, near, path);
    if (document && (catalog.find(*document) || !formatOfFile(path)))
        return *document;
    if (!document || (!file.baseName().isEmpty() && catalog.find(addressBeside(near, file, file.baseName()))))
        return suggestTable(catalog, near, path);
    const bool isLikeNear =
        near && catalog.find(*near) && importedKindAt(catalog, *near) == importedKindAt(catalog, *document);
    return isLikeNear ? *near : *document;
}

Scope suggestScope(const Catalog &catalog, const std::optional<Address> &near, const QString &folder)
{
    const std::string name = nameOr(QDir(folder).dirName(), "app");
    if (near && !catalog.within({{near->app, name}}).empty())
        return {{near->app, name}};
    return {{name}};
}

std::optional<std::string_view> repositoryLayoutOf(const QString &folder, const Catalog &catalog)
{
    const QDir root(folder);
    if (isEnvironmentName(toUtf8(root.dirName()), catalog))
        return std::nullopt;
    if (const std::optional<std::string_view> layout = recogniseLayout(folder, catalog).value_or(std::nullopt))
        return layout;
    const QStringList inner = root.entryList(QDir::Dirs | QDir::NoDotAndDotDot);
    const auto isEnvironment = [&](const QString &name) { return isEnvironmentName(toUtf8(name), catalog); };
    return inner.isEmpty() || std::ranges::any_of(inner, isEnvironment) ? std::nullopt
                                                                        : std::optional(std::string_view());
}

Result<Folder> readImport(const ImportRequest &request, const Catalog &catalog)
{
    if (request.kind == SourceKind::Folder)
        return readImportFolder(request, catalog);
    LETO_TRY(address, Address::parse(toUtf8(request.target.trimmed())));
    // Reading a pipe or a device might never end, and the preview reads more than once.
    if (const QFileInfo file(request.path); file.exists() && !file.isFile())
        return fail(ErrorKind::Invalid, QObject::tr("%1 is not a regular file"), request.path);
    const std::optional<DocumentKind> kind = request.asKeys ? std::nullopt : importedKindAt(catalog, address);
    LETO_TRY(source, loadNamespace(kind, request.path, request.format, request.options));
    Folder folder;
    folder.files.push_back({address, QFileInfo(request.path).fileName(), std::move(source.items)});
    for (const Notice &notice : source.notices)
        folder.notices += notice.message;
    return folder;
}

QStringList sectionsOf(const ImportRequest &request)
{
    if (!request.asKeys || (request.format != Format::Yaml && request.format != Format::Properties)
        || !QFileInfo(request.path).isFile())
        return {};
    const Result<std::string> text = decodeText(readFile(request.path).value_or(""), request.options.encoding);
    const Document document = Document::ofText(
        request.format == Format::Yaml ? DocumentKind::Yaml : DocumentKind::Properties, text.value_or(""));
    QStringList sections;
    for (const std::string &section : document.hasKeys() ? document.sections() : std::vector<std::string>())
        sections += toQString(section);
    sections.removeDuplicates();
    return sections.size() > 1 ? sections : QStringList();
}

Result<std::vector<ItemChangeSet>> diffImport(const Folder &folder, std::span<const ImportTarget> targets, Prune prune)
{
    std::vector<ItemChangeSet> sets;
    for (const FolderFile &file : folder.files) {
        const ImportTarget &target = targets[sets.size()];
        if (prune == Prune::Yes && file.items.empty() && !target.items.isEmpty())
            return fail(ErrorKind::Invalid, QObject::tr("%1 holds no keys, so it would delete every key of %2"),
                        file.path, target.info.address.toShortString());
        std::vector<Entry> entries = diffFile(target.items, file.items, target.takesText ? Prune::No : prune);
        if (target.takesText && !entries.empty()) {
            const Document document = Document::ofText(*target.info.documentKind(), file.items.front().value);
            if (const std::optional<SyntaxFault> &fault = document.fault())
                return fail(ErrorKind::Invalid, QObject::tr("%1: %2"), file.path, failAt(*fault).value().message);
        }
        sets.push_back(target.info.id.empty() ? creationOf(target.info.address, std::move(entries), target.takesText)
                                              : editOf(target.info, std::move(entries)));
    }
    return sets;
}

} // namespace leto
