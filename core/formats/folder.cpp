#include "core/formats/folder.h"

#include "core/formats/files.h"
#include "core/formats/namespace_file.h"
#include "core/platform/file_system.h"

#include <QDir>

#include <map>

namespace leto {
namespace {

constexpr std::string_view FlatInfix = ".flat";

struct FolderPlace {
    Address address;
    /// Unset if the file has the namespace's own name.
    std::optional<Format> format;
};

bool needsFlatInfix(Format format)
{
    return format == Format::Yaml || format == Format::Json || format == Format::Toml || format == Format::Ini;
}

std::string withoutExtension(const std::string &name)
{
    return name.substr(0, name.rfind('.'));
}

/// From a file's name to a namespace's. Nothing if it is not that of a format or a document.
std::optional<FolderPlace> placeOfName(Address address)
{
    const std::string stem = withoutExtension(address.name);
    const std::optional<Format> format = formatOfFile(toQString(address.name.substr(stem.size())));
    if (format && needsFlatInfix(*format) && folded(stem).ends_with(FlatInfix))
        address.name = withoutExtension(stem);
    else if (documentKindOfName(address.name) && format != Format::Env)
        return FolderPlace{std::move(address), {}};
    else if (!format || format == Format::Shell || needsFlatInfix(*format))
        return std::nullopt;
    else
        address.name = stem;
    return FolderPlace{std::move(address), format};
}

bool namesFormat(const QString &relative)
{
    return placeOfName({{}, {}, {}, toUtf8(QFileInfo(relative).fileName())}).has_value();
}

/// The namespace that a file stands for, if any.
Result<std::optional<FolderPlace>> placeOfFile(const QString &relative, const Layout &layout,
                                               const Layout::Surroundings &surroundings)
{
    LETO_TRY(address, namesFormat(relative) ? layout.addressOf(relative, surroundings) : std::optional<Address>());
    std::optional<FolderPlace> place = address ? placeOfName(std::move(*address)) : std::nullopt;
    for (const std::string &part : place ? Scope::of(place->address).parts : std::vector<std::string>())
        LETO_CHECK(validateName(part));
    return place;
}

std::optional<QString> pathOfNamespace(Address address, const Layout &layout, std::optional<Format> format)
{
    if (format)
        address.name.append(needsFlatInfix(*format) ? FlatInfix : "").append(".").append(extensionOf(*format));
    return layout.pathOf(address);
}

struct FolderListing {
    QStringList files;
    QStringList notices;
};

/// Goes no deeper than the layout, so a loop of links ends.
Result<> listFolder(const QDir &root, const QString &prefix, std::size_t levels, FolderListing &listing)
{
    const QDir folder(root.filePath(prefix));
    if (!folder.exists() || !folder.isReadable())
        return fail(ErrorKind::Invalid, QObject::tr("Cannot read the folder %1"), displayPath(folder.path()));
    const auto everything = QDir::AllEntries | QDir::Hidden | QDir::System | QDir::NoDotAndDotDot;
    for (const QFileInfo &entry : folder.entryInfoList(everything, QDir::Name)) {
        const QString relative = prefix + entry.fileName();
        if (relative == u".git")
            continue;
        if (entry.fileName().startsWith(u'.'))
            listing.notices.append(fill(QObject::tr("%1 was left out: it is hidden"), toUtf8(relative)));
        else if (entry.isDir() && levels > 0)
            LETO_CHECK(listFolder(root, relative + u'/', levels - 1, listing));
        else if (entry.isDir())
            listing.notices.append(
                fill(QObject::tr("%1 was left out: the layout has no folder there"), toUtf8(relative)));
        else if (entry.isFile() || !entry.exists())
            listing.files.append(relative);
        else
            listing.notices.append(fill(QObject::tr("%1 was left out: it is not a regular file"), toUtf8(relative)));
    }
    return {};
}

Result<FolderListing> listFolder(const QString &path, std::size_t depth)
{
    FolderListing listing;
    LETO_CHECK(listFolder(QDir(path), {}, depth, listing));
    listing.files.sort();
    return listing;
}

/// NAME.env is the table NAME, unless there is a document of the file's own name.
FolderPlace preferringDocument(FolderPlace place, const Catalog &catalog)
{
    Address whole = place.address;
    whole.name += ".env";
    const bool isDocument = place.format == Format::Env && formAt(catalog, whole, false).isChosen;
    return isDocument ? FolderPlace{std::move(whole), {}} : std::move(place);
}

Result<> checkMeansDocument(const Address &address, const Catalog &catalog)
{
    Address keyed = address;
    keyed.name = withoutExtension(address.name);
    if (formatOfFile(toQString(address.name)) && catalog.find(keyed) && !catalog.find(address))
        return fail(ErrorKind::Invalid,
                    QObject::tr("This would be a new document beside the namespace %1. To read it as that namespace's "
                                "keys, rename it to %2; to keep it as a document, create %3 first"),
                    keyed.name, keyed.name + std::string(FlatInfix) + address.name.substr(keyed.name.size()),
                    address.toShortString());
    return {};
}

} // namespace

Result<std::optional<std::string_view>> recogniseLayout(const QString &path, const Catalog &catalog)
{
    LETO_TRY(listing, listFolder(path, 3));
    return Layout::recognise({listing.files, catalog});
}

Result<Folder> readFolder(const QString &path, const Layout &layout, const Catalog &catalog, const ReadOptions &options)
{
    LETO_TRY(listing, listFolder(path, layout.depth()));
    Folder folder{.notices = listing.notices};
    std::map<std::string, QString> fileOfAddress;
    std::size_t bytesRead = 0;
    for (const QString &relative : std::as_const(listing.files)) {
        const auto place = placeOfFile(relative, layout, {listing.files, catalog});
        if (!place)
            return failAt(displayPath(relative), place.error());
        if (!*place) {
            folder.notices.append(fill(namesFormat(relative)
                                           ? QObject::tr("%1 was left out: the layout has no place for it")
                                           : QObject::tr("%1 was left out: unknown file type"),
                                       toUtf8(relative)));
            continue;
        }
        const auto [address, format] = preferringDocument(**place, catalog);
        if (const auto meant = format ? Result<>() : checkMeansDocument(address, catalog); !meant)
            return failAt(displayPath(relative), meant.error());
        if (const auto [other, isNew] = fileOfAddress.emplace(folded(address.toString()), relative); !isNew)
            return fail(ErrorKind::Invalid, QObject::tr("%1 and %2 are both files for %3"), toUtf8(other->second),
                        toUtf8(relative), address.toString());

        LETO_TRY(bytes, readFile(QDir(path).filePath(relative)));
        bytesRead += bytes.size();
        if (bytesRead > limits::ChangeBytes)
            return fail(ErrorKind::Invalid, QObject::tr("The files are larger than the limit of %1 MiB"),
                        limits::ChangeBytes / limits::MiB);
        const DocumentForm form = formAt(catalog, address, !format);
        LETO_TRY(source, readNamespace(address.documentKind(form), bytes, relative, format, options));
        for (const Notice &notice : source.notices)
            folder.notices.append(notice.message);
        if (const auto back = pathOfNamespace(address, layout, format);
            back && back->compare(relative, Qt::CaseInsensitive) != 0)
            folder.notices.append(fill(QObject::tr("%1 would be exported as %2"), toUtf8(relative), toUtf8(*back)));
        folder.files.push_back({address, relative, std::move(source.items), form});
    }
    return folder;
}

Result<QStringList> writeFolder(const QString &path, const Layout &layout, std::span<const NamespaceItems> namespaces,
                                Format format, NonAscii nonAscii)
{
    Catalog exported;
    for (const NamespaceItems &each : namespaces)
        exported.namespaces.push_back({.id = {}, .address = each.address});
    exported.arrange();
    QStringList notices;
    std::map<QString, std::string> files;
    for (const auto &[address, items, form] : namespaces) {
        const std::optional<DocumentKind> kind = address.documentKind(form);
        const std::optional<QString> found =
            pathOfNamespace(address, layout, kind ? std::nullopt : std::optional(format));
        if (!found) {
            notices.append(
                fill(QObject::tr("%1 was left out: the layout has no place for it"), address.toShortString()));
            continue;
        }
        const QString &relative = *found;
        const auto place = placeOfFile(relative, layout, {{}, exported});
        const bool readsBack = place && *place && ((*place)->address == address || kind == DocumentKind::Env);
        const bool isHiddenFile = relative.startsWith(u'.') || relative.contains(u"/.");
        if (isHiddenFile || (!readsBack && (format != Format::Shell || kind)))
            return fail(ErrorKind::Invalid,
                        QObject::tr("The file %1 would not be read back as %2. Export that namespace by itself"),
                        toUtf8(relative), address.toString());
        if (!platform::canNameFile(relative))
            return fail(ErrorKind::Invalid,
                        QObject::tr("This system cannot have a file named %1. Export %2 by itself, under another name"),
                        toUtf8(relative), address.toString());
        auto bytes = writeNamespace(kind, items, kind ? std::nullopt : std::optional(format), nonAscii);
        if (!bytes)
            return failAt(toQString(address.toString()), bytes.error());
        if (!files.emplace(relative, std::move(*bytes)).second)
            return fail(ErrorKind::Invalid, QObject::tr("Two namespaces would be written to %1. Choose another format"),
                        toUtf8(relative));
    }

    if (files.empty() && !namespaces.empty())
        return fail(
            ErrorKind::Invalid,
            QObject::tr("The layout has no place for any of these namespaces. The layout tree has one for all"));

    const QDir root(path);
    const auto makeFolder = [](const QString &folder) -> Result<> {
        if (!QDir().mkpath(folder))
            return fail(ErrorKind::Invalid, QObject::tr("Cannot create the folder %1"), displayPath(folder));
        return {};
    };
    LETO_CHECK(makeFolder(path));
    LETO_TRY(before, listFolder(path, layout.depth()));
    for (const auto &[relative, bytes] : files) {
        LETO_CHECK(makeFolder(QFileInfo(root.filePath(relative)).path()));
        LETO_CHECK(writeFile(root.filePath(relative), bytes));
    }

    for (const QString &relative : std::as_const(before.files)) {
        if (const auto place = placeOfFile(relative, layout, {before.files, exported});
            !files.contains(relative) && (!place || *place))
            notices.append(fill(QObject::tr("%1 is not part of this export, and applying the folder would include it"),
                                toUtf8(relative)));
    }
    return notices;
}

} // namespace leto
