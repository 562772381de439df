#include "core/client/git/timeline.h"

#include "core/model/change/compose.h"
#include "core/service/submit/document_merge.h"

namespace leto::git {
namespace {

/// The last edit of the file among the first `count` commits; null if there is none.
const FileEdit *lastEditBefore(const CommitLog &log, std::string_view path, std::size_t count)
{
    const std::vector<std::uint32_t> &edits = log.files().at(path);
    const auto later =
        std::ranges::lower_bound(edits, count, {}, [&](std::uint32_t index) { return log.edit(index).commit; });
    return later == edits.begin() ? nullptr : &log.edit(*std::prev(later));
}

/// A time in whole seconds includes every commit of that second.
bool isUpTo(Time commit, Time limit)
{
    return commit <= limit || std::chrono::floor<std::chrono::seconds>(commit) == limit;
}

bool isBy(const ChangeRecord &record, std::string_view person)
{
    return person.empty() || foldCase(record.author) == foldCase(person)
        || foldCase(record.releasedBy) == foldCase(person);
}

} // namespace

ChangeRecord Timeline::recordOf(std::size_t commit) const
{
    const CommitLog &log = m_tree->log();
    std::vector<Outcome> outcomes;
    for (const FileEdit &edit : log.editsOf(commit)) {
        const File *file = m_tree->findByPath(edit.path);
        if (!file)
            continue;
        Outcome outcome{file->info.id, file->info.address, NamespaceAction::Edit, file->releaseAt(commit)};
        outcome.released = outcome.release > 0 && file->releases[outcome.release - 1] == &edit;
        const FileEdit *before = lastEditBefore(log, edit.path, commit);
        if (const bool existed = before && before->isText(); existed && !edit.isText())
            outcome.action = NamespaceAction::Delete;
        else if (!existed && edit.isText())
            outcome.action =
                outcome.released && outcome.release == 1 ? NamespaceAction::Create : NamespaceAction::Restore;
        if (outcome.hadEffect())
            outcomes.push_back(std::move(outcome));
    }
    ChangeRecord record =
        leto::recordOf(log.commits()[commit].toRelease(), m_tree->revisionOf(commit), std::move(outcomes));
    record.number = static_cast<std::int64_t>(commit) + 1;
    return record;
}

Result<std::vector<ItemChangeSet>> Timeline::readSets(ChangeRecord &record) const
{
    std::vector<ItemChangeSet> sets;
    for (Outcome &outcome : record.outcomes) {
        const File &file = *m_tree->find(outcome.namespaceId);
        LETO_TRY(set,
                 outcome.released ? m_repository.historyOf(m_tree, file).changesOf(outcome.release)
                                  : editOf(file.info, {}));
        set.baseRelease = outcome.released ? set.baseRelease : outcome.release;
        set.kind = kindOf(outcome.action);
        if (set.is<kind::Create>())
            set.namespaceId.clear();
        outcome.counts = service::countMerged(set.documentKind(), set.entries);
        sets.push_back(std::move(set));
    }
    return sets;
}

Result<ChangeList> Timeline::answer(const request::ListActivity &request) const
{
    // In files read. A commit is never split.
    constexpr std::size_t MostWork = 1000;
    const Scope scope = request.scope.value_or(Scope());
    const auto isInScope = [&](const auto &each) { return scope.contains(each.address); };
    const auto changesKey = [&](const ItemChangeSet &set) {
        return isInScope(set) && std::ranges::count(set.entries, *request.key, &Entry::key) > 0;
    };
    const std::vector<Commit> &commits = m_tree->log().commits();
    ChangeList page;
    std::size_t work = 0;
    for (auto number = std::min<std::int64_t>(std::ssize(commits), request.before.value_or(INT64_MAX) - 1); number > 0;
         --number) {
        const Time time = commits[number - 1].time;
        if (time < request.since.value_or(time) || !isUpTo(time, request.until.value_or(time)))
            continue;
        ChangeRecord record = recordOf(number - 1);
        if (!isBy(record, request.person) || std::ranges::none_of(record.outcomes, isInScope))
            continue;
        if (work >= MostWork || page.changes.size() == request.limit) {
            page.next = number + 1;
            break;
        }
        work += record.outcomes.size();
        LETO_TRY(sets, readSets(record));
        if (!request.key || std::ranges::any_of(sets, changesKey))
            page.changes.push_back(std::move(record));
    }
    return page;
}

Result<std::size_t> Timeline::findCommit(const std::string &id) const
{
    // Git's own short form.
    constexpr std::size_t Shortest = 7;
    if (const std::optional<std::size_t> own = id.empty() ? std::nullopt : m_tree->log().findChange(id))
        return *own;
    std::vector<std::size_t> found;
    const std::vector<Commit> &commits = m_tree->log().commits();
    for (std::size_t i = 0; i < commits.size() && id.size() >= Shortest; ++i) {
        if (commits[i].id.starts_with(id) || commits[i].changeId().starts_with(id))
            found.push_back(i);
    }
    if (found.size() > 1)
        return fail(ErrorKind::Invalid, QObject::tr("%1 changes have an id that starts with %2. Give more of it"),
                    found.size(), inQuotes(id));
    if (found.empty())
        return fail(ErrorKind::NotFound,
                    QObject::tr("There is no change %1 on %2. Give at least 7 characters of a commit or, if that was "
                                "merged in, of the merge"),
                    inQuotes(id), m_tree->log().tip().name());
    return found.front();
}

Result<RecordedChange> Timeline::answer(const request::GetActivity &request) const
{
    LETO_TRY(commit, findCommit(request.changeId));
    ChangeRecord record = recordOf(commit);
    LETO_TRY(sets, readSets(record));
    Change change{record.changeId, m_tree->storeId(), record.title, record.author, record.origin, std::move(sets)};
    return RecordedChange{std::move(record), std::move(change)};
}

ReversalSource Timeline::reversalSource() const
{
    return {m_tree->storeId(), m_repository.identity().name,
            [this](const std::string &id) -> Result<NamespaceInfo> { return m_tree->find(id)->info; },
            [this](const Address &address) {
                const File *file = m_tree->find(foreign::idOf(address));
                return file && !file->info.deleted;
            },
            [this](const NamespaceInfo &info, ReleaseNumber release) {
                return m_repository.historyOf(m_tree, *m_tree->find(info.id)).stateAt(release);
            }};
}

Result<Reversal> Timeline::answer(const request::ComposeRevert &request) const
{
    LETO_TRY(commit, findCommit(request.changeId));
    ChangeRecord record = recordOf(commit);
    const Scope scope = request.scope.value_or(Scope());
    const std::size_t total = record.outcomes.size();
    const std::size_t others = m_tree->log().editsOf(commit).size() - total;
    std::erase_if(record.outcomes, [&](const Outcome &outcome) { return !scope.contains(outcome.address); });
    LETO_TRY(reversal, composeRevert(reversalSource(), record, total + others, scope));
    if (others > 0)
        reversal.notes.push_back(
            toUtf8(plural(others, QObject::tr("The commit also changed %1 other file, which stays as it is."),
                          QObject::tr("The commit also changed %1 other files, which stay as they are."))));
    return std::move(reversal);
}

Result<std::vector<ReleaseAt>> Timeline::answer(const request::ListReleasesAt &request) const
{
    const std::vector<Commit> &commits = m_tree->log().commits();
    // Committers' clocks differ, so the times need not rise.
    const std::size_t count = commits.rend()
        - std::find_if(commits.rbegin(), commits.rend(),
                       [&](const Commit &commit) { return isUpTo(commit.time, request.time); });
    std::vector<ReleaseAt> releases;
    for (NamespaceInfo &info : m_tree->catalog(request.scope).namespaces) {
        const File &file = *m_tree->find(info.id);
        if (const FileEdit *then = lastEditBefore(m_tree->log(), file.path, count); then && then->isText())
            releases.push_back({std::move(info), file.releaseAt(count - 1)});
    }
    return releases;
}

Result<Reversal> Timeline::answer(const request::ComposeRollback &request) const
{
    LETO_TRY(past, answer(request::ListReleasesAt{request.scope, request.time}));
    std::vector<const NamespaceInfo *> present;
    for (const File &file : m_tree->files()) {
        if (request.scope.contains(file.info.address))
            present.push_back(&file.info);
    }
    return composeRollback(reversalSource(), request.scope, request.time, past, present);
}

} // namespace leto::git
