#include "core/formats/desired_state.h"

#include "core/formats/files.h"
#include "core/formats/folder.h"
#include "core/formats/namespace_file.h"

#include <QDir>
#include <QFileInfo>

#include <set>

namespace leto {
namespace {

Result<std::string> chooseLayout(const Catalog &catalog, const Scope &scope, const QString &path)
{
    LETO_TRY(recognised, recogniseLayout(path, catalog));
    if (!scope.app() && !recognised)
        return fail(ErrorKind::Invalid,
                    QObject::tr("The layout of %1 is not clear. Name it: spring (APP-PROFILE.yml), helm "
                                "(APP/values-ENV.yaml), tree (APP/ENV/FILE), or a pattern such as {env}/{app}.yml"),
                    displayPath(path));
    // Its apps would be taken for environments.
    if (scope.app() && scope.parts.size() == 1 && recognised == "tree")
        return fail(
            ErrorKind::Invalid,
            QObject::tr("%1 looks like a folder of several apps, as APP/ENV/FILE. Import it with the layout "
                        "tree or, if it is all %2, with a layout that says so, such as {env}/{cluster}/{namespace}"),
            displayPath(path), *scope.app());
    return std::string(scope.app() ? "" : recognised.value_or(""));
}

} // namespace

Result<DesiredState> readDesiredFolder(const Catalog &catalog, const Scope &scope, const QString &path,
                                       std::string_view layout, const ReadOptions &options)
{
    LETO_TRY(name, layout.empty() ? chooseLayout(catalog, scope, path) : std::string(layout));
    LETO_TRY(chosen, name.empty() ? Layout::ofScope(scope) : Layout::parse(name, scope.app()));
    LETO_TRY(folder, readFolder(path, *chosen, catalog, options));
    std::erase_if(folder.files, [&](const FolderFile &file) { return !scope.contains(file.address); });
    if (folder.files.empty())
        return fail(ErrorKind::Invalid, QObject::tr("%1 holds no file for a namespace of %2"), displayPath(path),
                    scope.toString());
    DesiredState state{.notices = std::move(folder.notices), .isFolder = true, .layout = std::move(name)};
    std::set<std::string> addresses;
    for (FolderFile &file : folder.files) {
        addresses.insert(folded(file.address.toString()));
        state.namespaces.push_back({file.address, QDir(path).filePath(file.path), std::move(file.items), file.form});
    }
    for (const NamespaceInfo &info : catalog.within(scope)) {
        if (!addresses.contains(folded(info.address.toString())))
            state.withoutFile.push_back(info.address);
    }
    return state;
}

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
    return finding.keys.size() == finding.count && std::ranges::all_of(finding.keys, isInFile)
        && std::ranges::all_of(finding.names, isInFile);
}

Result<DesiredState> readDesiredState(const Catalog &catalog, const std::string &address, const QString &path,
                                      std::optional<Format> format, const ReadOptions &options, std::string_view layout)
{
    if (path != u'-' && QFileInfo(path).isDir()) {
        LETO_TRY(scope, Scope::parse(address));
        return readDesiredFolder(catalog, scope, path, layout, options);
    }
    // With an app for a scope, a folder that is gone would otherwise be reported as a malformed address.
    if (path != u'-' && !QFileInfo::exists(path))
        return fail(ErrorKind::NotFound, QObject::tr("There is no file or folder %1"), displayPath(path));
    if (!layout.empty())
        return fail(ErrorKind::Invalid, QObject::tr("%1 is not a folder, so it has no layout"), displayPath(path));
    LETO_TRY(parsed, Address::parse(address));
    const DocumentForm form = formAt(catalog, parsed, true);
    LETO_TRY(source, loadNamespace(parsed.documentKind(form), path, format, options));
    DesiredState state;
    for (const Notice &notice : source.notices)
        state.notices.append(notice.message);
    state.namespaces.push_back({parsed, path, std::move(source.items), form});
    return state;
}

std::string importTitleOf(const QString &folder)
{
    return toUtf8(fill(QObject::tr("Import %1"), toUtf8(QDir(QDir(folder).absolutePath()).dirName())));
}

} // namespace leto
