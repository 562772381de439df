#include "core/client/apollo/settings.h"

#include "core/client/server_settings.h"

#include <QUrlQuery>

namespace leto::portal {
namespace {

constexpr QStringView SchemePrefix = u"apollo+";

Result<> takeSetting(Settings &settings, const QString &name, const QString &value)
{
    if (name == u"operator" && !value.isEmpty()) {
        settings.operatorName = toUtf8(value);
    } else if (name == u"org" && !value.isEmpty()) {
        settings.organisation = toUtf8(value);
    } else if (name == u"value-limit" && value.toUInt() > 0) {
        settings.limits.value = value.toUInt();
    } else if (name == u"apps") {
        for (const QString &app : value.split(u',')) {
            LETO_CHECK(validateName(toUtf8(app)));
            settings.apps.push_back(toUtf8(app));
        }
    } else {
        return fail(ErrorKind::Invalid,
                    QObject::tr("A portal's URL takes operator=NAME, apps=A,B, org=ID and value-limit=N, not %1"),
                    inQuotes(toUtf8(name)));
    }
    return {};
}

} // namespace

bool isPortalTarget(const QString &target)
{
    return target.startsWith(u"apollo+http://", Qt::CaseInsensitive)
        || target.startsWith(u"apollo+https://", Qt::CaseInsensitive);
}

Result<Settings> settingsFor(const QString &target, const ConnectOptions &options)
{
    const QString plain = isPortalTarget(target) ? target.mid(SchemePrefix.size()) : target;
    if (!isPortalTarget(SchemePrefix.toString() + plain))
        return fail(ErrorKind::Invalid, QObject::tr("Write the portal as apollo+https://HOST:PORT"));
    LETO_TRY(server, serverSettings(plain.section(u'?', 0, 0), options));
    Settings settings{server.url, SchemePrefix.toString() + server.url.toString(), server.token, server.authorities};
    const QUrlQuery query(plain.section(u'?', 1));
    for (const auto &[name, value] : query.queryItems(QUrl::FullyDecoded))
        LETO_CHECK(takeSetting(settings, name, value));
    settings.location = withQuery(settings.location, query);
    return settings;
}

} // namespace leto::portal
