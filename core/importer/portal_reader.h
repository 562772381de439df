#pragma once

#include "core/importer/source.h"

namespace leto::portal {
class Portal;
struct Listed;
struct Listing;
} // namespace leto::portal

namespace leto::importer {

/// Reads a live portal, and writes nothing to it.
class PortalReader {
public:
    PortalReader(Lifecycle &lifecycle, const ApolloSource &source, Watch watch);
    ~PortalReader();
    Q_DISABLE_COPY_MOVE(PortalReader)

    Result<Extract> read(const Scope &scope);
    /// A remark for each namespace that Apollo has released since it was read.
    Result<std::vector<ImportRemark>> findLaterReleases(const std::vector<Incoming> &namespaces);

private:
    Result<> connect();
    Result<> add(Extract &extract, const portal::Listed &listed);
    Result<> findOwners(Extract &extract, std::vector<portal::Listed> listed, bool isWholePortal);
    Result<> readBranch(Extract &extract, Incoming &incoming);
    Result<> readAccessKeys(Extract &extract);
    void noteHiddenEnvironments(Extract &extract, const portal::Listing &listing, const Scope &scope);

    Lifecycle &m_lifecycle;
    const ApolloSource &m_source;
    Watch m_watch;
    std::unique_ptr<portal::Portal> m_portal;
};

} // namespace leto::importer
