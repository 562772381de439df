#include "app/desktop/workspace/draft_keeper.h"

#include <QtConcurrentRun>

#include <set>

namespace leto {
namespace {

using namespace std::chrono_literals;

constexpr auto SavePause = 100ms;
constexpr auto RetryPause = 2s;
// A window that dies leaves no trace for a file watcher to see, so the folder is polled.
constexpr auto ScanPause = 2s;

} // namespace

DraftKeeper::DraftKeeper(const QString &folder, QString location) : m_folder(folder), m_location(std::move(location))
{
    m_thread.setMaxThreadCount(1);
    m_saveTimer.setSingleShot(true);
    connect(&m_saveTimer, &QTimer::timeout, this, [this] {
        if (m_saving == 0)
            saveNow();
    });
    connect(&m_scanTimer, &QTimer::timeout, this, &DraftKeeper::scan);
    m_scanTimer.start(ScanPause);
}

QFuture<std::vector<DraftKeeper::Claimed>> DraftKeeper::claimNewest(const Catalog &catalog)
{
    return QtConcurrent::run(&m_thread, [this, catalog] {
        std::vector<Claimed> claimed;
        std::set<std::string> targets;
        for (const FoundDraft &found : m_folder.scan()) {
            const DraftInfo &info = found.info;
            if (info.state != DraftInfo::State::Waiting || !found.belongsTo(m_location, catalog.storeId))
                continue;
            std::string target = info.namespaceId;
            if (target.empty()) {
                const NamespaceInfo *created = catalog.find(info.address);
                target = created ? created->id : folded(info.address.toString());
            }
            if (targets.contains(target))
                continue;
            if (auto file = m_folder.claim(info.path)) {
                targets.insert(target);
                claimed.push_back({info.path, std::move(*file)});
            }
        }
        return claimed;
    });
}

Reply<DraftFile> DraftKeeper::claim(const QString &path)
{
    return QtConcurrent::run(&m_thread, [this, path] { return m_folder.claim(path); });
}

void DraftKeeper::release(const QString &path)
{
    m_thread.start([this, path] { m_folder.release(path); });
    scan();
}

void DraftKeeper::assign(const Draft *draft, const QString &path)
{
    if (const QString old = std::exchange(m_paths[draft], path); !old.isEmpty())
        release(old);
}

void DraftKeeper::schedule(const DraftPtr &draft)
{
    if (m_closed || (draft->isEmpty() && !m_paths.contains(draft.get())))
        return;
    if (std::ranges::find(m_unsaved, draft) == m_unsaved.end())
        m_unsaved.push_back(draft);
    if (!m_saveTimer.isActive() || m_saveTimer.remainingTimeAsDuration() > 2 * SavePause)
        m_saveTimer.start(SavePause);
}

bool DraftKeeper::isSaved(const DraftPtr &draft) const
{
    return m_saving == 0 && std::ranges::find(m_unsaved, draft) == m_unsaved.end();
}

Reply<> DraftKeeper::saveNow()
{
    const std::vector<DraftPtr> drafts = std::exchange(m_unsaved, {});
    std::vector<Claimed> files;
    for (const DraftPtr &draft : drafts) {
        DraftFile file = draft->toFile();
        file.location = m_location;
        file.storeId = m_storeId;
        QString &path = m_paths[draft.get()];
        if (path.isEmpty())
            path = m_folder.newPath(file);
        files.push_back({path, std::move(file)});
    }
    const auto errors = std::make_shared<std::vector<QString>>();
    auto saved = QtConcurrent::run(&m_thread, [this, files = std::move(files), errors] {
        for (const auto &[path, file] : files) {
            const Result<> result = m_folder.save(path, file);
            errors->push_back(result ? QString() : result.error().message);
            if (result)
                m_failures.erase(path);
            else
                m_failures[path] = result.error();
        }
        // An earlier save that failed may not have been heard of by the caller yet.
        return m_failures.empty() ? Result<>() : Result<>(Failure(m_failures.begin()->second));
    });
    ++m_saving;
    m_inFlight.insert(m_inFlight.end(), drafts.begin(), drafts.end());
    whenDone(saved, this, [this, drafts, errors](const Result<> &) { finishSave(drafts, *errors); });
    return saved;
}

void DraftKeeper::finishSave(const std::vector<DraftPtr> &drafts, const std::vector<QString> &errors)
{
    if (--m_saving == 0)
        m_inFlight.clear();
    const bool changedSince = !m_unsaved.empty();
    for (std::size_t i = 0; i < drafts.size(); ++i) {
        if (!errors[i].isEmpty())
            schedule(drafts[i]);
        drafts[i]->setSaveError(errors[i]);
    }
    if (!m_unsaved.empty() && !m_closed)
        m_saveTimer.start(changedSince ? SavePause : std::chrono::milliseconds(RetryPause));
}

Result<> DraftKeeper::close(QDeadlineTimer deadline)
{
    // A save that is under way may yet fail.
    for (const DraftPtr &draft : m_inFlight)
        schedule(draft);
    const Reply<> saved = saveNow();
    m_thread.start([this] { m_folder.releaseAll(); });
    m_closed = true;
    m_saveTimer.stop();
    m_scanTimer.stop();
    if (!m_thread.waitForDone(static_cast<int>(deadline.remainingTime())))
        return fail(ErrorKind::Unavailable, tr("The drafts were not saved in time"));
    return saved.result();
}

std::vector<DraftInfo> DraftKeeper::others() const
{
    std::vector<DraftInfo> infos;
    for (const FoundDraft &found : m_others) {
        DraftInfo &info = infos.emplace_back(found.info);
        if (info.state != DraftInfo::State::Unreadable && !found.belongsTo(m_location, m_storeId))
            info.state = DraftInfo::State::OtherStore;
    }
    return infos;
}

void DraftKeeper::sealSecrets(const QString &path, DraftPolicy policy)
{
    m_thread.start([this, path, policy = std::move(policy)] {
        // It is locked only if it must be written, since a window that starts meanwhile would pass it over.
        const auto sealed = [&](Result<DraftFile> file) {
            return file ? withSecretsSealed(std::move(*file), policy) : std::nullopt;
        };
        const Result<DraftFile> claimed = sealed(loadDraft(path)) ? m_folder.claim(path) : Failure(Error());
        if (const std::optional<DraftFile> file = sealed(claimed))
            std::ignore = m_folder.save(path, *file);
        if (claimed)
            m_folder.release(path);
    });
}

void DraftKeeper::scan()
{
    whenDone(QtConcurrent::run(&m_thread, [this] { return m_folder.scan(); }), this,
             [this](std::vector<FoundDraft> found) {
                 if (found == m_others)
                     return;
                 m_others = std::move(found);
                 emit othersChanged();
             });
}

} // namespace leto
