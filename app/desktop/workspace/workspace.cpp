#include "app/desktop/workspace/workspace.h"

#include "app/desktop/workspace/draft_keeper.h"
#include "core/model/sharing_requests.h"

#include <QPointer>
#include <QStandardPaths>
#include <QThread>

namespace leto {

QString Workspace::defaultDraftFolder()
{
    return QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation) + QStringLiteral("/leto/drafts");
}

Workspace::Workspace(Lifecycle &lifecycle, std::unique_ptr<Backend> backend, const QString &draftFolder)
    : m_backend(std::move(backend)), m_keeper(std::make_unique<DraftKeeper>(draftFolder, m_backend->location())),
      m_registration(lifecycle.add(tr("Drafts"), Phase::Flush, [this](QDeadlineTimer deadline) {
          Q_ASSERT(QThread::currentThread() == thread());
          for (const DraftPtr &draft : liveDrafts())
              emit draft->finishRequested();
          return m_keeper->close(deadline);
      }))
{
    connect(m_backend.get(), &Backend::changed, this, &Workspace::noteBackendChanged);
    connect(m_backend.get(), &Backend::onlineChanged, this, &Workspace::catalogChanged);
    connect(m_keeper.get(), &DraftKeeper::othersChanged, this, &Workspace::noteDraftsChanged);
    refresh();
}

Workspace::~Workspace()
{
    m_registration = {};
    for (const DraftPtr &draft : liveDrafts())
        draft->disconnect(this);
    // Both hold drafts, whose deleter must find the workspace either whole or without a keeper.
    m_keeper.reset();
    m_drafts.clear();
}

void Workspace::refresh()
{
    m_keeper->scan();
    m_catalogStale = m_readingCatalog;
    if (std::exchange(m_readingCatalog, true))
        return;
    ++m_loads;
    whenDone(m_backend->catalog(), this, [this](Result<Catalog> catalog) {
        m_readingCatalog = false;
        if (m_catalogStale)
            refresh();
        takeCatalog(std::move(catalog));
        finishLoad();
    });
}

void Workspace::noteBackendChanged()
{
    // A store that is written without pause must not keep the workspace from ever settling.
    m_feedPending = !isSettled();
    if (!m_feedPending)
        refresh();
}

void Workspace::whenSettled(QObject *context, std::function<void()> then)
{
    if (isSettled())
        then();
    else
        connect(this, &Workspace::settled, context, std::move(then), Qt::SingleShotConnection);
}

bool Workspace::isSettled() const
{
    return m_loads == 0;
}

void Workspace::finishLoad()
{
    if (--m_loads > 0)
        return;
    emit settled();
    if (m_feedPending)
        noteBackendChanged();
}

void Workspace::takeCatalog(Result<Catalog> catalog)
{
    if (catalog) {
        m_catalog = std::move(*catalog);
        m_catalogError.reset();
        m_keeper->setStoreId(m_catalog.storeId);
        if (!std::exchange(m_hasCatalog, true))
            restoreDrafts();
    } else {
        m_catalogError = catalog.error();
    }
    for (const DraftPtr &draft : liveDrafts())
        follow(draft);
    noteDraftsChanged();
    emit catalogChanged();
}

void Workspace::restoreDrafts()
{
    ++m_loads;
    whenDone(m_keeper->claimNewest(m_catalog), this, [this](const std::vector<DraftKeeper::Claimed> &claimed) {
        for (const auto &[path, file] : claimed)
            adopt(path, file);
        m_restored = true;
        m_keeper->scan();
        for (const DraftPtr &draft : liveDrafts())
            follow(draft);
        finishLoad();
    });
}

void Workspace::adopt(const QString &path, const DraftFile &file)
{
    const DraftPtr draft = obtainDraft(file.namespaceId, file.address);
    m_keeper->assign(draft.get(), path);
    draft->restore(file);
}

void Workspace::resume(const DraftInfo &waiting)
{
    if (waiting.state != DraftInfo::State::Waiting || !m_restored)
        return;
    const DraftPtr draft = obtainDraft(waiting.namespaceId, waiting.address);
    draft->finishEditing();
    // The open draft gives way only once it is safely on disk.
    m_keeper->saveNow();
    ++m_loads;
    whenDone(m_keeper->claim(waiting.path), this, [this, draft, path = waiting.path](const Result<DraftFile> &file) {
        if (file && m_keeper->isSaved(draft))
            adopt(path, *file);
        else if (file)
            m_keeper->release(path);
        m_keeper->scan();
        finishLoad();
    });
}

DraftPtr Workspace::draft(const Address &address)
{
    return obtainDraft({}, address);
}

DraftPtr Workspace::draftById(const std::string &namespaceId)
{
    const NamespaceInfo *info = m_catalog.findById(namespaceId);
    return info ? obtainDraft(namespaceId, info->address) : findDraft(namespaceId, {});
}

std::vector<DraftPtr> Workspace::liveDrafts() const
{
    std::vector<DraftPtr> drafts;
    for (const auto &[pointer, held] : m_drafts) {
        if (DraftPtr draft = held.draft.lock())
            drafts.push_back(std::move(draft));
    }
    return drafts;
}

std::vector<DraftPtr> Workspace::openDrafts() const
{
    std::vector<DraftPtr> drafts = liveDrafts();
    std::erase_if(drafts, [](const DraftPtr &draft) { return draft->isEmpty(); });
    std::ranges::sort(drafts, {}, [](const DraftPtr &draft) { return folded(draft->address().toString()); });
    return drafts;
}

DraftPtr Workspace::findDraft(const std::string &namespaceId, const Address &address) const
{
    for (DraftPtr &draft : liveDrafts()) {
        if (draft->released().info.id == namespaceId && (!namespaceId.empty() || draft->address() == address))
            return std::move(draft);
    }
    return nullptr;
}

