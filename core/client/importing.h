#pragma once

#include "core/client/backend.h"
#include "core/formats/desired_state.h"

namespace leto {

/// The change that brings a folder's files into a store. The constructor starts the reads and returns at once; wait()
/// blocks, and no longer uses the backend.
class PendingImport {
public:
    PendingImport(Backend &backend, const Catalog &catalog, std::vector<DesiredNamespace> files);
    /// A table keeps the keys that its file lacks. It has no sets if there is nothing to do.
    Result<Change> wait() const;

private:
    struct File {
        DesiredNamespace desired;
        std::optional<Reply<NamespaceState>> target;
        Reply<std::vector<std::string>> secretKeys;
    };

    Result<ItemChangeSet> setOf(const File &file) const;

    Catalog m_settings;
    std::vector<File> m_files;
};

} // namespace leto
