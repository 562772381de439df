// edit_path add|remove FOLDER: for the installer, whose own strings are too short for many a user's PATH.

#include <windows.h>

#include <string>

namespace {

/// The other entries stay byte for byte, empty ones and variables too.
std::wstring withoutFolder(const std::wstring &path, const std::wstring &folder)
{
    std::wstring kept;
    for (std::size_t start = 0; start <= path.size();) {
        const std::size_t end = std::min(path.find(L';', start), path.size());
        const std::wstring entry = path.substr(start, end - start);
        if (CompareStringOrdinal(entry.c_str(), -1, folder.c_str(), -1, TRUE) != CSTR_EQUAL)
            kept += L';' + entry;
        start = end + 1;
    }
    return kept.erase(0, 1);
}

} // namespace

int wmain(int argc, wchar_t **argv) // NOLINT(readability-identifier-naming)
{
    if (argc != 3)
        return ERROR_BAD_ARGUMENTS;
    constexpr auto Key = L"Environment";
    constexpr auto Name = L"Path";
    constexpr std::size_t Longest = 32'767;
    std::wstring path(Longest, L'\0');
    auto size = static_cast<DWORD>(path.size() * sizeof(wchar_t));
    DWORD type = REG_EXPAND_SZ;
    const LSTATUS read =
        RegGetValueW(HKEY_CURRENT_USER, Key, Name, RRF_RT_ANY | RRF_NOEXPAND, &type, path.data(), &size);
    if (read != ERROR_SUCCESS && read != ERROR_FILE_NOT_FOUND)
        return read;
    path.resize(path.find(L'\0'));

    const std::wstring folder = argv[2];
    std::wstring wanted = withoutFolder(path, folder);
    if (std::wstring_view(argv[1]) == L"add")
        wanted = wanted != path ? path : path.empty() ? folder : path + L';' + folder;
    if (wanted == path)
        return 0;
    const LSTATUS written = wanted.empty()
        ? RegDeleteKeyValueW(HKEY_CURRENT_USER, Key, Name)
        : RegSetKeyValueW(HKEY_CURRENT_USER, Key, Name, type == REG_SZ ? REG_SZ : REG_EXPAND_SZ, wanted.c_str(),
                          static_cast<DWORD>((wanted.size() + 1) * sizeof(wchar_t)));
    // Explorer then gives the new PATH to the programs that it starts.
    SendMessageTimeoutW(HWND_BROADCAST, WM_SETTINGCHANGE, 0, reinterpret_cast<LPARAM>(Key), SMTO_ABORTIFHUNG, 2000,
                        nullptr);
    return written;
}