DraftPtr Workspace::obtainDraft(const std::string &namespaceId, const Address &address)
{
    const NamespaceInfo *info = namespaceId.empty() ? m_catalog.find(address) : m_catalog.findById(namespaceId);
    const std::string &id = info ? info->id : namespaceId;
    if (DraftPtr known = findDraft(id, address))
        return known;

    // The last holder may let go while one of the draft's signals is being delivered.
    const DraftPtr draft(new Draft(info ? info->address : address), [self = QPointer(this)](Draft *unused) {
        if (self && self->m_keeper) {
            self->m_drafts.erase(unused);
            self->m_keeper->forget(unused);
            unused->disconnect(self);
        }
        unused->deleteLater();
    });
    draft->setInfo({.id = id, .address = draft->address()});
    m_drafts[draft.get()].draft = draft;
    connect(draft.get(), &Draft::touched, this, [this, pointer = draft.get()] { updateHold(pointer); });
    connect(draft.get(), &Draft::statusChanged, this, &Workspace::noteDraftsChanged);
    follow(draft);
    return draft;
}

void Workspace::follow(const DraftPtr &draft)
{
    if (!m_hasCatalog && m_catalogError)
        draft->failToLoad(*m_catalogError);
    const NamespaceInfo &shown = draft->released().info;
    const NamespaceInfo *info = draft->isNew() ? m_catalog.find(shown.address) : m_catalog.findById(shown.id);
    if (draft->isNew() && info && !findDraft(info->id, {}))
        draft->setInfo({.id = info->id, .address = info->address});
    if (auto policy = draft->table().policy().updated(m_catalog, m_backend->capabilities(), shown.address))
        draft->setPolicy(std::move(*policy));
    followOwner(draft);
    Held &held = m_drafts.at(draft.get());
    if (!m_restored || held.loading)
        return;
    if (draft->isNew()) {
        if (!draft->isLoaded())
            draft->rebase(draft->released());
    } else if (!info) {
        draft->setInfo({.id = shown.id, .address = shown.address, .deleted = true});
        draft->failToLoad(
            fail(ErrorKind::NotFound, tr("The store no longer has %1"), shown.address.toString()).value());
    } else if (!draft->isLoaded() || info->revision > shown.revision || (isOnline() && info->release > shown.release)) {
        // The last case is a copy that was read offline, and was older than the catalog.
        held.loading = true;
        ++m_loads;
        whenDone(m_backend->read(info->id), this,
                 [this, weak = held.draft, asked = info->revision](Result<NamespaceState> state) {
                     if (const DraftPtr loaded = weak.lock()) {
                         m_drafts.at(loaded.get()).loading = false;
                         if (state) {
                             state->info.revision = std::max(state->info.revision, asked);
                             loaded->rebase(std::move(*state));
                             follow(loaded);
                         } else {
                             loaded->failToLoad(state.error());
                         }
                     }
                     finishLoad();
                 });
    }
}

void Workspace::followOwner(const DraftPtr &draft)
{
    const Address &address = draft->address();
    Held &held = m_drafts.at(draft.get());
    if (!m_catalog.isOverride(address)) {
        held.inheritedAt = 0;
        if (draft->inherited())
            draft->inherit(std::optional<NamespaceState>());
        return;
    }
    // Where the user may not view the owner, any write may have been a release of it.
    const Scope owner{{m_catalog.findPublic(address.name)->app, address.env, "*", address.name}};
    Revision revision = m_catalog.allows(Role::View, owner) ? 1 : m_catalog.revision;
    for (const NamespaceInfo &info : m_catalog.namespaces) {
        if (owner.contains(info.address))
            revision = std::max(revision, info.revision);
    }
    if (std::exchange(held.inheritedAt, revision) == revision)
        return;
    ++m_loads;
    whenDone(m_backend->call(request::ReadInherited{address}), this,
             [this, weak = held.draft, revision](Result<std::optional<NamespaceState>> state) {
                 if (const DraftPtr asking = weak.lock(); asking && m_drafts.at(asking.get()).inheritedAt == revision) {
                     m_drafts.at(asking.get()).inheritedAt = state ? revision : 0;
                     asking->inherit(std::move(state));
                 }
                 finishLoad();
             });
}

void Workspace::updateHold(Draft *draft)
{
    Held &held = m_drafts.at(draft);
    const DraftPtr shared = held.draft.lock();
    m_keeper->schedule(shared);
    held.kept = draft->isEmpty() ? nullptr : shared;
    noteDraftsChanged();
}

std::vector<DraftInfo> Workspace::drafts() const
{
    std::vector<DraftInfo> infos;
    for (const DraftPtr &draft : openDrafts()) {
        infos.push_back({.address = draft->address(),
                         .namespaceId = draft->released().info.id,
                         .counts = draft->counts(),
                         .conflicts = draft->table().conflictCount(),
                         .namespaceDeleted = draft->released().info.deleted,
                         .problem = draft->saveError()});
    }
    // Before that, they would be listed as waiting for a moment.
    if (m_restored || m_catalogError)
        std::ranges::move(m_keeper->others(), std::back_inserter(infos));
    return infos;
}

void Workspace::noteDraftsChanged()
{
    if (std::exchange(m_listPending, true))
        return;
    QTimer::singleShot(0, this, [this] {
        m_listPending = false;
        dropSpentRevision();
        std::vector<DraftInfo> listed = drafts();
        if (listed == m_listed)
            return;
        m_listed = std::move(listed);
        emit draftsChanged();
    });
}

Reply<> Workspace::saveDrafts()
{
    return m_keeper->saveNow();
}

} // namespace leto
