#include "core/formats/desired_state.h"

#include "core/formats/files.h"
#include "core/formats/folder.h"
#include "core/formats/namespace_file.h"

#include <QDir>
#include <QFileInfo>

namespace leto {
namespace {

Result<DesiredState> readDesiredFolder(const Catalog &catalog, const std::string &scopeText, const QString &path,
                                       const ReadOptions &options)
{
    LETO_TRY(scope, Scope::parse(scopeText));
    std::vector<Address> existing;
    for (const NamespaceInfo &info : catalog.within(scope))
        existing.push_back(info.address);
    LETO_TRY(folder, readFolder(path, scope, catalog, options));
    if (folder.files.empty())
        return fail(ErrorKind::Invalid, QObject::tr("%1 holds no file for a namespace of %2"), displayPath(path),
                    scope.toString());
    DesiredState state{.withoutFile = std::move(existing), .notices = std::move(folder.notices), .isFolder = true};
    for (FolderFile &file : folder.files) {
        std::erase(state.withoutFile, file.address);
        state.namespaces.push_back({file.address, QDir(path).filePath(file.path), std::move(file.items), file.form});
    }
    return state;
}

} // namespace

DesiredNamespace::Values DesiredNamespace::valuesByKey() const
{
    Values values;
    for (const SourceItem &item : items)
        values.emplace(item.key, item.value);
    return values;
}

std::vector<SourceItem> DesiredNamespace::takeItems()
{
    for (const SourceItem &item : items)
        takenKeys.append(item.key).push_back('\0');
    return std::exchange(items, {});
}

bool DesiredState::hasBothSpellings(const Finding &finding) const
{
    const auto file = std::ranges::find(namespaces, finding.address, &DesiredNamespace::address);
    if (finding.kind != FindingKind::CaseTwin || file == namespaces.end())
        return false;
    DesiredNamespace::Values values = file->valuesByKey();
    for (std::size_t at = 0; at < file->takenKeys.size(); at = file->takenKeys.find('\0', at) + 1)
        values.try_emplace(&file->takenKeys[at]);
    const auto isInFile = [&values](const std::string &key) { return values.contains(key); };
    return std::ranges::all_of(finding.keys, isInFile) && std::ranges::all_of(finding.names, isInFile);
}

Result<DesiredState> readDesiredState(const Catalog &catalog, const std::string &address, const QString &path,
                                      std::optional<Format> format, const ReadOptions &options)
{
    if (path != u'-' && QFileInfo(path).isDir())
        return readDesiredFolder(catalog, address, path, options);
    // With an app for a scope, a folder that is gone would otherwise be reported as a malformed address.
    if (path != u'-' && !QFileInfo::exists(path))
        return fail(ErrorKind::NotFound, QObject::tr("There is no file or folder %1"), displayPath(path));
    LETO_TRY(parsed, Address::parse(address));
    const DocumentForm form = formAt(catalog, parsed, true);
    LETO_TRY(source, loadNamespace(parsed.documentKind(form), path, format, options));
    DesiredState state;
    for (const Notice &notice : source.notices)
        state.notices.append(notice.message);
    state.namespaces.push_back({parsed, path, std::move(source.items), form});
    return state;
}

} // namespace leto
