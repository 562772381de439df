#include "core/client/git/tree.h"

#include "core/client/foreign/submission.h"
#include "core/model/change/digest.h"

namespace leto::git {

ReleaseNumber File::releaseAt(std::size_t commit) const
{
    return std::ranges::upper_bound(releases, commit, {}, &FileEdit::commit) - releases.begin();
}

Result<Tree::Ptr> Tree::of(CommitLog::Ptr log, std::string teamText, const request::ListFiles &choice,
                           Revision revisionBase)
{
    Result<TeamFile> team = TeamFile::parse(teamText);
    if (!team)
        team = failAt(toQString(TeamFile::Path), team.error());
    const TeamFile settings = team.value_or(TeamFile());
    QStringList paths;
    for (const auto &[path, edits] : log->files()) {
        if (log->edit(edits.back()).isText())
            paths.append(toQString(path));
    }
    LETO_TRY(map,
             FileMap::of(choice.layout ? choice.layout : settings.layout,
                         choice.folder ? choice.folder : settings.folder, std::move(paths), settings.environments));
    return std::make_shared<const Tree>(std::move(log), std::move(teamText), std::move(team), std::move(map),
                                        revisionBase);
}

Tree::Tree(CommitLog::Ptr log, std::string teamText, Result<TeamFile> team, FileMap map, Revision revisionBase)
    : m_log(std::move(log)), m_teamText(std::move(teamText)), m_team(std::move(team)), m_map(std::move(map)),
      m_revisionBase(revisionBase)
{
    // Where two files claim one address, the first in this order has it: a present one, or else the last one deleted.
    std::vector<std::tuple<bool, std::int64_t, std::string_view>> order;
    for (const auto &[path, edits] : m_log->files()) {
        const FileEdit &last = m_log->edit(edits.back());
        order.emplace_back(!last.isText(), last.isText() ? 0 : -std::int64_t{last.commit}, path);
    }
    std::ranges::sort(order);
    for (const auto &[isGone, age, path] : order)
        add(path, m_log->files().at(path));
}

void Tree::add(std::string_view path, const std::vector<std::uint32_t> &edits)
{
    const FileEdit &last = m_log->edit(edits.back());
    const auto leaveOut = [&](const QString &reason) {
        if (last.mode != FileMode::Absent)
            m_leftOut.push_back({std::string(path), {}, reason});
    };
    if (last.mode == FileMode::Submodule)
        return leaveOut(QObject::tr("it is a submodule"));
    const Result<std::optional<NamespaceInfo>> info = m_map.namespaceOf(path);
    if (!info)
        return leaveOut(info.error().message);
    if (!*info)
        return;
    if (last.mode == FileMode::Link)
        return leaveOut(QObject::tr("it is a symbolic link"));
    if (const File *other = find((*info)->id))
        return leaveOut(fill(QObject::tr("%1 has its address"), other->path));
    File file{path, **info};
    for (const std::uint32_t index : edits) {
        if (const FileEdit &edit = m_log->edit(index);
            edit.isText() && (file.releases.empty() || edit.blob != file.blob()))
            file.releases.push_back(&edit);
    }
    if (file.releases.empty())
        return;
    file.info.release = std::ssize(file.releases);
    file.info.revision = revisionOf(last.commit);
    file.info.deleted = !last.isText();
    m_byId.emplace(file.info.id, m_files.size());
    m_byPath.emplace(path, m_files.size());
    m_files.push_back(std::move(file));
}

std::string Tree::storeId() const
{
    return m_log->commits().empty() ? "" : "git-" + digest(std::string(m_log->commits().front().id) + m_log->tip().ref);
}

Result<> Tree::requireLayout() const
{
    if (!m_map.layout().empty())
        return {};
    LETO_CHECK(m_team);
    return fail(
        ErrorKind::Invalid,
        QObject::tr("The layout of the repository's files is not clear. Add ?layout=spring, helm or tree to its URL, "
                    "or a pattern such as ?layout={env}/{app}.yml"));
}

const File *Tree::find(const std::string &id) const
{
    const auto found = m_byId.find(id);
    return found == m_byId.end() ? nullptr : &m_files[found->second];
}

const File *Tree::findByPath(std::string_view path) const
{
    const auto found = m_byPath.find(path);
    return found == m_byPath.end() ? nullptr : &m_files[found->second];
}

Result<const File *> Tree::require(const std::string &id) const
{
    if (const File *file = find(id))
        return file;
    return fail(ErrorKind::NotFound, QObject::tr("The repository does not have this namespace"));
}

Catalog Tree::catalog(const Scope &scope) const
{
    Catalog catalog{.storeId = storeId(), .revision = revision()};
    if (m_team) {
        catalog.environments = m_team->environments;
        catalog.rules = m_team->rules;
    }
    if (m_log->tip().isTag())
        catalog.grants = {{Role::View}};
    for (const File &file : m_files) {
        if (scope.contains(file.info.address))
            catalog.namespaces.push_back(file.info);
    }
    catalog.arrange();
    return catalog;
}

FileListing Tree::listing() const
{
    FileListing listing{m_map.layout(), m_map.folder(), m_leftOut};
    for (const File &file : m_files) {
        if (!file.info.deleted)
            listing.files.push_back({std::string(file.path), file.info.address});
    }
    std::ranges::sort(listing.files, {}, &ListedFile::path);
    return listing;
}

Address Tree::respelt(Address address) const
{
    for (const File &file : m_files)
        foreign::takeSpelling(address, file.info.address);
    return address;
}

Result<> Tree::checkFree(const std::string &path) const
{
    const auto isWithin = [](std::string_view inner, std::string_view outer) {
        return sameName(inner.substr(0, outer.size()), outer)
            && (inner.size() == outer.size() || inner[outer.size()] == '/');
    };
    for (const auto &[other, edits] : m_log->files()) {
        if ((isWithin(path, other) || isWithin(other, path)) && m_log->edit(edits.back()).mode != FileMode::Absent)
            return fail(ErrorKind::Conflict, QObject::tr("The file %1 cannot be made: %2 is in its way"), path, other);
    }
    return {};
}

} // namespace leto::git
