#pragma once

#include "core/model/records/delivery.h"
#include "core/model/time_text.h"

namespace leto::cli {

/// The file of "letoctl sync", with the commands that check it and make it take effect.
///
/// Hidden files beside it let a later run finish the work of one that was killed.
class SyncedFile {
public:
    struct Commands {
        QString check;
        QString then;
        Duration timeout = std::chrono::seconds(60);
    };
    struct Fault {
        ApplyFailure step;
        Error error;
    };
    template<typename T = void>
    using Outcome = tl::expected<T, Fault>;

    /// Fails unless the path can be a regular file. Puts back the old file if a check was cut short.
    static Result<SyncedFile> open(const QString &path, Commands commands);

    /// Returns whether the content had to change.
    Outcome<bool> update(std::string_view content, bool hasSecrets);

private:
    SyncedFile(QString path, Commands commands) : m_path(std::move(path)), m_commands(std::move(commands)) {}

    QString pathBeside(const char *suffix) const;
    Outcome<> replace(std::string_view content, bool hasSecrets);
    Outcome<> checkCandidate(std::string_view content) const;
    /// For a check that can only read the file at its own path, such as "nginx -t".
    Outcome<> replaceOnTrial(std::string_view content, bool hasSecrets);
    Result<> undoTrial() const;
    Outcome<> write(std::string_view content, bool hasSecrets);
    Outcome<> runCommand(ApplyFailure step, const QString &file) const;

    QString m_path;
    Commands m_commands;
    /// This process has written it for its owner only.
    bool m_isRestricted = false;
};

} // namespace leto::cli
