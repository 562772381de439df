#include "app/cli/applications/synced_file.h"

#include "core/formats/files.h"
#include "core/platform/child_process.h"
#include "core/platform/file_system.h"
#include "core/platform/temporary_file.h"

#include <QDir>
#include <QFileInfo>

#include <filesystem>

namespace leto::cli {
namespace {

/// A second name of the old file, while a new one is checked in its place.
constexpr const char *OldFileSuffix = "leto-old";
/// The same where there was no old file.
constexpr const char *NoOldFileSuffix = "leto-new";
/// Exists until --then has succeeded for the present content.
constexpr const char *ReloadDueSuffix = "leto-reload";

std::filesystem::path systemPathOf(const QString &path)
{
    return QFileInfo(path).filesystemAbsoluteFilePath();
}

Result<> resultOfWriting(const QString &path, std::error_code error)
{
    if (error)
        return fail(ErrorKind::Unavailable, QObject::tr("Cannot write %1: %2"), displayPath(path),
                    platform::describe(error));
    return {};
}

SyncedFile::Outcome<> asWriteStep(const Result<> &written)
{
    if (!written)
        return tl::unexpected(SyncedFile::Fault{ApplyFailure::Write, written.error()});
    return {};
}

} // namespace

Result<SyncedFile> SyncedFile::open(const QString &path, Commands commands)
{
    const QFileInfo given(path);
    if (path == u"-" || platform::descriptorNamed(path) || (given.exists() && !given.isFile()))
        return fail(ErrorKind::Invalid,
                    QObject::tr("%1 is not a regular file. To print a namespace, use \"letoctl get\""),
                    inQuotes(toUtf8(path)));
    if (!given.dir().exists())
        return fail(ErrorKind::Invalid, QObject::tr("The folder %1 does not exist"), displayPath(given.path()));
    SyncedFile file(given.exists() ? given.canonicalFilePath() : given.absoluteFilePath(), std::move(commands));
    LETO_CHECK(file.undoTrial());
    return file;
}

QString SyncedFile::pathBeside(const char *suffix) const
{
    const QFileInfo file(m_path);
    return file.dir().filePath(u'.' + file.fileName() + u'.' + QLatin1String(suffix));
}

SyncedFile::Outcome<bool> SyncedFile::update(std::string_view content, bool hasSecrets)
{
    const QString reloadDue = pathBeside(ReloadDueSuffix);
    const Result<std::string> present = readFile(m_path, content.size());
    const bool differs = !present || *present != content;
    Outcome<> outcome;
    if (differs) {
        const bool wasDue = QFileInfo::exists(reloadDue);
        if (!m_commands.then.isEmpty() && !wasDue)
            outcome = asWriteStep(writeFile(reloadDue, {}));
        if (outcome)
            outcome = replace(content, hasSecrets);
        if (!outcome && !wasDue)
            QFile::remove(reloadDue);
    } else if (hasSecrets && !m_isRestricted
               && QFile::permissions(m_path).testAnyFlags(QFile::ReadGroup | QFile::ReadOther)) {
        outcome = write(content, hasSecrets);
    }
    if (outcome && !m_commands.then.isEmpty() && QFileInfo::exists(reloadDue)) {
        outcome = runCommand(ApplyFailure::Reload, m_path);
        if (outcome)
            QFile::remove(reloadDue);
    }
    return outcome.map([differs] { return differs; });
}

SyncedFile::Outcome<> SyncedFile::replace(std::string_view content, bool hasSecrets)
{
    if (m_commands.check.isEmpty())
        return write(content, hasSecrets);
    if (!m_commands.check.contains(u"LETO_FILE"))
        return replaceOnTrial(content, hasSecrets);
    return checkCandidate(content).and_then([&] { return write(content, hasSecrets); });
}

SyncedFile::Outcome<> SyncedFile::checkCandidate(std::string_view content) const
{
    platform::TemporaryFile candidate(pathBeside("leto-"));
    if (!candidate.create() || candidate.write(content.data(), std::ssize(content)) != std::ssize(content)
        || !candidate.flush())
        return asWriteStep(fail(ErrorKind::Unavailable, QObject::tr("Cannot write %1: %2"),
                                displayPath(candidate.fileName()), candidate.errorString()));
    candidate.close();
    return runCommand(ApplyFailure::Check, candidate.fileName());
}

SyncedFile::Outcome<> SyncedFile::replaceOnTrial(std::string_view content, bool hasSecrets)
{
    const bool hasOld = QFileInfo::exists(m_path);
    const QString mark = pathBeside(hasOld ? OldFileSuffix : NoOldFileSuffix);
    std::error_code error;
    if (hasOld)
        std::filesystem::create_hard_link(systemPathOf(m_path), systemPathOf(mark), error);
    Outcome<> outcome = asWriteStep(hasOld ? resultOfWriting(mark, error) : writeFile(mark, {}))
                            .and_then([&] { return write(content, hasSecrets); })
                            .and_then([&] { return runCommand(ApplyFailure::Check, m_path); });
    if (outcome) {
        QFile::remove(mark);
        return {};
    }
    m_isRestricted = false;
    return asWriteStep(undoTrial()).and_then([&] { return outcome; });
}

Result<> SyncedFile::undoTrial() const
{
    std::error_code error;
    for (const char *suffix : {OldFileSuffix, NoOldFileSuffix}) {
        const QString mark = pathBeside(suffix);
        if (!QFileInfo::exists(mark))
            continue;
        if (suffix == OldFileSuffix)
            std::filesystem::rename(systemPathOf(mark), systemPathOf(m_path), error);
        else
            std::filesystem::remove(systemPathOf(m_path), error);
        LETO_CHECK(resultOfWriting(m_path, error));
        // Renaming does nothing if both names are still those of one file.
        QFile::remove(mark);
    }
    return {};
}

SyncedFile::Outcome<> SyncedFile::write(std::string_view content, bool hasSecrets)
{
    const Result<> written = writeFile(m_path, content, hasSecrets ? FileAccess::OwnerOnly : FileAccess::Default);
    m_isRestricted = written && hasSecrets;
    return asWriteStep(written);
}

SyncedFile::Outcome<> SyncedFile::runCommand(ApplyFailure step, const QString &file) const
{
    const bool isCheck = step == ApplyFailure::Check;
    platform::ChildProcess command(platform::ChildProcess::Kind::Helper);
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    environment.insert(QStringLiteral("LETO_FILE"), QDir::toNativeSeparators(file));
    command.setProcessEnvironment(environment);
    command.setShellCommand(isCheck ? m_commands.check : m_commands.then);
    const auto timeout = std::chrono::ceil<std::chrono::milliseconds>(m_commands.timeout).count();

    QString cause;
    if (!command.launch()) {
        cause = command.errorString();
    } else if (!command.waitForFinished(static_cast<int>(std::min<std::int64_t>(timeout, INT_MAX)))) {
        command.stop(std::chrono::seconds(1));
        cause = QObject::tr("it did not end in time");
    } else if (const int status = command.exitStatusOfShell(); status != 0) {
        cause = fill(QObject::tr("exit status %1"), status);
    } else {
        return {};
    }
    const QString message = isCheck ? QObject::tr("The check has failed (%2), so %1 stays as it was")
                                    : QObject::tr("%1 has the new content, but the command of --then has failed (%2)");
    return tl::unexpected(Fault{step, {ErrorKind::Invalid, fill(message, displayPath(m_path), cause)}});
}

} // namespace leto::cli
