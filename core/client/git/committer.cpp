#include "core/client/git/committer.h"

#include "core/model/change/digest.h"

#include <QRegularExpression>

namespace leto::git {
namespace {

/// As fast-import reads a path, whatever it holds.
std::string quotedPath(std::string_view path)
{
    std::string quoted = "\"";
    for (const char c : path) {
        if (c == '"' || c == '\\' || c == '\n')
            quoted += '\\';
        quoted += c == '\n' ? 'n' : c;
    }
    return quoted + '"';
}

/// Has fast-import make a commit with the new files, and print its id. Only its tree is used, and no ref is written.
std::string importScript(const CommitLog &log, std::span<const NewCommit::Write> writes)
{
    std::string script = "commit refs/leto/new\nmark :1\ncommitter <> 0 +0000\ndata 0\n";
    if (!log.tip().commit.empty())
        script += "from " + log.tip().commit + '\n';
    for (const auto &[path, text] : writes) {
        const FileEdit *current = log.current(path);
        if (text)
            script.append(current && current->mode == FileMode::Executable ? "M 100755" : "M 100644")
                .append(" inline " + quotedPath(path) + "\ndata " + std::to_string(text->size()) + '\n')
                .append(*text);
        else
            script += "D " + quotedPath(path);
        script += '\n';
    }
    return script + "\nget-mark :1\nreset refs/leto/new\n\ndone\n";
}

} // namespace

Committer::Committer(Repository &repository, Tree::Ptr base, NewCommit commit)
    : m_repository(repository), m_base(std::move(base)), m_commit(std::move(commit))
{
}

Result<> Committer::make()
{
    const Tip &tip = m_base->log().tip();
    if (!m_id.empty())
        return {};
    if (tip.isTag())
        return fail(ErrorKind::Forbidden, QObject::tr("%1 is a tag, which can only be read"), tip.name());
    Program &program = m_repository.program();
    LETO_TRY(imported, program.run({"fast-import", "--quiet", "--done"}, importScript(m_base->log(), m_commit.writes)));
    QStringList arguments{"commit-tree", toQString(imported).trimmed() + "^{tree}"};
    if (!tip.commit.empty())
        arguments << "-p" << toQString(tip.commit);
    if (m_repository.identity().signsCommits)
        arguments << "-S";
    const std::string subject = toUtf8(toQString(m_commit.title).simplified());
    LETO_TRY(made,
             program.attempt(arguments, subject + '\n' + (m_commit.body.empty() ? "" : '\n' + m_commit.body + '\n')));
    if (!made.succeeded && made.messages.contains(u"user.email"))
        return fail(
            ErrorKind::Invalid,
            QObject::tr("Git does not know who you are. Set user.name and user.email with \"git config --global\""));
    if (!made.succeeded)
        return fail(ErrorKind::Unavailable, QObject::tr("Git cannot make the commit: %1"), made.complaint());
    m_id = made.text.substr(0, made.text.find('\n'));
    return {};
}

Result<std::optional<std::string>> Committer::pushToBranch()
{
    LETO_CHECK(make());
    const Tip &tip = m_base->log().tip();
    const Result<Pushed> pushed = m_repository.host().push(m_id, tip.ref);
    if (pushed && pushed->verdict == Pushed::Verdict::Accepted) {
        // It has landed, whether or not the copy can show that now.
        std::ignore = m_repository.advance({tip.ref, m_id});
        return m_id;
    }
    if (!pushed && pushed.error().kind != ErrorKind::OutcomeUnknown)
        return Failure(pushed.error());
    const Result<Tree::Ptr> now = m_repository.refresh();
    if (now && std::ranges::count((*now)->log().commits(), m_id, &Commit::id) > 0)
        return m_id;
    LETO_CHECK(pushed);
    LETO_CHECK(now);
    if (pushed->verdict == Pushed::Verdict::Overtaken || (*now)->log().tip() != tip)
        return std::nullopt;

    Result<Proposal> aside = pushAside();
    if (!aside)
        return failAt(
            fill(QObject::tr("The host refuses a push to %1, and one to a side branch failed too"), tip.name()),
            aside.error());
    Failure failure =
        fail(ErrorKind::Forbidden, QObject::tr("The host refuses a push to %1, so nothing was released: %2\n%3"),
             tip.name(), pushed->reason, describeSideBranch(*aside));
    failure.value().proposal = std::make_shared<const Proposal>(std::move(*aside));
    return failure;
}

/// The same writes on the same commit give the same name, so proposing twice makes one branch.
std::string Committer::sideBranch() const
{
    static const QRegularExpression separators(QStringLiteral("[^a-z0-9]+"));
    QStringList words = toQString(m_commit.title).toLower().left(40).split(separators, Qt::SkipEmptyParts);
    words << toQString(digest(importScript(m_base->log(), m_commit.writes)).substr(0, 8));
    return "leto/" + toUtf8(words.join(u'-'));
}

Result<Proposal> Committer::pushAside()
{
    if (m_base->log().commits().empty())
        return fail(ErrorKind::Invalid,
                    QObject::tr("The repository has no commit yet, so there is no branch to propose a change to"));
    LETO_CHECK(make());
    const std::string branch = sideBranch();
    LETO_TRY(pushed, m_repository.host().push(m_id, "refs/heads/" + branch));
    if (pushed.verdict == Pushed::Verdict::Declined)
        return fail(ErrorKind::Forbidden, QObject::tr("The host refuses the branch %1: %2"), branch, pushed.reason);
    if (pushed.verdict == Pushed::Verdict::Overtaken) {
        LETO_TRY(exists, m_repository.host().hasBranch(branch));
        if (!exists)
            return fail(ErrorKind::Forbidden, QObject::tr("The host refuses the branch %1: %2"), branch, pushed.reason);
    }
    return Proposal{.title = m_commit.title,
                    .author = m_repository.identity().name,
                    .created = currentTime(),
                    .link = pushed.link,
                    .branch = branch};
}

} // namespace leto::git
