#include "app/cli/desired_state.h"

#include "core/formats/files.h"
#include "core/formats/folder.h"
#include "core/formats/namespace_file.h"

#include <QDir>
#include <QFileInfo>

namespace leto::cli {
namespace {

Result<DesiredState> loadDesiredFolder(const Catalog &catalog, const std::string &scopeText, const QString &path,
                                       const FileOptions &options)
{
    if (options.format)
        return fail(ErrorKind::Invalid, QObject::tr("--format does not go with a folder: each file's name decides"));
    LETO_TRY(scope, Scope::parse(scopeText));
    std::vector<Address> existing;
    for (const NamespaceInfo &info : catalog.within(scope))
        existing.push_back(info.address);
    LETO_TRY(folder, readFolder(path, scope, existing, options.readOptions()));
    if (folder.files.empty())
        return fail(ErrorKind::Invalid, QObject::tr("%1 holds no file for a namespace of %2"), displayPath(path),
                    scope.toString());
    DesiredState state{.withoutFile = std::move(existing), .notices = std::move(folder.notices), .isFolder = true};
    for (FolderFile &file : folder.files) {
        std::erase(state.withoutFile, file.address);
        state.namespaces.push_back({file.address, QDir(path).filePath(file.path), std::move(file.items)});
    }
    return state;
}

} // namespace

void FileOptions::define(Syntax &syntax, std::string_view formatOption)
{
    Parameter &parameter =
        syntax.option(formatOption, "FORMAT", format, QObject::tr("The file's format, if its name does not tell"));
    std::erase(parameter.choices, nameOf(Format::Shell));
    syntax.option("--encoding", "NAME", encoding, QObject::tr("The file's encoding, if it is not UTF-8"));
    syntax.option("--document", "N", yamlDocument, QObject::tr("Which document of a YAML file to read"));
}

ReadOptions FileOptions::readOptions() const
{
    return {encoding, static_cast<int>(std::min<std::int64_t>(yamlDocument, std::numeric_limits<int>::max()))};
}

void defineDesiredState(Syntax &syntax, std::string &address, QString &path)
{
    syntax.argument("ADDRESS", address, QObject::tr("The namespace; for a folder, APP or APP/ENV"));
    syntax.argument("FILE", path, QObject::tr("A file, a folder, or - for standard input"));
}

Result<DesiredState> loadDesiredState(const Catalog &catalog, const std::string &address, const QString &path,
                                      const FileOptions &options)
{
    if (path != u'-' && QFileInfo(path).isDir())
        return loadDesiredFolder(catalog, address, path, options);
    // With an app for a scope, a folder that is gone would otherwise be reported as a malformed address.
    if (path != u'-' && !QFileInfo::exists(path))
        return fail(ErrorKind::NotFound, QObject::tr("There is no file or folder %1"), displayPath(path));
    LETO_TRY(parsed, Address::parse(address));
    LETO_TRY(source, loadNamespace(parsed, path, options.format, options.readOptions()));
    DesiredState state;
    for (const Notice &notice : source.notices)
        state.notices.append(notice.message);
    state.namespaces.push_back({parsed, path, std::move(source.items)});
    return state;
}

Failure refuseEmptyFile(const DesiredNamespace &desired)
{
    return fail(ErrorKind::Invalid,
                QObject::tr("%1 holds nothing, so this would empty %2. If that is what you want, add --allow-empty."),
                displayPath(desired.path), desired.address.toShortString());
}

} // namespace leto::cli
