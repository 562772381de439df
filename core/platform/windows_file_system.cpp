#include "core/platform/file_system.h"
#include "core/platform/windows_access.h"

#include <QDeadlineTimer>
#include <QDir>
#include <QRegularExpression>
#include <QScopeGuard>
#include <QStandardPaths>
#include <QThread>

#include <windows.h>

#include <io.h>

#include <array>

namespace leto::platform {
namespace {

HANDLE handleOf(const QFileDevice &file)
{
    return reinterpret_cast<HANDLE>(_get_osfhandle(file.handle())); // NOLINT(performance-no-int-to-ptr)
}

std::wstring nativePath(const QString &path)
{
    return QDir::toNativeSeparators(path).toStdWString();
}

std::error_code lastError()
{
    return {static_cast<int>(GetLastError()), std::system_category()};
}

/// A lock on Windows keeps others from the bytes that it covers, so it is on a byte that no file reaches.
OVERLAPPED lockedByte()
{
    OVERLAPPED place{};
    place.OffsetHigh = 0x4000'0000;
    return place;
}

std::error_code setAccessList(const QFileDevice &file, PSECURITY_DESCRIPTOR descriptor)
{
    // QSaveFile shares its file with nobody, so no one has opened it under the list that it inherited.
    HANDLE handle = ReOpenFile(handleOf(file), READ_CONTROL | WRITE_DAC, FILE_SHARE_READ | FILE_SHARE_WRITE, 0);
    if (handle == INVALID_HANDLE_VALUE)
        return lastError();
    const auto close = qScopeGuard([handle] { CloseHandle(handle); });
    return SetKernelObjectSecurity(handle, DACL_SECURITY_INFORMATION, descriptor) ? std::error_code() : lastError();
}

bool isAllInherited(PSECURITY_DESCRIPTOR descriptor)
{
    BOOL hasList = FALSE;
    BOOL isDefault = FALSE;
    ACL *list = nullptr;
    GetSecurityDescriptorDacl(descriptor, &hasList, &list, &isDefault);
    void *entry = nullptr;
    for (DWORD index = 0; hasList && list && GetAce(list, index, &entry); ++index) {
        if ((static_cast<ACE_HEADER *>(entry)->AceFlags & INHERITED_ACE) == 0)
            return false;
    }
    return true;
}

/// FAT drives and some network shares have none, so nothing there can be private.
bool hasAccessLists(const QFileDevice &file)
{
    DWORD flags = 0;
    return !GetVolumeInformationByHandleW(handleOf(file), nullptr, 0, nullptr, nullptr, &flags, nullptr, 0)
        || (flags & FILE_PERSISTENT_ACLS) != 0;
}

} // namespace

std::vector<char> accessListOf(const wchar_t *path)
{
    DWORD size = 0;
    GetFileSecurityW(path, DACL_SECURITY_INFORMATION, nullptr, 0, &size);
    std::vector<char> descriptor(size);
    if (!GetFileSecurityW(path, DACL_SECURITY_INFORMATION, descriptor.data(), size, &size))
        descriptor.clear();
    return descriptor;
}

QString pathOf(UserFolder folder)
{
    const QString local =
        qEnvironmentVariable("LOCALAPPDATA", QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation));
    return QDir::fromNativeSeparators(local) + (folder == UserFolder::Cache ? "/leto/cache" : "/leto");
}

std::error_code restrictToOwner(QSaveFile &file)
{
    if (!hasAccessLists(file))
        return {};
    alignas(TOKEN_USER) std::array<char, sizeof(TOKEN_USER) + SECURITY_MAX_SID_SIZE> user{};
    alignas(ACL) std::array<char, sizeof(ACL) + sizeof(ACCESS_ALLOWED_ACE) + SECURITY_MAX_SID_SIZE> bytes{};
    auto *list = reinterpret_cast<ACL *>(bytes.data());
    SECURITY_DESCRIPTOR descriptor{};
    DWORD size = 0;
    const bool isMade = GetTokenInformation(GetCurrentProcessToken(), TokenUser, user.data(), user.size(), &size)
        && InitializeAcl(list, bytes.size(), ACL_REVISION)
        && AddAccessAllowedAce(list, ACL_REVISION, FILE_ALL_ACCESS,
                               reinterpret_cast<TOKEN_USER *>(user.data())->User.Sid)
        && InitializeSecurityDescriptor(&descriptor, SECURITY_DESCRIPTOR_REVISION)
        && SetSecurityDescriptorDacl(&descriptor, TRUE, list, FALSE)
        && SetSecurityDescriptorControl(&descriptor, SE_DACL_PROTECTED, SE_DACL_PROTECTED);
    return isMade ? setAccessList(file, &descriptor) : lastError();
}

std::error_code keepAccess(QSaveFile &file)
{
    std::vector<char> descriptor = accessListOf(nativePath(file.fileName()).c_str());
    // A network share may let the user write files and not set their lists, so none is set that the folder gives
    // anyway.
    return descriptor.empty() || !hasAccessLists(file) || isAllInherited(descriptor.data())
        ? std::error_code()
        : setAccessList(file, descriptor.data());
}

void repeatWhileOpen(const std::function<bool()> &attempt)
{
    for (const QDeadlineTimer deadline(std::chrono::seconds(2)); !attempt() && !deadline.hasExpired();)
        QThread::msleep(20);
}

bool canNameFile(const QString &relativePath)
{
    static const QRegularExpression special(QStringLiteral(R"((^|/)(con|prn|aux|nul|com\d|lpt\d)([./]|$)|[. ](/|$))"),
                                            QRegularExpression::CaseInsensitiveOption);
    return !relativePath.contains(special);
}

std::error_code tryLock(const QFileDevice &file, LockKind kind)
{
    OVERLAPPED place = lockedByte();
    const DWORD flags = LOCKFILE_FAIL_IMMEDIATELY | (kind == LockKind::Exclusive ? LOCKFILE_EXCLUSIVE_LOCK : 0);
    if (LockFileEx(handleOf(file), flags, 0, 1, 0, &place))
        return {};
    return GetLastError() == ERROR_LOCK_VIOLATION ? std::make_error_code(std::errc::operation_would_block)
                                                  : lastError();
}

void unlock(const QFileDevice &file)
{
    OVERLAPPED place = lockedByte();
    if (file.isOpen())
        UnlockFileEx(handleOf(file), 0, 1, 0, &place);
}

std::error_code syncFile(const QFileDevice &file)
{
    return FlushFileBuffers(handleOf(file)) || GetLastError() == ERROR_INVALID_FUNCTION ? std::error_code()
                                                                                        : lastError();
}

void syncFolder(const QString &path)
{
    HANDLE folder =
        CreateFileW(nativePath(path).c_str(), GENERIC_WRITE, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
                    nullptr, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, nullptr);
    if (folder != INVALID_HANDLE_VALUE) {
        FlushFileBuffers(folder);
        CloseHandle(folder);
    }
}

std::optional<int> descriptorNamed(const QString & /*path*/)
{
    return std::nullopt;
}

QString describe(std::error_code error)
{
    // message() would be in the system's code page.
    return error.category() == std::system_category() ? qt_error_string(error.value())
                                                      : QString::fromLatin1(error.message().c_str());
}

} // namespace leto::platform
