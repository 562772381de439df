#pragma once

#include "core/client/backend.h"
#include "core/service/core.h"

namespace leto {

/// A service core inside this process, called as the system's user.
class EmbeddedBackend : public Backend {
public:
    EmbeddedBackend(Lifecycle &lifecycle, const StoreOptions &options);

    QString location() const override { return m_path; }
    Capabilities capabilities() const override { return {}; }

    Reply<Catalog> catalog() override;
    Reply<NamespaceState> read(std::string namespaceId, std::optional<ReleaseNumber> release) override;
    Reply<std::vector<HistoryRecord>> history(HistoryQuery query) override;
    Reply<ItemChangeSet> changesOf(std::string namespaceId, ReleaseNumber release) override;
    Reply<Preview> preview(Change change) override;
    Reply<Receipt> submit(Change change) override;
    Reply<std::vector<Mark>> marks(std::string app) override;
    Reply<> changeMarks(std::vector<Mark> marks, Marking marking) override;
    Reply<> setEnvironments(std::vector<Environment> environments) override;
    Reply<std::vector<AuditRecord>> audit(AuditQuery query) override;

private:
    const QString m_path;
    Core m_core;
};

} // namespace leto
