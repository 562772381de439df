#include "app/desktop/workspace/draft_folder.h"

#include "core/formats/files.h"
#include "core/model/change/digest.h"
#include "core/platform/file_system.h"

#include <QDir>

namespace leto {
namespace {

/// The draft itself cannot carry the lock, because each save replaces it with another file.
QString lockPathOf(const QString &path)
{
    return path + QStringLiteral(".lock");
}

bool isLockedByAnother(const QString &path)
{
    QFile file(lockPathOf(path));
    return file.open(QIODevice::ReadOnly) && platform::tryLock(file, platform::LockKind::Shared);
}

FoundDraft describeDraftAt(const QString &path)
{
    auto file = loadDraft(path);
    if (!file)
        return {{.state = DraftInfo::State::Unreadable, .problem = file.error().message, .path = path}};
    return {{.state = DraftInfo::State::Waiting,
             .address = file->address,
             .namespaceId = file->namespaceId,
             .counts = DraftTable(file->address, file->rows, file->form).counts(),
             .path = path,
             .location = file->location,
             .saved = file->saved},
            file->storeId};
}

} // namespace

Result<DraftFile> loadDraft(const QString &path)
{
    LETO_TRY(bytes, readFile(path, 4 * limits::ChangeBytes));
    auto draft = decodeDraft(QByteArray::fromRawData(bytes.data(), std::ssize(bytes)));
    if (!draft)
        return failAt(path, draft.error());
    return draft;
}

bool FoundDraft::belongsTo(const QString &location, std::string_view id) const
{
    return storeId.empty() || id.empty() ? info.location == location : storeId == id;
}

QString DraftFolder::newPath(const DraftFile &draft) const
{
    const std::string target = digest(draft.storeId + '/' + draft.namespaceId).substr(0, 16);
    return m_path + u'/' + toQString(target + '-' + newId() + ".draft");
}

std::vector<FoundDraft> DraftFolder::scan()
{
    std::vector<FoundDraft> found;
    std::map<QString, Seen> seen;
    for (const QFileInfo &file : QDir(m_path).entryInfoList({QStringLiteral("*.draft")}, QDir::Files)) {
        const QString path = m_path + u'/' + file.fileName();
        if (m_locks.contains(path))
            continue;
        const auto known = m_seen.find(path);
        const bool isKnown =
            known != m_seen.end() && known->second.modified == file.lastModified() && known->second.size == file.size();
        Seen &now = seen[path] =
            isKnown ? known->second : Seen{file.lastModified(), file.size(), describeDraftAt(path)};
        if (!QFile::exists(path))
            continue;
        DraftInfo &info = found.emplace_back(now.draft).info;
        if (info.state == DraftInfo::State::Waiting && isLockedByAnother(path))
            info.state = DraftInfo::State::InOtherWindow;
    }
    m_seen = std::move(seen);
    std::ranges::stable_sort(found, std::greater(), [](const FoundDraft &draft) { return draft.info.saved; });
    return found;
}

Result<DraftFile> DraftFolder::claim(const QString &path)
{
    if (m_locks.contains(path))
        return fail(ErrorKind::Busy, QObject::tr("The draft is open already"));
    LETO_CHECK(lock(path));
    auto draft = loadDraft(path);
    if (!draft)
        release(path);
    return draft;
}

Result<> DraftFolder::save(const QString &path, const DraftFile &draft)
{
    if (draft.isEmpty()) {
        QFile file(path);
        platform::repeatWhileOpen([&file] { return !file.exists() || file.remove(); });
        if (file.exists())
            return fail(ErrorKind::Unavailable, QObject::tr("Cannot remove %1: %2"), path, file.errorString());
        release(path);
        return {};
    }
    // A failure here shows, with its cause, when the lock is opened.
    platform::makePrivateFolder(m_path);
    LETO_CHECK(lock(path));
    const QByteArray bytes = encodeDraft(draft);
    return writeFile(path, {bytes.constData(), static_cast<std::size_t>(bytes.size())}, FileAccess::OwnerOnly);
}

void DraftFolder::release(const QString &path)
{
    // While the draft exists its lock file must too, or two windows could each lock a file of that name.
    if (m_locks.erase(path) > 0 && !QFile::exists(path))
        QFile::remove(lockPathOf(path));
}

void DraftFolder::releaseAll()
{
    while (!m_locks.empty())
        release(QString(m_locks.begin()->first));
}

Result<> DraftFolder::lock(const QString &path)
{
    const auto [held, isNew] = m_locks.try_emplace(path, lockPathOf(path));
    if (!isNew)
        return {};
    QFile &file = held->second;
    Result<> locked;
    if (!file.open(QIODevice::ReadWrite, platform::OwnerOnly))
        locked = fail(ErrorKind::Unavailable, QObject::tr("Cannot write to %1: %2"), m_path, file.errorString());
    else if (platform::tryLock(file, platform::LockKind::Exclusive))
        locked = fail(ErrorKind::Busy, QObject::tr("The draft is open in another window"));
    if (!locked)
        m_locks.erase(held);
    return locked;
}

} // namespace leto
