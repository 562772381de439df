#include "core/client/git/file_map.h"

#include "core/client/foreign/text_namespace.h"

#include <QDir>

namespace leto::git {
namespace {

bool isConfiguration(std::string_view path)
{
    const std::string_view name = path.substr(path.rfind('/') + 1);
    // Hidden files and folders belong to tools, apart from dotenv's own.
    const std::string_view visible = name == ".env" ? path.substr(0, path.size() - name.size()) : path;
    return !visible.starts_with('.') && visible.find("/.") == std::string_view::npos
        && (documentKindOfName(name) || folded(name).ends_with(".properties"));
}

} // namespace

FileMap::FileMap(const QString &folder, const QStringList &paths, const std::vector<Environment> &environments)
    : m_prefix(folder.isEmpty() ? folder : folder + u'/'), m_settings{.environments = environments}
{
    for (auto path = std::ranges::lower_bound(paths, m_prefix); path != paths.end() && path->startsWith(m_prefix);
         ++path)
        m_files.append(path->mid(m_prefix.size()));
}

Result<> FileMap::use(std::string_view layout)
{
    LETO_TRY(parsed, Layout::parse(layout));
    m_layoutText = layout;
    m_layout = std::move(parsed);
    return {};
}

void FileMap::recognise()
{
    QStringList candidates = m_files;
    candidates.removeIf([](const QString &path) { return !isConfiguration(toUtf8(path)); });
    // With no file yet, the layout that has a place for every address.
    if (const auto name = candidates.isEmpty() ? "tree" : Layout::recognise({candidates, m_settings}))
        std::ignore = use(*name);
}

std::size_t FileMap::countPlaced() const
{
    return std::ranges::count_if(m_files, [this](const QString &path) {
        return namespaceOf(toUtf8(m_prefix + path)).value_or(std::nullopt).has_value();
    });
}

Result<FileMap> FileMap::of(const std::optional<std::string> &layout, const std::optional<std::string> &folder,
                            QStringList paths, const std::vector<Environment> &environments)
{
    paths.sort();
    const QStringList steps =
        QDir::fromNativeSeparators(toQString(folder.value_or(""))).split(u'/', Qt::SkipEmptyParts);
    FileMap best(steps == QStringList{"."} ? QString() : steps.join(u'/'), paths, environments);
    if (layout) {
        LETO_CHECK(best.use(*layout));
        return best;
    }
    best.recognise();
    if (folder)
        return best;
    // Such as charts/ or config/, beside a few files at the top.
    std::map<QString, std::size_t> sizes;
    for (const QString &path : std::as_const(paths)) {
        if (path.contains(u'/') && isConfiguration(toUtf8(path)))
            ++sizes[path.section(u'/', 0, 0)];
    }
    std::size_t most = sizes.empty() ? 0 : best.countPlaced();
    for (const auto &[name, size] : sizes) {
        // A repository of ENV/FILE is not just one of those folders.
        if (size <= most || isEnvironmentName(toUtf8(name), best.m_settings))
            continue;
        FileMap inner(name, paths, environments);
        inner.recognise();
        if (const std::size_t placed = inner.countPlaced(); placed > most) {
            best = std::move(inner);
            most = placed;
        }
    }
    return best;
}

Result<std::optional<NamespaceInfo>> FileMap::namespaceOf(std::string_view path) const
{
    const QString whole = toQString(path);
    const QString relative = whole.mid(m_prefix.size());
    if (!whole.startsWith(m_prefix) || !isConfiguration(toUtf8(relative)))
        return std::nullopt;
    LETO_TRY(file,
             m_layout && std::cmp_less_equal(relative.count(u'/'), m_layout->depth())
                 ? m_layout->addressOf(relative, {m_files, m_settings})
                 : std::optional<Address>());
    std::optional<NamespaceInfo> info = file ? foreign::namespaceOfFile(std::move(*file)) : std::nullopt;
    if (!info)
        return fail(ErrorKind::Invalid, QObject::tr("the layout has no place for it"));
    LETO_CHECK(foreign::validateAddress(info->address));
    return info;
}

Result<std::vector<std::string>> FileMap::pathsFor(std::span<const NamespaceInfo> created) const
{
    std::vector<std::string> paths;
    if (created.empty())
        return paths;
    FileMap after = *this;
    for (const NamespaceInfo &info : created) {
        const std::optional<QString> path = m_layout->pathOf(foreign::fileOfNamespace(info));
        if (!path)
            return fail(ErrorKind::Invalid, QObject::tr("The layout %1 has no file for %2"), inQuotes(m_layoutText),
                        info.address.toString());
        paths.push_back(toUtf8(m_prefix + *path));
        after.m_files.append(*path);
    }
    after.m_files.sort();
    const auto idIn = [](const FileMap &map, std::string_view path) {
        return map.namespaceOf(path).value_or(std::nullopt).value_or(NamespaceInfo()).id;
    };
    for (std::size_t i = 0; i < created.size(); ++i) {
        const QString folder = toQString(paths[i]).mid(m_prefix.size()) + u'/';
        const auto inner = std::ranges::lower_bound(std::as_const(after.m_files), folder);
        if (inner != after.m_files.cend() && inner->startsWith(folder))
            return fail(ErrorKind::Conflict, QObject::tr("The file %1 cannot be made: %2 is in its way"), paths[i],
                        toUtf8(m_prefix + *inner));
        if (idIn(after, paths[i]) != created[i].id)
            return fail(ErrorKind::Invalid,
                        QObject::tr("The file %1 would not be read back as %2. An environment with an unusual name "
                                    "must be listed in .leto.yaml"),
                        paths[i], created[i].address.toString());
    }
    for (const QString &file : m_files) {
        if (const std::string path = toUtf8(m_prefix + file); idIn(*this, path) != idIn(after, path))
            return fail(ErrorKind::Invalid, QObject::tr("With the new file, %1 would be read as another app's"), path);
    }
    return paths;
}

} // namespace leto::git
