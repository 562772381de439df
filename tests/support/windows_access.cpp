#include "core/platform/windows_access.h"
#include "tests/support/testing.h"

#include <QDir>

#include <windows.h>

namespace leto::test {

bool isOwnerOnly(const QString &path)
{
    std::vector<char> descriptor = platform::accessListOf(QDir::toNativeSeparators(path).toStdWString().c_str());
    BOOL hasList = FALSE;
    BOOL isDefault = FALSE;
    ACL *list = nullptr;
    if (descriptor.empty() || !GetSecurityDescriptorDacl(descriptor.data(), &hasList, &list, &isDefault) || !list)
        return false;
    alignas(TOKEN_USER) std::array<char, sizeof(TOKEN_USER) + SECURITY_MAX_SID_SIZE> user{};
    DWORD size = 0;
    GetTokenInformation(GetCurrentProcessToken(), TokenUser, user.data(), user.size(), &size);
    void *found = nullptr;
    for (DWORD index = 0; GetAce(list, index, &found); ++index) {
        auto *entry = static_cast<ACCESS_ALLOWED_ACE *>(found);
        const bool allows = entry->Header.AceType == ACCESS_ALLOWED_ACE_TYPE
            && (entry->Mask & (FILE_READ_DATA | FILE_WRITE_DATA | GENERIC_READ | GENERIC_WRITE | GENERIC_ALL)) != 0;
        if (allows && !EqualSid(&entry->SidStart, reinterpret_cast<TOKEN_USER *>(user.data())->User.Sid)
            && !IsWellKnownSid(&entry->SidStart, WinLocalSystemSid))
            return false;
    }
    return true;
}

} // namespace leto::test
