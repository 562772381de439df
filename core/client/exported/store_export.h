#pragma once

#include "core/client/backend.h"
#include "core/lifecycle/lifecycle.h"

/// Part of a store as one file, to stand in for it where it cannot be reached. Unlike a folder of files, it keeps
/// types, marks and which keys are secret. Their values stay sealed.
namespace leto {

inline constexpr std::string_view ExportExtension = ".letoexport";

/// By its extension, in any letter case.
bool isExportFile(const QString &path);
/// The constructor asks for the marks and returns at once. save() blocks, and no longer uses the backend.
class PendingExport {
public:
    PendingExport(Backend &backend, const Catalog &catalog, std::vector<NamespaceState> namespaces);
    Result<> save(const QString &path) const;

private:
    Catalog m_settings;
    std::vector<NamespaceState> m_namespaces;
    /// By folded app.
    std::map<std::string, Reply<std::vector<Mark>>> m_marks;
};

/// It can be read, and nothing else.
std::unique_ptr<Backend> makeExportBackend(Lifecycle &lifecycle, const QString &path);

} // namespace leto
