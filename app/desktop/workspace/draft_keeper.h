#pragma once

#include "app/desktop/workspace/draft.h"
#include "app/desktop/workspace/draft_folder.h"
#include "core/client/backend.h"

#include <QThreadPool>
#include <QTimer>

namespace leto {

/// Saves a workspace's drafts shortly after they change, and watches for those of other windows. All work on the disk
/// is done in order on one thread of its own.
class DraftKeeper : public QObject {
    Q_OBJECT

public:
    struct Claimed {
        QString path;
        DraftFile file;
    };

    DraftKeeper(const QString &folder, QString location);

    void setStoreId(std::string storeId) { m_storeId = std::move(storeId); }

    /// Takes over, for each namespace, the newest draft that no window holds.
    QFuture<std::vector<Claimed>> claimNewest(const Catalog &catalog);
    Reply<DraftFile> claim(const QString &path);
    void release(const QString &path);
    /// The draft is saved to this claimed file from now on. The one that it had is left waiting.
    void assign(const Draft *draft, const QString &path);
    void forget(const Draft *draft) { m_paths.erase(draft); }

    void schedule(const DraftPtr &draft);
    bool isSaved(const DraftPtr &draft) const;
    Reply<> saveNow();
    /// Saves what is left, waits for that, and lets go of every file.
    Result<> close(QDeadlineTimer deadline);

    /// The drafts in the folder that this workspace does not hold.
    std::vector<DraftInfo> others() const;
    void scan();
    /// Seals what one of them holds in clear for the policy's secret keys, unless a window has it open.
    void sealSecrets(const QString &path, DraftPolicy policy);

signals:
    void othersChanged();

private:
    void finishSave(const std::vector<DraftPtr> &drafts, const std::vector<QString> &errors);

    /// These two belong to the thread.
    DraftFolder m_folder;
    std::map<QString, Error> m_failures;

    const QString m_location;
    std::string m_storeId;
    std::unordered_map<const Draft *, QString> m_paths;
    std::vector<DraftPtr> m_unsaved;
    std::vector<DraftPtr> m_inFlight;
    std::vector<FoundDraft> m_others;
    int m_saving = 0;
    bool m_closed = false;
    QTimer m_saveTimer;
    QTimer m_scanTimer;
    /// Last, so that its work ends before the folder does.
    QThreadPool m_thread;
};

} // namespace leto
