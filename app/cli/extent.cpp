#include "app/cli/extent.h"

namespace leto::cli {
namespace {

Result<Scope> scopeOfShape(const std::string &text, std::string_view shape)
{
    if (std::ranges::count(text, '/') != std::ranges::count(shape, '/'))
        return fail(ErrorKind::Invalid, QObject::tr("%1 is not of the form %2"), inQuotes(text), shape);
    Scope scope;
    for (const QString &part : toQString(text).split(u'/')) {
        if (auto valid = validateName(scope.parts.emplace_back(toUtf8(part))); !valid && part != u'*')
            return failAt(inQuotes(text), valid.error());
    }
    return scope;
}

} // namespace

void Extent::define(Syntax &syntax)
{
    syntax.argument("ADDRESS", m_address, QObject::tr("One namespace, with its name spelled out"));
    syntax.option("--app", "APP", m_app, QObject::tr("Every namespace of an app"));
    syntax.option("--env", "APP/ENV", m_environment, QObject::tr("Every namespace of an environment"));
    syntax.option("--cluster", "APP/ENV/CLUSTER", m_cluster, QObject::tr("Every namespace of a cluster"));
}

Result<Scope> Extent::scope() const
{
    const std::array given{m_address, m_app, m_environment, m_cluster};
    if (std::ranges::count_if(given, [](const auto &text) { return text.has_value(); }) != 1)
        return fail(ErrorKind::Invalid, QObject::tr("Give exactly one of ADDRESS, --app, --env and --cluster"));
    if (m_app == "*")
        return fail(ErrorKind::Invalid, QObject::tr("--app takes the name of one app"));
    if (m_app)
        return scopeOfShape(*m_app, "APP");
    if (m_environment)
        return scopeOfShape(*m_environment, "APP/ENV");
    if (m_cluster)
        return scopeOfShape(*m_cluster, "APP/ENV/CLUSTER");
    if (validateName(*m_address))
        return fail(ErrorKind::Invalid, QObject::tr("For the whole app, write --app %1"), *m_address);
    if (Scope::isPattern(*m_address) && std::ranges::count(*m_address, '/') > 1)
        return Scope::parsePattern(*m_address);
    if (Scope::isPattern(*m_address))
        return fail(
            ErrorKind::Invalid,
            QObject::tr("%1 can mean two things. Add the namespace's name, or write --env %1 for the environments."),
            *m_address);
    LETO_TRY(address, Address::parse(*m_address));
    if (std::ranges::count(*m_address, '/') == 1)
        return fail(ErrorKind::Invalid,
                    QObject::tr("%1 can mean two things. Write %2 for the namespace, or --env %1 for the environment."),
                    *m_address, address.toShortString());
    return Scope::of(address);
}

} // namespace leto::cli
