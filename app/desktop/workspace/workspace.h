#pragma once

#include "app/desktop/workspace/draft.h"
#include "app/desktop/workspace/draft_info.h"
#include "app/desktop/workspace/returned_reviews.h"
#include "app/desktop/workspace/store_session.h"
#include "core/lifecycle/lifecycle.h"

namespace leto {

class DraftKeeper;
class DraftLoader;

/// A session and its drafts. Several can live in one process, and share a folder of drafts with other processes.
class Workspace : public StoreSession {
    Q_OBJECT

public:
    /// In the system's place for application data.
    static QString defaultDraftFolder();

    /// Starts to load the catalog and the saved drafts. Drafts are flushed when the lifecycle closes.
    Workspace(Lifecycle &lifecycle, std::unique_ptr<Backend> backend,
              const QString &draftFolder = defaultDraftFolder());
    ~Workspace() override;

    /// The draft of the namespace at the address or, if there is none, a draft that will create it. It is loaded in the
    /// background, and unloaded once it is empty and nobody holds it.
    DraftPtr draft(const Address &address);
    /// Also for a deleted namespace. Null if the catalog does not know the id.
    DraftPtr draftById(const std::string &namespaceId);
    /// Those that hold edits, sorted by address.
    std::vector<DraftPtr> openDrafts() const;
    /// Also those that are loaded only because somebody holds them, in no order.
    std::vector<DraftPtr> liveDrafts() const;
    /// For the Drafts list: the open ones first, then every other draft in the folder.
    std::vector<DraftInfo> drafts() const;
    /// Opens a waiting draft. If its namespace has an open one, that waits in turn, so neither is lost.
    void resume(const DraftInfo &waiting);

    /// One change over these drafts, or over all whose namespace is not deleted. Text still being typed counts. It has
    /// no sets if nothing is changed, and fails, naming the place, if a draft does not pass Draft::check().
    Result<Change> change();
    Result<Change> change(const std::vector<DraftPtr> &drafts);

    /// Submits a change made by change(), or the ticked part of one. It chooses the id: that of an earlier attempt with
    /// the same content, else a new one, saved with the drafts before anything is sent. The drafts are kept on any
    /// error. By the time of the reply, the catalog is current and the drafts are rebased, with conflicts marked.
    Reply<Receipt> submitDrafts(Change change, std::string emergency = {}, Consent accept = {});

    /// Takes out of the drafts what now waits in a proposal. A key that has been edited further stays.
    void dropFromDrafts(const Change &change);
    /// The way back. A draft's own edit to a key wins; returns how many entries gave way to one.
    std::size_t copyToDrafts(const Change &change);
    /// The open proposal whose content the drafts are to replace, or null.
    const Proposal *revising() const;
    /// Its description, which the catalog lacks.
    const std::string &revisedDescription() const { return m_revisedDescription; }
    void setRevising(std::optional<ProposalId> id, std::string description = {});

    /// What reviewers have said about entries of the drafts. A remark goes when its entry does.
    const std::vector<Review> &returnedReviews() const { return m_returned.all(); }
    /// Keeps the remarks whose entries the drafts have.
    void takeReviews(std::vector<Review> reviews);

    /// Writes the drafts now, not after the usual short pause. Fails if one of them cannot be saved.
    Reply<> saveDrafts();

signals:
    /// drafts() changed.
    void draftsChanged();

private:
    struct Held {
        std::weak_ptr<Draft> draft;
        /// Set while the draft has something to lose.
        DraftPtr kept{};
        DraftLoader *loader = nullptr;
    };

    DraftPtr findDraft(const std::string &namespaceId, const Address &address) const;
    DraftPtr obtainDraft(const std::string &namespaceId, const Address &address);
    void followCatalog();
    void restoreDrafts();
    void adopt(const QString &path, const DraftFile &file);
    void sealClosedDrafts();
    std::vector<DraftPtr> draftsOf(const Change &change) const;
    void follow(const DraftPtr &draft);
    void updateHold(Draft *draft);
    void noteDraftsChanged();
    void dropSpentRemarks();

    bool m_listPending = false;
    /// The saved drafts are being taken over, or have been, so that drafts can be loaded.
    bool m_restoring = false;
    bool m_restored = false;
    /// The id that the last change of drafts came with, and how it was sent.
    std::string m_lastChangeId;
    Attempt m_lastAttempt;
    std::optional<ProposalId> m_revising;
    std::string m_revisedDescription;
    std::unordered_map<const Draft *, Held> m_drafts;
    std::vector<DraftInfo> m_listed;
    std::unique_ptr<DraftKeeper> m_keeper;
    ReturnedReviews m_returned;
    Lifecycle::Registration m_registration;
};

} // namespace leto
