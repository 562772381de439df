#include "app/desktop/compare/column_spec.h"

#include <QFileInfo>

namespace leto {

QString ColumnSpec::label() const
{
    const QString name = toQString(address.toShortString());
    if (kind == ColumnKind::File)
        return location;
    if (kind == ColumnKind::Connection)
        return fill(QObject::tr("%1 on %2"), name, location);
    return kind == ColumnKind::Release ? name + u'@' + QString::number(release) : name;
}

QString ColumnSpec::shortLabel(const Address &home) const
{
    if (kind == ColumnKind::File)
        return QFileInfo(location).fileName();
    std::string name = address.env;
    if (!sameName(address.app, home.app) || !sameName(address.name, home.name))
        name = address.toShortString();
    else if (!sameName(address.cluster, DefaultCluster))
        name += '/' + address.cluster;
    if (kind == ColumnKind::Connection)
        return fill(QObject::tr("%1 on %2"), name, QFileInfo(location).fileName());
    return toQString(kind == ColumnKind::Release ? name + '@' + std::to_string(release) : name);
}

QVariantMap ColumnSpec::save() const
{
    return {{"kind", toQString(nameOf(kind))},
            {"address", toQString(address.toString())},
            {"release", qint64{release}},
            {"location", location}};
}

std::optional<ColumnSpec> ColumnSpec::restore(const QVariantMap &saved)
{
    const auto savedKind = fromName<ColumnKind>(toUtf8(saved.value("kind").toString()));
    const auto savedAddress = Address::parse(toUtf8(saved.value("address").toString()));
    if (!savedKind || !savedAddress)
        return {};
    return ColumnSpec{*savedKind, *savedAddress, saved.value("release").toLongLong(),
                      saved.value("location").toString()};
}

std::vector<Address> acrossEnvironments(const Catalog &catalog, const Address &address)
{
    const bool isDefault = sameName(address.cluster, DefaultCluster);
    std::vector<Address> addresses;
    for (const NamespaceInfo &info : catalog.within({{address.app, "*", isDefault ? "*" : address.cluster}})) {
        const Address there{address.app, info.address.env, address.cluster, address.name};
        // What the user may not view is not in the catalog, and must not pass for missing.
        if ((addresses.empty() || addresses.back() != there) && catalog.allows(Role::View, Scope::of(there)))
            addresses.push_back(there);
    }
    if (!isDefault && addresses.size() == 1) {
        const Address base{address.app, addresses.front().env, std::string(DefaultCluster), address.name};
        if (catalog.find(base))
            addresses.insert(addresses.begin(), base);
    }
    return addresses;
}

std::vector<Address> namesakesOf(const Catalog &catalog, const Address &address)
{
    std::vector<Address> addresses;
    for (const NamespaceInfo &info : catalog.within({{address.app, "*", "*", address.name}}))
        addresses.push_back(info.address);
    return addresses;
}

} // namespace leto
