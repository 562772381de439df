#include "core/platform/windows_access.h"
#include "core/store/sqlite/journal_access.h"

#include <windows.h>

#include <sqlite3.h>

#include <string>

namespace leto {
namespace {

/// Left alone, a journal would inherit its folder's access list, and others could read the latest releases in it.
HANDLE WINAPI createLikeDatabase(LPCWSTR path, DWORD access, DWORD sharing, LPSECURITY_ATTRIBUTES given,
                                 DWORD disposition, DWORD flags, HANDLE model)
{
    const std::wstring_view name(path);
    std::vector<char> list;
    if (name.ends_with(L"-wal") || name.ends_with(L"-shm") || name.ends_with(L"-journal"))
        list = platform::accessListOf(std::wstring(name.substr(0, name.rfind(L'-'))).c_str());
    SECURITY_ATTRIBUTES like{sizeof(like), list.data(), FALSE};
    return CreateFileW(path, access, sharing, list.empty() ? given : &like, disposition, flags, model);
}

} // namespace

void shareAccessWithJournals()
{
    [[maybe_unused]] static const int once = [] {
        sqlite3_vfs *files = sqlite3_vfs_find(nullptr);
        return files->xSetSystemCall(files, "CreateFileW", reinterpret_cast<sqlite3_syscall_ptr>(createLikeDatabase));
    }();
}

} // namespace leto
