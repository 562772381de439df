#include "app/desktop/connections/proposal_link.h"

#include <QRegularExpression>
#include <QUrlQuery>

namespace leto {
namespace {

QUrl comparableServer(const QString &location)
{
    QUrl url = QUrl(location).adjusted(QUrl::StripTrailingSlash);
    url.setPort(url.port(url.scheme() == u"https" ? 443 : 80));
    return url;
}

} // namespace

bool ProposalLink::isMeant(const QString &text)
{
    static const QRegularExpression scheme("^(leto:|https?://)", QRegularExpression::CaseInsensitiveOption);
    return text.trimmed().contains(scheme);
}

Result<ProposalLink> ProposalLink::parse(const QString &text)
{
    static const QRegularExpression page("^(.*)/proposals/([1-9][0-9]{0,17})/?$");
    QUrl url(text.trimmed(), QUrl::StrictMode);
    if (url.scheme() == u"leto" && url.host() == u"open")
        url = QUrl(QUrlQuery(url).queryItemValue("proposal", QUrl::FullyDecoded), QUrl::StrictMode);
    const QRegularExpressionMatch match = page.match(url.path());
    if (!url.isValid() || (url.scheme() != u"https" && url.scheme() != u"http") || url.host().isEmpty()
        || !url.userInfo().isEmpty() || !match.hasMatch())
        return fail(ErrorKind::Invalid,
                    QObject::tr("%1 is not a link to a proposal, such as https://leto.example.com/proposals/12"),
                    inQuotes(toUtf8(text)));
    url.setPath(match.captured(1));
    return ProposalLink{url.toString(QUrl::RemoveQuery | QUrl::RemoveFragment), match.captured(2).toLongLong()};
}

bool ProposalLink::isOn(const QString &location) const
{
    return comparableServer(server) == comparableServer(location);
}

} // namespace leto
