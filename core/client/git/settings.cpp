#include "core/client/git/settings.h"

#include "core/client/server_settings.h"
#include "core/formats/layout.h"
#include "core/model/change/digest.h"
#include "core/platform/file_system.h"

#include <QDir>
#include <QRegularExpression>
#include <QUrlQuery>

namespace leto::git {
namespace {

constexpr QStringView GitPrefix = u"git+";

Result<QString> repositoryUrl(const QString &given, const ConnectOptions &options)
{
    // One letter before the colon is a drive. "::" would name a program for git to run.
    static const QRegularExpression scpLike(QStringLiteral(R"(\A(\w[^@/:]*@)?\w[\w.-]+:(?![:-]|//).+\z)"));
    static const QRegularExpression helper(QStringLiteral(R"(\A[\w+.-]*::)"));
    if (scpLike.match(given).hasMatch())
        return given;
    const bool isPath =
        !given.contains(u"://") && !given.isEmpty() && !given.startsWith(u'-') && !helper.match(given).hasMatch();
    const QUrl url =
        (isPath ? QUrl::fromLocalFile(QDir(given).absolutePath()) : QUrl(given)).adjusted(QUrl::StripTrailingSlash);
    const bool hasHost = !url.host().isEmpty() && !url.userName().startsWith(u'-');
    const bool isKnown =
        url.isLocalFile() || (hasHost && QStringList{"https", "http", "ssh", "git"}.contains(url.scheme()));
    if (!url.isValid() || !isKnown || url.hasFragment())
        return fail(
            ErrorKind::Invalid,
            QObject::tr("Write the repository as git+https://HOST/PATH, git+ssh://USER@HOST/PATH or git+file:///PATH"));
    if (!url.password().isEmpty())
        return fail(
            ErrorKind::Invalid,
            QObject::tr("Leave the password out of the repository's URL. Git takes it from your credential helper"));
    LETO_CHECK(refusePlainHttp(url, options));
    return url.toString(QUrl::FullyEncoded);
}

/// The rules of git check-ref-format.
bool isBranchName(const QString &name)
{
    static const QRegularExpression refused(
        QStringLiteral(R"([\x00-\x20\x7f~^:?*[\\]|\.\.|@\{|//|(\A|/)\.|\.lock(/|\z)|\A[/-]|[/.]\z)"));
    return !name.isEmpty() && !refused.match(name).hasMatch();
}

Result<> takeGitSetting(Settings &settings, const QString &name, const QString &value)
{
    if (name == u"branch") {
        if (!isBranchName(value))
            return fail(ErrorKind::Invalid, QObject::tr("%1 cannot be the name of a branch or tag"),
                        inQuotes(toUtf8(value)));
        settings.branch = toUtf8(value);
    } else if (name == u"layout") {
        LETO_CHECK(Layout::parse(toUtf8(value)));
        settings.layout = toUtf8(value);
    } else if (name == u"folder") {
        settings.folder = toUtf8(value);
    } else {
        return fail(ErrorKind::Invalid,
                    QObject::tr("A repository's URL takes branch=NAME, layout=LAYOUT and folder=PATH, not %1"),
                    inQuotes(toUtf8(name)));
    }
    return {};
}

} // namespace

bool isGitTarget(const QString &target)
{
    return target.startsWith(GitPrefix, Qt::CaseInsensitive);
}

Result<Settings> settingsFor(const QString &target, const ConnectOptions &options)
{
    LETO_TRY(url, repositoryUrl(target.mid(GitPrefix.size()).section(u'?', 0, 0), options));
    const QUrlQuery query(target.section(u'?', 1));
    Settings settings{.url = url,
                      .location = withQuery(GitPrefix.toString() + url, query),
                      .caFile = caFileOf(options),
                      .copy = platform::pathOf(platform::UserFolder::Cache) + "/git/" + toQString(digest(toUtf8(url))),
                      .listingAge = options.listingAge,
                      .readsOffline = !options.cacheFolder.isEmpty()};
    for (const auto &[name, value] : query.queryItems(QUrl::FullyDecoded))
        LETO_CHECK(takeGitSetting(settings, name, value));
    return settings;
}

} // namespace leto::git
