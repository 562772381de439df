#include "app/desktop/compare/column_spec.h"

#include "app/desktop/connections/connection.h"

#include <QFileInfo>

namespace leto {

namespace {

QString withSection(const QString &label, const std::string &section)
{
    return label + " [" + printable(section) + ']';
}

} // namespace

QString ColumnSpec::label() const
{
    if (!section.empty())
        return withSection(ColumnSpec{kind, address, release, location, {}, time, branch}.label(), section);
    const QString name = toQString(address.toShortString());
    if (kind == ColumnKind::File)
        return location;
    if (kind == ColumnKind::Connection)
        return fill(QObject::tr("%1 on %2"), name, branch.isEmpty() ? location : branch);
    if (kind == ColumnKind::Moment)
        return name + u'@' + toLocalString(time);
    return kind == ColumnKind::Release ? name + u'@' + QString::number(release) : name;
}

QString ColumnSpec::shortLabel(const Address &home) const
{
    if (!section.empty())
        return withSection(ColumnSpec{kind, address, release, location, {}, time, branch}.shortLabel(home), section);
    if (kind == ColumnKind::File)
        return QFileInfo(location).fileName();
    std::string name = address.env;
    if (!sameName(address.app, home.app) || !sameName(address.name, home.name))
        name = address.toShortString();
    else if (!sameName(address.cluster, DefaultCluster))
        name += '/' + address.cluster;
    if (kind == ColumnKind::Connection)
        return fill(QObject::tr("%1 on %2"), name, branch.isEmpty() ? ConnectionSpec{location}.title() : branch);
    if (kind == ColumnKind::Moment)
        return toQString(name) + u'@' + toLocalString(time);
    return toQString(kind == ColumnKind::Release ? name + '@' + std::to_string(release) : name);
}

QVariantMap ColumnSpec::save() const
{
    return {{"kind", toQString(nameOf(kind))},
            {"address", toQString(address.toString())},
            {"release", qint64{release}},
            {"location", location},
            {"section", toQString(section)},
            {"time", QString::number(time.time_since_epoch().count())},
            {"branch", branch}};
}

std::optional<ColumnSpec> ColumnSpec::restore(const QVariantMap &saved)
{
    const auto savedKind = fromName<ColumnKind>(toUtf8(saved.value("kind").toString()));
    const auto savedAddress = Address::parse(toUtf8(saved.value("address").toString()));
    if (!savedKind || !savedAddress)
        return {};
    return ColumnSpec{*savedKind,
                      *savedAddress,
                      saved.value("release").toLongLong(),
                      saved.value("location").toString(),
                      toUtf8(saved.value("section").toString()),
                      Time(std::chrono::microseconds(saved.value("time").toLongLong())),
                      saved.value("branch").toString()};
}

} // namespace leto
