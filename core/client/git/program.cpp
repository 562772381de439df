#include "core/client/git/program.h"

#include "core/formats/files.h"
#include "core/platform/file_system.h"

#include <QDir>
#include <QRegularExpression>
#include <QStandardPaths>
#include <QTemporaryDir>

namespace leto::git {
namespace {

constexpr std::chrono::seconds LongestSilence(60);
constexpr int WaitMilliseconds = 100;

QProcessEnvironment environmentForGit()
{
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    // Inside a hook or a rebase, these lead to the user's own repository.
    for (const char *name : {"GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR", "GIT_OBJECT_DIRECTORY",
                             "GIT_ALTERNATE_OBJECT_DIRECTORIES", "GIT_QUARANTINE_PATH", "GIT_NAMESPACE", "GIT_PREFIX",
                             "GIT_SHALLOW_FILE", "GIT_GRAFT_FILE", "GIT_REPLACE_REF_BASE", "GIT_IMPLICIT_WORK_TREE"})
        environment.remove(name);
    // Its messages are read to tell one failure from another.
    environment.insert("LANGUAGE", "en");
    environment.insert("GIT_TERMINAL_PROMPT", "0");
    return environment;
}

void reportProgress(const QByteArray &messages, const Program::Progress &progress)
{
    static const QRegularExpression counts(QStringLiteral(R"(.*Receiving objects: +\d+% \((\d+)/(\d+)\))"),
                                           QRegularExpression::DotMatchesEverythingOption);
    if (const QRegularExpressionMatch found = counts.match(QString::fromLatin1(messages)); found.hasMatch())
        progress(found.captured(1).toULongLong(), found.captured(2).toULongLong());
}

/// Gives git the chance to remove its lock files.
void stop(QProcess &process)
{
    process.terminate();
    if (!process.waitForFinished(2 * WaitMilliseconds)) {
        process.kill();
        process.waitForFinished();
    }
}

} // namespace

QString Output::complaint() const
{
    static const QRegularExpression lineEnd(QStringLiteral("[\r\n]"));
    static const QRegularExpression noise(QStringLiteral(
        R"(\A(remote: *)?((Enumerating|Counting|Compressing|Writing|Receiving|Resolving|Delta|Total|hint:|To |Done|fatal: Could not read from remote|Please make sure|and the repository exists|error: failed to push).*)?\z)"));
    static const QRegularExpression prefix(QStringLiteral(R"(\A(remote: *)?(fatal: |error: )?)"));
    QStringList lines;
    for (const QString &line : messages.split(lineEnd)) {
        if (!noise.match(line.trimmed()).hasMatch())
            lines.append(line.trimmed().remove(prefix));
    }
    return printable(toUtf8(lines.join(u' ').left(600)));
}

Program::Program(Settings settings) : m_settings(std::move(settings)), m_environment(environmentForGit()) {}

Program::BlobReader::~BlobReader()
{
    closeWriteChannel();
    if (state() != NotRunning && !waitForFinished(WaitMilliseconds))
        stop(*this);
}

Result<> Program::start(QProcess &process, const QStringList &arguments) const
{
    if (m_isInterrupted)
        return fail(ErrorKind::Unavailable, QObject::tr("Leto is shutting down"));
    const QString remote = QStringLiteral("remote.") + Remote;
    QStringList options{remote + ".url=" + m_settings.url,
                        remote + ".fetch=+refs/heads/*:refs/remotes/leto/*",
                        "core.hooksPath=" + m_settings.copy + "/no-hooks",
                        "core.fsmonitor=false",
                        "core.logAllRefUpdates=false",
                        "i18n.commitEncoding=UTF-8"};
    if (!m_settings.caFile.isEmpty())
        options << "http.sslCAInfo=" + QFileInfo(m_settings.caFile).absoluteFilePath()
                << "http.schannelUseSSLCAInfo=true";
    QStringList all{"--git-dir=" + m_settings.copy};
    for (const QString &option : std::as_const(options))
        all << "-c" << option;
    // By its path, since Windows would look in the current folder first.
    const QString program = QStandardPaths::findExecutable(QStringLiteral("git"));
    process.setProcessEnvironment(m_environment);
    if (!program.isEmpty())
        process.start(program, all + arguments);
    if (program.isEmpty() || !process.waitForStarted())
        return fail(ErrorKind::Unavailable,
                    QObject::tr("Cannot run git. Install Git 2.31 or later, and put it on the PATH"));
    return {};
}

Result<Output> Program::attempt(const QStringList &arguments, std::string_view input, const Progress &progress)
{
    QProcess process;
    LETO_CHECK(start(process, arguments));
    if (!input.empty())
        process.write(input.data(), std::ssize(input));
    process.closeWriteChannel();
    QByteArray messages;
    for (QDeadlineTimer silence(LongestSilence); process.state() != QProcess::NotRunning;) {
        process.waitForFinished(WaitMilliseconds);
        if (const QByteArray more = process.readAllStandardError(); !more.isEmpty()) {
            messages += more;
            silence.setRemainingTime(LongestSilence);
            if (progress)
                reportProgress(more, progress);
        }
        if (process.state() != QProcess::NotRunning && (m_isInterrupted || (progress && silence.hasExpired()))) {
            stop(process);
            messages += '\n'
                + (m_isInterrupted ? QObject::tr("Leto is shutting down") : QObject::tr("no answer came in time"))
                      .toUtf8();
        }
    }
    messages += process.readAllStandardError();
    return Output{process.exitStatus() == QProcess::NormalExit && process.exitCode() == 0,
                  process.readAllStandardOutput().toStdString(), QString::fromUtf8(messages)};
}

Failure Program::failInCopy(const QString &complaint) const
{
    return fail(ErrorKind::Unavailable,
                QObject::tr("Git failed in Leto's copy of the repository, %1, which can safely be deleted: %2"),
                displayPath(m_settings.copy), complaint);
}

Result<std::string> Program::run(const QStringList &arguments, std::string_view input)
{
    LETO_TRY(output, attempt(arguments, input));
    if (!output.succeeded)
        return failInCopy(output.complaint());
    return std::move(output.text);
}

Result<> Program::prepare()
{
    if (QFileInfo::exists(m_settings.copy + "/HEAD"))
        return {};
    // Made aside and then renamed, so that another process finds it whole or not at all.
    platform::makePrivateFolder(QFileInfo(m_settings.copy).path());
    QTemporaryDir fresh(m_settings.copy + "-new-");
    if (!fresh.isValid())
        return fail(ErrorKind::Unavailable, QObject::tr("Cannot create the folder %1"), displayPath(m_settings.copy));
    Settings aside = m_settings;
    aside.copy = fresh.path();
    LETO_CHECK(Program(aside).run({"init", "--quiet", "--bare", "--template="}));
    QDir().rmdir(m_settings.copy);
    QDir().rename(fresh.path(), m_settings.copy);
    return {};
}

Result<std::string> Program::readBlob(QProcess &reader) const
{
    const auto waitForMore = [&] {
        while (!reader.waitForReadyRead(WaitMilliseconds)) {
            if (m_isInterrupted || reader.state() == QProcess::NotRunning)
                return false;
        }
        return true;
    };
    while (!reader.canReadLine() && waitForMore()) {
    }
    const QByteArrayList header = reader.readLine().trimmed().split(' ');
    if (header.size() != 3)
        return failInCopy(QString::fromUtf8(header.join(' ') + reader.readAllStandardError()).simplified());
    const std::size_t size = header[2].toULongLong();
    std::string bytes;
    // A line feed follows the blob.
    for (std::size_t left = size + 1; left > 0;) {
        if (reader.bytesAvailable() == 0 && !waitForMore())
            return failInCopy(QString::fromUtf8(reader.readAllStandardError()).simplified());
        const QByteArray piece = reader.read(std::min(static_cast<qint64>(left), reader.bytesAvailable()));
        left -= piece.size();
        if (bytes.size() <= limits::ValueBytes)
            bytes.append(piece.constData(), piece.size());
    }
    bytes.resize(std::min(size, limits::ValueBytes + 1));
    return bytes;
}

Result<std::vector<std::string>> Program::readBlobs(std::span<const std::string_view> ids)
{
    std::vector<std::string> blobs;
    if (ids.empty())
        return blobs;
    if (!m_blobReaders.localData()) {
        auto reader = std::make_unique<BlobReader>();
        LETO_CHECK(start(*reader, {"cat-file", "--batch"}));
        m_blobReaders.setLocalData(reader.release());
    }
    QProcess &reader = *m_blobReaders.localData();
    std::string lines;
    for (const std::string_view id : ids)
        lines.append(id).push_back('\n');
    reader.write(lines.data(), std::ssize(lines));
    while (blobs.size() < ids.size()) {
        Result<std::string> blob = readBlob(reader);
        if (!blob) {
            m_blobReaders.setLocalData(nullptr);
            return Failure(blob.error());
        }
        blobs.push_back(std::move(*blob));
    }
    return blobs;
}

Result<std::vector<std::pair<std::string, std::string>>> Program::findFilters(const std::string &commit,
                                                                              std::span<const std::string> paths) const
{
    // Before 2.40, git reads a commit's attributes only from an index.
    const QTemporaryDir folder(m_settings.copy + "/index-");
    Program withIndex(m_settings);
    withIndex.m_environment.insert("GIT_INDEX_FILE", folder.filePath("index"));
    LETO_CHECK(withIndex.run({"read-tree", toQString(commit)}));
    std::string input;
    for (const std::string &path : paths)
        input.append(path).push_back('\0');
    LETO_TRY(output, withIndex.run({"check-attr", "--cached", "-z", "--stdin", "filter"}, input));
    std::vector<std::pair<std::string, std::string>> filtered;
    for (std::string_view rest = output; !rest.empty();) {
        const std::string_view path = takePart(rest, '\0');
        takePart(rest, '\0');
        if (const std::string_view filter = takePart(rest, '\0'); filter != "unspecified" && filter != "unset")
            filtered.emplace_back(path, filter);
    }
    return filtered;
}

} // namespace leto::git
