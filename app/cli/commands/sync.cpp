#include "app/cli/applications/follower.h"
#include "app/cli/applications/synced_file.h"
#include "app/cli/applications/variables.h"
#include "app/cli/command.h"
#include "core/formats/files.h"
#include "core/formats/nested.h"
#include "core/platform/signal_hook.h"

#include <QFileInfo>

namespace leto::cli {
namespace {

/// How often a watch mends a file that something else has changed, and tries again after a failed write or reload.
constexpr std::chrono::seconds RecheckInterval(30);

class SyncCommand : public Command {
public:
    QString summary() const override { return QObject::tr("Keep a file equal to what an application is served"); }
    bool runsForEachMatch() const override { return false; }

    void define(Syntax &syntax) override
    {
        syntax.details = QObject::tr(
            "Writes a document's text, or keys in the format that FILE's name tells. The file is replaced in one step, "
            "and only its owner can read it if it holds a secret.\nA check that mentions LETO_FILE reads the new "
            "content from the file that this variable names. Any other runs with the new file in place, and the old "
            "one comes back if it fails.\nWith an access key in LETO_ACCESS_KEY, this reads as an application: it gets "
            "gray changes, and is among the instances.");
        syntax.argument("ADDRESS", m_address, QObject::tr("The namespace"));
        syntax.argument("FILE", m_path, QObject::tr("The file to keep equal to it"));
        syntax.flag("--watch", m_follow.watch, QObject::tr("Go on, and follow each release"));
        syntax.option("--check", "COMMAND", m_commands.check, QObject::tr("Keep the old file unless this succeeds"));
        syntax.option("--then", "COMMAND", m_commands.then, QObject::tr("Run this after the file has changed"));
        syntax.option("--timeout", "DURATION", m_commands.timeout,
                      QObject::tr("How long each of those may take; 60s unless given"));
        syntax.option("-f,--format", "FORMAT", m_format, QObject::tr("Write the keys in this format"));
        syntax.flag("--nested", m_nested, QObject::tr("Write the keys as a tree, with their types"));
        m_follow.define(syntax);
        syntax.examples = {"sync shop/prod/app.yml app.yml", "sync shop/prod .env --watch",
                           "sync web/prod/site.txt site.conf --watch --check 'nginx -t' --then 'nginx -s reload'"};
    }

    Result<Status> run(Session &session) override
    {
        LETO_TRY(file, SyncedFile::open(m_path, m_commands));
        LETO_TRY(follower,
                 Follower::start(session, m_follow, {&m_address, 1},
                                 QStringLiteral("sync ") + QFileInfo(m_path).absoluteFilePath()));
        if (m_follow.watch)
            return watch(session, *follower, file);
        LETO_TRY(copies, follower->first());
        const auto unfinished = session.finishBeforeExit();
        const SyncedFile::Outcome<bool> outcome = apply(*follower, file, copies);
        follower->flush();
        if (!outcome)
            return Failure(outcome.error().error);
        print(session, copies, *outcome);
        return Status::Done;
    }

private:
    Result<Status> watch(Session &session, Follower &follower, SyncedFile &file) const
    {
        session.handleInterrupts();
        platform::surviveBrokenPipes();
        session.jsonStyle = JsonStyle::Inline;
        Result<ServedCopies> first = follower.first();
        if (!first && !isOutage(first.error()))
            return Failure(first.error());
        if (!first)
            follower.noticeTrouble(first.error());
        std::optional<ServedCopies> copies = first ? std::move(*first) : follower.next();
        for (bool isNews = true; copies && !follower.isInterrupted();) {
            const SyncedFile::Outcome<bool> outcome = apply(follower, file, *copies);
            if (!outcome)
                session.report(outcome.error().error);
            else if (isNews || *outcome)
                print(session, *copies, *outcome);
            // Content that is wrong stays wrong until the next release.
            const bool isWrong =
                !outcome && (outcome.error().step == ApplyFailure::Keys || outcome.error().step == ApplyFailure::Check);
            std::optional<ServedCopies> news =
                follower.next(isWrong ? QDeadlineTimer::Forever : QDeadlineTimer(RecheckInterval));
            isNews = news.has_value();
            if (news)
                copies = std::move(news);
        }
        return Status::Done;
    }

    SyncedFile::Outcome<bool> apply(Follower &follower, SyncedFile &file, const ServedCopies &copies) const
    {
        const Result<std::string> content = contentOf(copies);
        const SyncedFile::Outcome<bool> outcome = content
            ? file.update(*content, copies.front().hasSecrets)
            : tl::unexpected(SyncedFile::Fault{ApplyFailure::Keys, content.error()});
        follower.report(copies, outcome ? std::nullopt : std::optional(outcome.error().step));
        return outcome;
    }

    Result<std::string> contentOf(const ServedCopies &copies) const
    {
        const ServedCopy &copy = copies.front();
        const std::optional<Format> format = m_format ? m_format : formatOfFile(m_path);
        const bool hasNoKeys = copy.kind == DocumentKind::Text || copy.kind == DocumentKind::Xml;
        const bool fitsAsItIs = !format || syntaxOfFormat(*format) == copy.kind || (hasNoKeys && !m_format);
        if (copy.kind && fitsAsItIs && !m_nested && m_follow.section.empty())
            return copy.text();
        if (format == Format::Env || format == Format::Shell) {
            LETO_TRY(variables, keysAsVariables(copies, m_follow.section, {}));
            return writeItems(variables, *format);
        }
        LETO_TRY(keys, copy.keys(m_follow.section));
        // A document's keys come from a tree, and stay one in a format that has trees.
        const bool hasTrees = format == Format::Yaml || format == Format::Json || format == Format::Toml;
        if (m_nested || (copy.kind && !hasNoKeys && hasTrees))
            return writeNested(keys, format.value_or(Format::Yaml));
        return writeItems(keys, format.value_or(Format::Properties));
    }

    void print(Session &session, const ServedCopies &copies, bool hasChanged) const
    {
        const Address &address = copies.front().address;
        JsonWriter json = session.beginJson();
        json.beginObject().member("address", address.toString()).member("file", m_path).member("changed", hasChanged);
        if (session.options.json)
            session.print(json.endObject());
        else
            session.out.line(fill(hasChanged ? QObject::tr("Wrote %1 from %2") : QObject::tr("%1 is equal to %2"),
                                  displayPath(m_path), address.toShortString()));
        // A watch outlives whoever reads its output.
        std::ignore = session.out.flush();
    }

    std::string m_address;
    QString m_path;
    std::optional<Format> m_format;
    bool m_nested = false;
    FollowOptions m_follow;
    SyncedFile::Commands m_commands;
};

LETO_COMMAND(SyncCommand, "sync", Topic::Applications);

} // namespace
} // namespace leto::cli
