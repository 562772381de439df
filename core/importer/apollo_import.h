#pragma once

#include "core/client/connect.h"

#include <QThread>

/// Moving from Apollo into a store: from a portal or from its export files.
namespace leto {

struct ApolloSource {
    /// A portal's URL, with or without "apollo+", or the path of a zip or namespace file that a portal exported.
    QString location{};
    /// For a portal: an Open API token, or what request::SignIn gave. LETO_TOKEN is never used, being the target's.
    std::string token{};
    /// For a portal, in place of a token: a login.
    std::string user{};
    std::string password{};
    bool allowPlainHttp = false;
    QString caFile{};
    /// Where the file of a single namespace goes, since it does not name its app and environment.
    std::optional<Address> address{};
    /// Of an export's files. Apollo writes them in that of its machine. Empty for UTF-8.
    std::string encoding{};

    bool isPortal() const { return location.contains(u"://"); }
};

struct ImportOptions {
    /// What to take of the source. Empty for all of it.
    Scope scope{};
    /// Releases an export, which otherwise arrives as proposals. What a portal has released is always released.
    bool release = false;
    /// Takes Apollo's side also where Leto has been edited since the last import.
    bool overwrite = false;
    /// Writes nothing: the report is the plan.
    bool dryRun = false;
};

enum class ImportStage { Reading, Planning, Writing, Comparing };

struct ImportProgress {
    ImportStage stage = ImportStage::Reading;
    /// In namespaces. `total` is 0 while it is not known.
    std::size_t done = 0;
    std::size_t total = 0;
};

/// What an import did to one namespace or, in a dry run, would do.
struct ImportedNamespace {
    Address address;
    bool created = false;
    /// Set if it gets a release.
    std::optional<EntryCounts> released{};
    /// Set if a proposal waits for it.
    std::optional<EntryCounts> proposed{};
    /// 0 in a dry run.
    ProposalId proposal = 0;
    /// Its gray change is sent, replaced or ended.
    bool changesGray = false;

    bool isWritten() const { return created || released || proposed || changesGray; }
};

/// Something of the source that is not in Leto as it is in Apollo.
struct ImportRemark {
    /// An address, the start of one, or empty for the whole source.
    std::string place;
    /// A plain sentence.
    QString message;
    /// Items are missing or differ. Otherwise it is about what never comes over, such as history.
    bool isDifference = false;
};

struct ImportReport {
    /// Every namespace of the source within the scope, sorted.
    std::vector<ImportedNamespace> namespaces{};
    std::size_t itemCount = 0;
    /// Those that are new to Leto, or whose mode has changed.
    std::size_t accessKeys = 0;
    /// How many namespaces the final comparison found alike, counting what waits in the import's proposals.
    std::size_t alike = 0;
    /// The differences first.
    std::vector<ImportRemark> remarks{};
    /// Of the changes that were submitted or proposed, to all of which an import consents. A dry run has none.
    std::vector<Finding> findings{};
    /// It stopped early. What is listed has been written, and running it again does the rest.
    bool cancelled = false;

    bool hasDifferences() const { return std::ranges::any_of(remarks, &ImportRemark::isDifference); }
};

/// "Reading Apollo", and so on.
QString describe(ImportStage stage);
/// "created; released +3 ~0 -0; proposal 7: +1 ~0 -0", or "unchanged".
QString describe(const ImportedNamespace &imported);

/// One run, on a thread of its own, from the moment it is made. It can be repeated to pick up later changes.
class ApolloImport {
public:
    /// Called on the import's thread.
    using ProgressHandler = std::function<void(const ImportProgress &)>;

    /// `target` must outlive it.
    ApolloImport(Backend &target, ApolloSource source, ImportOptions options, ProgressHandler onProgress = {});
    /// Cancels, and waits for the write in flight.
    ~ApolloImport();
    Q_DISABLE_COPY_MOVE(ApolloImport)

    /// An error means that the source or the target could not be used. A namespace that fails is a remark.
    Reply<ImportReport> result() const { return m_result; }
    /// Thread-safe, and returns at once. Each namespace is written whole or not at all.
    void cancel() { m_cancelled = true; }

private:
    std::atomic<bool> m_cancelled = false;
    /// Of the connection to a portal.
    Lifecycle m_lifecycle;
    Reply<ImportReport> m_result;
    std::unique_ptr<QThread> m_thread;
};

} // namespace leto
