#include "core/client/git/host.h"

#include <QRegularExpression>
#include <QTemporaryDir>
#include <QUrl>

namespace leto::git {
namespace {

/// The one that names the branch, since a host also prints others.
std::string linkIn(const QString &messages, const QString &branch)
{
    static const QRegularExpression link(QStringLiteral(R"(^remote:.*?(https?://[!-~]+))"),
                                         QRegularExpression::MultilineOption);
    QString first;
    for (const QRegularExpressionMatch &found : link.globalMatch(QString(messages).replace(u'\r', u'\n'))) {
        if (QUrl::fromPercentEncoding(found.captured(1).toUtf8()).contains(branch))
            return toUtf8(found.captured(1));
        first = first.isEmpty() ? found.captured(1) : first;
    }
    return toUtf8(first);
}

} // namespace

Result<Output> Host::talk(const QStringList &arguments)
{
    LETO_CHECK(m_program.prepare());
    LETO_TRY(output, m_program.attempt(arguments, {}, m_progress));
    // A push that is refused prints a verdict.
    m_isReachable = output.succeeded || output.text.find('\t') != std::string::npos
        || explain(output).value().kind != ErrorKind::Unavailable;
    return std::move(output);
}

Failure Host::explain(const Output &output) const
{
    static const QRegularExpression noCredential(QStringLiteral(
        R"(Authentication failed|could not read (Username|Password)|Permission denied \(|returned error: 401)"));
    static const QRegularExpression noRight(
        QStringLiteral("returned error: 403|Permission to .* denied|not allowed to|[Aa]ccess denied"));
    static const QRegularExpression absent(
        QStringLiteral("not appear to be a git repository|[Rr]epository .*not found"));
    const QString &url = m_program.settings().url;
    if (noCredential.match(output.messages).hasMatch())
        return fail(
            ErrorKind::Unauthenticated,
            QObject::tr("%1 did not accept git's credential: %2\nLeto uses your SSH keys and credential helper. Make "
                        "\"git ls-remote\" work there without a prompt, and try again."),
            url, output.complaint());
    if (noRight.match(output.messages).hasMatch())
        return fail(ErrorKind::Forbidden, QObject::tr("%1 refuses this: %2"), url, output.complaint());
    if (absent.match(output.messages).hasMatch())
        return fail(ErrorKind::NotFound, QObject::tr("There is no repository at %1: %2"), url, output.complaint());
    return fail(ErrorKind::Unavailable, QObject::tr("Cannot reach %1: %2"), url, output.complaint());
}

Result<Tip> Host::lookUp()
{
    const std::string &wanted = m_program.settings().branch;
    const std::string branch = "refs/heads/" + wanted;
    const std::string tag = "refs/tags/" + wanted;
    QStringList arguments{"ls-remote", "--symref", Program::Remote, "HEAD"};
    if (!wanted.empty())
        arguments << toQString(branch) << toQString(tag) << toQString(tag + "^{}");
    LETO_TRY(output, talk(arguments));
    if (!output.succeeded)
        return explain(output);
    std::map<std::string, std::string, std::less<>> commits;
    std::string defaultBranch;
    for (std::string_view rest = output.text; !rest.empty();) {
        std::string_view name = takePart(rest, '\n');
        const std::string_view value = takePart(name, '\t');
        if (!value.starts_with("ref: "))
            commits.emplace(name, value);
        else if (name == "HEAD")
            defaultBranch = value.substr(value.find(' ') + 1);
    }
    if (wanted.empty() && commits.contains("HEAD") && defaultBranch.starts_with("refs/heads/"))
        return Tip{defaultBranch, commits["HEAD"]};
    if (commits.contains(branch))
        return Tip{branch, commits[branch]};
    if (commits.contains(tag))
        return Tip{tag, commits[commits.contains(tag + "^{}") ? tag + "^{}" : tag]};
    return lookUpUnborn();
}

/// Only a repository with no branch at all gets a new one, so that a mistyped name starts no second history.
Result<Tip> Host::lookUpUnborn()
{
    const Settings &settings = m_program.settings();
    LETO_TRY(branches, talk({"ls-remote", "--heads", Program::Remote}));
    if (!branches.succeeded)
        return explain(branches);
    if (!branches.text.empty() && settings.branch.empty())
        return fail(ErrorKind::NotFound, QObject::tr("%1 has no default branch. Add ?branch=NAME to its URL"),
                    settings.url);
    if (!branches.text.empty())
        return fail(ErrorKind::NotFound, QObject::tr("%1 has no branch or tag %2"), settings.url,
                    inQuotes(settings.branch));
    if (!settings.branch.empty())
        return Tip{"refs/heads/" + settings.branch};
    // Only a clone learns the name that the default branch will have.
    const QTemporaryDir folder(settings.copy + "/empty-");
    Settings aside = settings;
    aside.copy = folder.path();
    Program clone(aside);
    LETO_TRY(
        cloned,
        clone.attempt({"clone", "--quiet", "--bare", "--template=", "--", settings.url, aside.copy}, {}, m_progress));
    if (!cloned.succeeded)
        return explain(cloned);
    LETO_TRY(ref, clone.run({"symbolic-ref", "HEAD"}));
    return Tip{ref.substr(0, ref.find('\n'))};
}

Result<bool> Host::hasBranch(const std::string &name)
{
    LETO_TRY(output, talk({"ls-remote", Program::Remote, toQString("refs/heads/" + name)}));
    if (!output.succeeded)
        return explain(output);
    return !output.text.empty();
}

Result<> Host::fetch(const Tip &tip)
{
    // The copy's ref is moved by itself, since another Leto may be moving it too and that is no failure.
    LETO_TRY(output,
             talk({"fetch", "--progress", "--no-tags", "--no-prune", "--no-write-fetch-head", "--recurse-submodules=no",
                   "--refmap=", Program::Remote, toQString(tip.ref)}));
    if (!output.succeeded)
        return explain(output);
    LETO_CHECK(m_program.attempt({"update-ref", "--", toQString(tip.copyRef()), toQString(tip.commit)}));
    return {};
}

Result<Pushed> Host::push(const std::string &commit, const std::string &ref)
{
    QStringList arguments{"push",        "--porcelain",      "--progress",
                          "--no-verify", "--no-follow-tags", "--recurse-submodules=no"};
    // A repository on this machine may be set to update its work tree, which is the user's.
    if (m_program.settings().isLocal())
        arguments << "--receive-pack=git -c receive.denyCurrentBranch=refuse receive-pack";
    LETO_TRY(output, talk(arguments << Program::Remote << toQString(commit + ':' + ref)));
    static const QRegularExpression status(QStringLiteral(R"(^(.)\t\S+\t(.*)$)"), QRegularExpression::MultilineOption);
    static const QRegularExpression raced(QStringLiteral(
        R"(\A\[rejected\]|failed to (update ref|lock)|cannot lock ref|incorrect old value|reference already exists)"));
    const QRegularExpressionMatch line = status.match(toQString(output.text));
    const QString summary = line.captured(2);
    if (line.hasMatch() && line.captured(1) != u'!')
        return Pushed{.link = linkIn(output.messages, toQString(Tip{ref}.name()))};
    if (raced.match(summary).hasMatch())
        return Pushed{Pushed::Verdict::Overtaken, output.complaint()};
    if (summary.startsWith(u"[remote rejected]")) {
        const QString verdict = printable(toUtf8(summary.section(u'(', 1).chopped(summary.endsWith(u')') ? 1 : 0)));
        // Git's own advice about a branch that is checked out is a page long.
        const QString words = verdict.contains(u"checked out") ? QString() : output.complaint();
        return Pushed{Pushed::Verdict::Declined, words.isEmpty() ? verdict : words};
    }
    Failure failure = explain(output);
    if (failure.value().kind == ErrorKind::Unavailable && output.messages.contains(u" objects:"))
        failure.value().kind = ErrorKind::OutcomeUnknown;
    return failure;
}

} // namespace leto::git
