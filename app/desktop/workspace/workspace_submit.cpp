#include "app/desktop/workspace/draft_keeper.h"
#include "app/desktop/workspace/workspace.h"
#include "core/model/compose.h"
#include "core/model/digest.h"

#include <QPromise>

namespace leto {
namespace {

/// A reply, and the function that gives it its result.
auto pendingReceipt()
{
    const auto promise = std::make_shared<QPromise<Result<Receipt>>>();
    promise->start();
    return std::pair(promise->future(), [promise](const Result<Receipt> &receipt) {
        promise->addResult(receipt);
        promise->finish();
    });
}

} // namespace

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
    Change result = makeChange(m_catalog, {});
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
        const NamespaceInfo *created = set.namespaceId.empty() ? m_catalog.find(set.address) : nullptr;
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
        if (!drafts[i])
            continue;
        drafts[i]->m_attempt = attempt;
        drafts[i]->m_sentSecrets.clear();
        for (const Entry &entry : change.sets[i].entries) {
            if (entry.wanted && entry.wanted->isSecret())
                drafts[i]->m_sentSecrets.push_back(entry.wanted);
        }
        m_keeper->schedule(drafts[i]);
    }
    m_lastAttempt = attempt;
    m_lastChangeId = std::exchange(change.id, attempt.changeId);

    auto [reply, answer] = pendingReceipt();
    const auto finish = [drafts, answer = answer](const Result<Receipt> &receipt) {
        for (std::size_t i = 0; receipt && i < drafts.size(); ++i) {
            if (drafts[i])
                drafts[i]->forgetSubmitted(receipt->outcomes.at(i).released);
        }
        answer(receipt);
    };
    whenDone(
        m_keeper->saveNow(), this,
        [this, change = std::move(change), emergency = std::move(emergency), accept = std::move(accept),
         finish](const Result<> &saved) mutable {
            if (saved)
                whenDone(submit(std::move(change), std::move(emergency), std::move(accept)), this, finish);
            else
                finish(failAt(tr("Nothing was submitted, because the draft could not be saved first"), saved.error()));
        });
    return reply;
}

Reply<Receipt> Workspace::submit(Change change, std::string emergency, Consent accept)
{
    return settledAfter(m_backend->call(request::Submit{std::move(change), std::move(emergency), std::move(accept)}));
}

} // namespace leto
