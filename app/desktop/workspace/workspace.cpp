#include "app/desktop/workspace/workspace.h"

#include "app/desktop/workspace/draft_keeper.h"
#include "app/desktop/workspace/draft_loader.h"
#include "core/formats/namespace_file.h"
#include "core/formats/report/document_entries.h"
#include "core/formats/report/shown_change.h"
#include "core/model/change/compose.h"
#include "core/model/change/digest.h"
#include "core/platform/file_system.h"

#include <QThread>

#include <set>

namespace leto {

QString Workspace::defaultDraftFolder()
{
    return platform::pathOf(platform::UserFolder::Data) + QStringLiteral("/drafts");
}

Workspace::Workspace(Lifecycle &lifecycle, std::unique_ptr<Backend> backend, const QString &draftFolder)
    : StoreSession(std::move(backend)),
      m_keeper(std::make_unique<DraftKeeper>(draftFolder, this->backend().location())),
      m_returned(draftFolder, this->backend().location()),
      m_registration(lifecycle.add(tr("Drafts"), Phase::Flush, [this](QDeadlineTimer deadline) {
          Q_ASSERT(QThread::currentThread() == thread());
          for (const DraftPtr &draft : liveDrafts())
              emit draft->finishRequested();
          return m_keeper->close(deadline);
      }))
{
    load(m_returned.load(), this, [this](std::vector<Review> reviews) { m_returned.add(std::move(reviews)); });
    connect(this, &StoreSession::settled, this, &Workspace::dropSpentRemarks);
    connect(this, &StoreSession::catalogRead, this, &Workspace::followCatalog);
    connect(m_keeper.get(), &DraftKeeper::othersChanged, this, &Workspace::noteDraftsChanged);
    connect(m_keeper.get(), &DraftKeeper::othersChanged, this, &Workspace::sealClosedDrafts);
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

void Workspace::followCatalog()
{
    m_keeper->setStoreId(catalog().storeId);
    if (hasCatalog() && !std::exchange(m_restoring, true))
        return restoreDrafts();
    for (const DraftPtr &draft : liveDrafts())
        follow(draft);
    m_keeper->scan();
    sealClosedDrafts();
    noteDraftsChanged();
}

void Workspace::sealClosedDrafts()
{
    for (const DraftInfo &info : m_keeper->others()) {
        if (info.state != DraftInfo::State::Waiting)
            continue;
        askSecretKeys(
            *this, info.address, this, [this, path = info.path](std::optional<std::vector<std::string>> keys) {
                if (keys && !keys->empty())
                    m_keeper->sealSecrets(path, {.publicKey = catalog().publicKey, .secretKeys = std::move(*keys)});
            });
    }
}

void Workspace::restoreDrafts()
{
    load(m_keeper->claimNewest(catalog()), this, [this](const std::vector<DraftKeeper::Claimed> &claimed) {
        for (const auto &[path, file] : claimed)
            adopt(path, file);
        m_restored = true;
        followCatalog();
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
    load(m_keeper->claim(waiting.path), this, [this, draft, path = waiting.path](const Result<DraftFile> &file) {
        if (file && m_keeper->isSaved(draft))
            adopt(path, *file);
        else if (file)
            m_keeper->release(path);
        m_keeper->scan();
    });
}

DraftPtr Workspace::draft(const Address &address)
{
    return obtainDraft({}, address);
}

DraftPtr Workspace::draftById(const std::string &namespaceId)
{
    const NamespaceInfo *info = catalog().findById(namespaceId);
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
    const NamespaceInfo *info = namespaceId.empty() ? catalog().find(address) : catalog().findById(namespaceId);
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
    const DocumentForm form = info ? info->form : formAt(catalog(), address, false);
    draft->m_mustBeTable = !info && !address.documentKind(formAt(catalog(), address, true));
    draft->setInfo({.id = id, .address = draft->address(), .form = form});
    m_drafts[draft.get()] = {.draft = draft, .loader = new DraftLoader(*this, *draft)};
    connect(draft.get(), &Draft::touched, this, [this, pointer = draft.get()] { updateHold(pointer); });
    connect(draft.get(), &Draft::statusChanged, this, &Workspace::noteDraftsChanged);
    follow(draft);
    return draft;
}

void Workspace::follow(const DraftPtr &draft)
{
    if (!hasCatalog() && catalogError())
        draft->failToLoad(*catalogError());
    const NamespaceInfo *created = draft->isNew() ? catalog().find(draft->address()) : nullptr;
    if (created && !findDraft(created->id, {}))
        draft->setInfo({.id = created->id, .address = created->address, .form = created->form});
    DraftLoader *loader = m_drafts.at(draft.get()).loader;
    loader->followPolicy();
    if (m_restored)
        loader->followCatalog();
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
    if (m_restored || catalogError())
        std::ranges::move(m_keeper->others(), std::back_inserter(infos));
    return infos;
}

void Workspace::noteDraftsChanged()
{
    if (std::exchange(m_listPending, true))
        return;
    QTimer::singleShot(0, this, [this] {
        m_listPending = false;
        // Edits that are made after these were discarded must not replace the proposal.
        const Proposal *proposal = revising();
        if (proposal && std::ranges::none_of(openDrafts(), [proposal](const DraftPtr &draft) {
                return std::ranges::count(proposal->targets, draft->address(), &ProposalTarget::address) > 0;
            }))
            setRevising({});
        std::vector<DraftInfo> listed = drafts();
        if (listed == m_listed)
            return;
        m_listed = std::move(listed);
        emit draftsChanged();
    });
}

Result<Change> Workspace::change()
{
    for (const DraftPtr &draft : liveDrafts())
        draft->finishEditing();
    std::vector<DraftPtr> drafts = openDrafts();
    std::erase_if(drafts, [](const DraftPtr &draft) { return draft->released().info.deleted; });
    return change(drafts);
}

Result<Change> Workspace::change(const std::vector<DraftPtr> &drafts)
{
    Change result = makeChange(catalog(), {});
    for (const DraftPtr &draft : drafts) {
        draft->finishEditing();
        LETO_CHECK(draft->check());
        ItemChangeSet set = draft->changeSet();
        if (set.entries.empty())
            continue;
        result.origin = result.sets.empty() || result.origin == draft->origin() ? draft->origin() : Origin::Edit;
        result.sets.push_back(std::move(set));
    }
    return result;
}

std::vector<DraftPtr> Workspace::draftsOf(const Change &change) const
{
    std::vector<DraftPtr> drafts;
    for (const ItemChangeSet &set : change.sets) {
        const NamespaceInfo *created = set.namespaceId.empty() ? catalog().find(set.address) : nullptr;
        drafts.push_back(findDraft(created ? created->id : set.namespaceId, set.address));
    }
    return drafts;
}

Reply<Receipt> Workspace::submitDrafts(Change change, std::string emergency, Consent accept)
{
    const std::vector<DraftPtr> drafts = draftsOf(change);
    Attempt attempt{newId(), fingerprint(change)};
    // A submit that landed unheard has emptied its drafts, which then no longer know its id.
    if (change.id == m_lastChangeId && attempt.fingerprint == m_lastAttempt.fingerprint)
        attempt = m_lastAttempt;
    for (const DraftPtr &draft : drafts) {
        if (draft && draft->m_attempt.fingerprint == attempt.fingerprint)
            attempt = draft->m_attempt;
    }
    for (std::size_t i = 0; i < drafts.size(); ++i) {
        if (drafts[i])
            drafts[i]->noteAttempt(attempt, change.sets[i].entries);
    }
    m_lastAttempt = attempt;
    m_lastChangeId = std::exchange(change.id, attempt.changeId);

    const auto promise = std::make_shared<QPromise<Result<Receipt>>>();
    promise->start();
    const auto finish = [drafts, promise](const Result<Receipt> &receipt) {
        for (std::size_t i = 0; receipt && i < drafts.size(); ++i) {
            if (drafts[i])
                drafts[i]->forgetSubmitted(receipt->outcomes.at(i).released);
        }
        promise->addResult(receipt);
        promise->finish();
    };
    request::Submit request{std::move(change), std::move(emergency), std::move(accept)};
    whenDone(m_keeper->saveNow(), this, [this, request = std::move(request), finish](const Result<> &saved) mutable {
        if (saved)
            whenDone(settledAfter(backend().call(std::move(request))), this, finish);
        else
            finish(failAt(tr("Nothing was submitted, because the draft could not be saved first"), saved.error()));
    });
    return promise->future();
}

void Workspace::dropFromDrafts(const Change &change)
{
    const std::vector<DraftPtr> drafts = draftsOf(change);
    for (std::size_t i = 0; i < drafts.size(); ++i) {
        if (!drafts[i])
            continue;
        if (hasWholeText(change.sets[i]) && drafts[i]->changeSet().entries == change.sets[i].entries) {
            drafts[i]->discard();
            continue;
        }
        std::vector<std::string> keys;
        for (const Entry &entry : change.sets[i].entries) {
            if (sameItem(drafts[i]->table().find(entry.key()), entry.wanted))
                keys.push_back(entry.key());
        }
        drafts[i]->revert(std::move(keys));
    }
}

std::size_t Workspace::copyToDrafts(const Change &change)
{
    std::size_t leftOut = 0;
    for (const ItemChangeSet &set : change.sets)
        leftOut += obtainDraft(set.namespaceId, set.address)->takeBack(set, change.origin);
    return leftOut;
}

void Workspace::setRevising(std::optional<ProposalId> id, std::string description)
{
    m_revising = id;
    m_revisedDescription = std::move(description);
    emit catalogChanged();
}

const Proposal *Workspace::revising() const
{
    const auto found = std::ranges::find(catalog().proposals, m_revising.value_or(0), &Proposal::id);
    return found == catalog().proposals.end() ? nullptr : &*found;
}

Reply<> Workspace::saveDrafts()
{
    return m_keeper->saveNow();
}

void Workspace::takeReviews(std::vector<Review> reviews)
{
    m_returned.add(std::move(reviews));
    dropSpentRemarks();
    emit draftsChanged();
}

void Workspace::dropSpentRemarks()
{
    if (m_returned.all().empty() || !m_restored)
        return;
    const std::vector<DraftPtr> drafts = openDrafts();
    if (!std::ranges::all_of(drafts, &Draft::isLoaded))
        return;
    Change drafted;
    for (const DraftPtr &draft : drafts)
        drafted.sets.push_back(draft->changeSet());
    const ShownChange shown(std::move(drafted));
    std::set<std::pair<std::string, std::string_view>> entries;
    for (const ItemChangeSet &set : shown.change().sets) {
        const std::string address = folded(set.address.toString());
        entries.emplace(address, "");
        for (const Entry &entry : set.entries)
            entries.emplace(address, entry.key());
    }
    m_returned.keepOnly([&](const Remark &remark) {
        return entries.contains({folded(remark.address.toString()), remark.key});
    });
}

} // namespace leto
