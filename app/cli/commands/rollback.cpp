#include "app/cli/documents.h"
#include "core/compare/document_edits.h"
#include "core/model/requests/activity_requests.h"

namespace leto::cli {
namespace {

Result<Status> deliverReversal(Session &session, Reversal reversal, const WriteOptions &options)
{
    for (const std::string &note : reversal.notes)
        session.notice(printable(note));
    const auto isDeletion = [](const ItemChangeSet &set) { return set.is<kind::Delete>(); };
    if (const auto deleted = std::ranges::find_if(reversal.change.sets, isDeletion);
        deleted != reversal.change.sets.end() && options.submits() && !options.proposes() && !options.yes
        && !session.dialogue())
        return fail(
            ErrorKind::Invalid,
            QObject::tr(
                "This would delete %1, which did not exist before, and there is no terminal to confirm on. Add --yes."),
            deleted->address.toShortString());
    return deliver(session, std::move(reversal.change), options);
}

class RollbackCommand : public Command {
public:
    QString summary() const override { return QObject::tr("Release the content of an earlier release or time again"); }

    void define(Syntax &syntax) override
    {
        syntax.details = QObject::tr(
            "It makes a new release; history loses nothing. To undo one change and keep later ones, use revert.\nWith "
            "--at, ADDRESS can also be an app, or a pattern such as shop/prod/*/*. All go back as one change, which "
            "deletes the namespaces created since and restores those deleted since.");
        syntax.argument("ADDRESS", m_address, QObject::tr("The namespace"));
        syntax.option("--to", "N", m_release, QObject::tr("The release to go back to; the first is 1"));
        defineAsOf(syntax, m_at);
        syntax.option("-k,--key", "KEY", m_keys, QObject::tr("Only this key; can be repeated"));
        m_section.define(syntax);
        m_write.define(syntax);
        syntax.examples = {"rollback shop/prod --to 3", "rollback shop/prod/app.yml --to 3 --key db.pool",
                           "rollback '*/prod/*/*' --at 2h"};
    }

    bool runsForEachMatch() const override { return !isWholeAtTime(); }

    Result<Status> run(Session &session) override
    {
        if (m_release.has_value() == m_at.has_value())
            return fail(ErrorKind::Invalid, QObject::tr("Give either --to N or --at TIME"));
        if (isWholeAtTime()) {
            LETO_TRY(time, parsePastTime(*m_at, session.started));
            LETO_TRY(scope,
                     validateName(m_address) || m_address == "*" ? Scope::parse(m_address)
                                                                 : Scope::parsePattern(m_address));
            LETO_TRY(reversal, session.call(request::ComposeRollback{scope, time}));
            if (std::ranges::count(m_address, '/') == 1)
                session.notice(
                    fill(QObject::tr("This is only the namespace application. For all namespaces, write '%1/*/*'."),
                         m_address));
            return deliverReversal(session, std::move(reversal), m_write);
        }
        LETO_TRY(catalog, session.catalogFor(m_address));
        LETO_TRY(current, session.read(catalog, m_address));
        LETO_TRY(release, m_release ? *m_release : releaseThen(session, current.info));
        LETO_TRY(earlier, session.read(current.info, release));
        LETO_CHECK(m_section.resolve(current, m_keys));
        LETO_TRY(change, rollbackByKey(catalog, current, earlier, m_keys));
        return deliver(session, std::move(change), m_write);
    }

private:
    bool isWholeAtTime() const { return m_at && m_keys.empty() && m_section.name.empty(); }

    Result<ReleaseNumber> releaseThen(Session &session, const NamespaceInfo &info) const
    {
        LETO_TRY(time, parsePastTime(*m_at, session.started));
        LETO_TRY(past, session.call(request::ListReleasesAt{Scope::of(info.address), time}));
        if (past.empty() || past.front().info.id != info.id)
            return fail(ErrorKind::NotFound, QObject::tr("There was no namespace %1 at %2"), info.address.toString(),
                        toLocalString(time));
        return past.front().release;
    }

    std::string m_address;
    std::optional<ReleaseNumber> m_release;
    std::optional<std::string> m_at;
    std::vector<std::string> m_keys;
    SectionOption m_section;
    WriteOptions m_write;
};

class RevertCommand : public Command {
public:
    QString summary() const override { return QObject::tr("Undo one change everywhere, and keep later ones"); }

    void define(Syntax &syntax) override
    {
        syntax.details =
            QObject::tr("A key that has been changed again since is a conflict, and then nothing is written.");
        syntax.argument("CHANGE", m_change, QObject::tr("Its id, as log and history show it"));
        syntax.argument("PREFIX", m_prefix, QObject::tr("Only in APP, APP/ENV or one namespace; any part may be *"));
        m_write.defineBasics(syntax);
        syntax.examples = {"revert 3f2a9c1e", "revert 3f2a9c1e shop/prod/db --dry-run"};
    }

    Result<Status> run(Session &session) override
    {
        request::ComposeRevert request{m_change};
        if (m_prefix) {
            LETO_TRY(scope, Scope::parse(*m_prefix));
            request.scope = scope;
        }
        LETO_CHECK(validateName(m_change));
        LETO_TRY(reversal, session.call(std::move(request)));
        Result<Status> status = deliverReversal(session, std::move(reversal), m_write);
        if (status || !status.error().conflicts)
            return status;
        return withHint(status.error(),
                        QObject::tr("Name the namespaces to revert after the id. To resolve each key instead, write a "
                                    "plan with -o and open it in the window."));
    }

private:
    std::string m_change;
    std::optional<std::string> m_prefix;
    WriteOptions m_write;
};

LETO_COMMAND(RevertCommand, "revert", Topic::Releases);
LETO_COMMAND(RollbackCommand, "rollback", Topic::Releases);

} // namespace
} // namespace leto::cli
