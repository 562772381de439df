#include "core/store/postgres/postgres_url.h"

#include <QRegularExpression>
#include <QUrl>

#include <libpq-fe.h>

namespace leto {

Result<QMap<QString, QString>> parsePostgresUrl(const QString &url)
{
    // With an @ anywhere else, libpq would take part of the password for a name, and print that in its errors.
    static const QRegularExpression unambiguous("^[a-z]+://([^@/:?]*(:[^@/]*)?@)?[^@]*$");
    static const QRegularExpression queryBeforeAt("\\?[^@]*=[^@]*@");
    const std::unique_ptr<PQconninfoOption, decltype(&PQconninfoFree)> options(
        url.contains(unambiguous) && !url.contains(queryBeforeAt) ? PQconninfoParse(qUtf8Printable(url), nullptr)
                                                                  : nullptr,
        PQconninfoFree);
    if (!options)
        return fail(ErrorKind::Invalid,
                    QObject::tr("Write the database as postgresql://USER@HOST:PORT/DATABASE, with only parameters that "
                                "libpq knows, and percent-encode @ / ? & and % in a name or password"));
    QMap<QString, QString> parameters;
    for (const PQconninfoOption *option = options.get(); option->keyword; ++option) {
        if (option->val)
            parameters.insert(option->keyword, QString::fromUtf8(option->val));
    }
    return parameters;
}

QString withoutPasswords(const QString &url)
{
    static const QRegularExpression inAuthority("^([a-z]+://[^@/:]*):[^@/]*@");
    const QString bare = QString(url).replace(inAuthority, "\\1@");
    QStringList parameters = bare.section('?', 1).split('&', Qt::SkipEmptyParts);
    parameters.removeIf([](const QString &parameter) {
        return QUrl::fromPercentEncoding(parameter.section('=', 0, 0).toUtf8()).contains(u"password");
    });
    return bare.section('?', 0, 0) + (parameters.isEmpty() ? QString() : '?' + parameters.join('&'));
}

} // namespace leto
