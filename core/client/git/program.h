#pragma once

#include "core/client/git/settings.h"

#include <QProcess>
#include <QThreadStorage>

namespace leto::git {

struct Output {
    bool succeeded = false;
    std::string text{};
    /// Standard error.
    QString messages{};

    /// Git's own words for a failure, on one line.
    QString complaint() const;
};

/// Runs git in Leto's copy of a repository, with no shell and no hooks. Calls block, and any thread can make them.
class Program {
public:
    /// The name under which the copy knows the repository.
    static constexpr const char *Remote = "leto";
    using Progress = std::function<void(std::size_t done, std::size_t total)>;

    explicit Program(Settings settings);

    const Settings &settings() const { return m_settings; }
    /// Makes the copy, unless it exists.
    Result<> prepare();
    /// Fails only if git cannot be run to its end. With `progress` it waits for the network, and gives up after a
    /// minute of silence.
    Result<Output> attempt(const QStringList &arguments, std::string_view input = {}, const Progress &progress = {});
    /// Standard output, or git's complaint.
    Result<std::string> run(const QStringList &arguments, std::string_view input = {});
    /// The bytes of each blob, cut one byte past limits::ValueBytes.
    Result<std::vector<std::string>> readBlobs(std::span<const std::string_view> ids);

    /// Those of the paths that the commit's attributes send through a filter, each with the filter's name.
    Result<std::vector<std::pair<std::string, std::string>>> findFilters(const std::string &commit,
                                                                         std::span<const std::string> paths) const;

    /// Ends what is running, and refuses what follows.
    void interrupt() { m_isInterrupted = true; }

private:
    Result<> start(QProcess &process, const QStringList &arguments) const;
    Result<std::string> readBlob(QProcess &reader) const;
    Failure failInCopy(const QString &complaint) const;

    const Settings m_settings;
    QProcessEnvironment m_environment;
    std::atomic<bool> m_isInterrupted = false;
    /// A `git cat-file --batch` for each thread, which ends with that thread.
    struct BlobReader : QProcess {
        ~BlobReader() override;
    };
    QThreadStorage<BlobReader *> m_blobReaders;
};

} // namespace leto::git
