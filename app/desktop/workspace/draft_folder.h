#pragma once

#include "app/desktop/workspace/draft_file.h"
#include "app/desktop/workspace/draft_info.h"

#include <QDateTime>
#include <QFile>

#include <map>

namespace leto {

Result<DraftFile> loadDraft(const QString &path);

/// A draft file that this folder object does not hold.
struct FoundDraft {
    /// Its state is Waiting, InOtherWindow or Unreadable.
    DraftInfo info;
    std::string storeId{};

    /// A draft made before its store existed belongs to the store that was then created there.
    bool belongsTo(const QString &location, std::string_view id) const;
    bool operator==(const FoundDraft &) const = default;
};

/// The draft files of all windows. A file is written only by whoever holds its lock, which the system releases when a
/// process dies. Calls block on the disk, and are for one thread at a time.
class DraftFolder {
public:
    explicit DraftFolder(QString path) : m_path(std::move(path)) {}

    /// A name that no other draft has, made from the store and the namespace. Touches no disk; any thread may call it.
    QString newPath(const DraftFile &draft) const;

    /// Newest first.
    std::vector<FoundDraft> scan();
    /// Takes over a file, unless another window holds it.
    Result<DraftFile> claim(const QString &path);
    /// Replaces the file atomically, or removes it if the draft is empty.
    Result<> save(const QString &path, const DraftFile &draft);
    /// Leaves the file for any window to take.
    void release(const QString &path);
    void releaseAll();

private:
    struct Seen {
        QDateTime modified;
        qint64 size = 0;
        FoundDraft draft;
    };

    Result<> lock(const QString &path);

    const QString m_path;
    std::map<QString, QFile> m_locks;
    std::map<QString, Seen> m_seen;
};

} // namespace leto
