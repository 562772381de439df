#include "core/client/nacos/settings.h"

#include "core/client/server_settings.h"
#include "core/formats/layout.h"

namespace leto::nacos {
namespace {

constexpr QStringView NacosPrefix = u"nacos+";

Result<> takeNacosSetting(Settings &settings, const QString &name, const QString &value)
{
    if (name == u"layout") {
        LETO_TRY(layout, Layout::parse(toUtf8(value)));
        if (layout->depth() > 0 || value.contains(u"{cluster}"))
            return fail(ErrorKind::Invalid,
                        QObject::tr("A data id has no folders, and its group is the cluster. Give spring, or a pattern "
                                    "such as {app}-{namespace}"));
        settings.layout = toUtf8(value);
    } else if (name == u"namespaces") {
        for (const QString &space : value.split(u',')) {
            LETO_CHECK(validateName(toUtf8(space)));
            settings.spaces.push_back(toUtf8(space));
        }
    } else {
        return fail(ErrorKind::Invalid, QObject::tr("A Nacos URL takes layout=LAYOUT and namespaces=A,B, not %1"),
                    inQuotes(toUtf8(name)));
    }
    return {};
}

} // namespace

bool isNacosTarget(const QString &target)
{
    return target.startsWith(u"nacos+http://", Qt::CaseInsensitive)
        || target.startsWith(u"nacos+https://", Qt::CaseInsensitive);
}

Result<Settings> settingsFor(const QString &target, const ConnectOptions &options)
{
    const QString plain = target.mid(NacosPrefix.size()).section(u'?', 0, 0);
    LETO_TRY(server, serverSettings(plain, options));
    const QUrlQuery query(target.section(u'?', 1));
    Settings settings{.url = server.url,
                      .location = withQuery(NacosPrefix.toString() + server.url.toString(), query),
                      .token = server.token,
                      .authorities = server.authorities,
                      .listingAge = options.listingAge};
    if (settings.url.path().isEmpty())
        settings.url.setPath(QStringLiteral("/nacos"));
    for (const auto &[name, value] : query.queryItems(QUrl::FullyDecoded))
        LETO_CHECK(takeNacosSetting(settings, name, value));
    return settings;
}

} // namespace leto::nacos
