#include "app/cli/command.h"
#include "app/cli/table.h"

namespace leto::cli {
namespace {

Status printEnvironments(Session &session, std::span<const Environment> environments)
{
    JsonWriter json = session.beginJson();
    json.beginArray();
    Table table;
    for (const Environment &environment : environments) {
        json.beginObject(JsonStyle::Inline).member("name", environment.name);
        json.member("protected", environment.isProtected).endObject();
        table.add({label(environment.name), environment.isProtected ? toUtf8(QObject::tr("protected")) : ""});
    }
    if (session.options.json)
        session.print(json.endArray());
    else
        table.print(session.out);
    return Status::Done;
}

class EnvListCommand : public Command {
public:
    QString summary() const override { return QObject::tr("List the environments in their order"); }

    void define(Syntax &syntax) override
    {
        syntax.details = QObject::tr("Order and protection belong to an environment's name, in every app.");
    }

    Result<Status> run(Session &session) override
    {
        LETO_TRY(catalog, session.catalog());
        return printEnvironments(session, catalog.environments);
    }
};

/// Changes the settings of the environments that it is given by name.
class EnvEditCommand : public Command {
public:
    void define(Syntax &syntax) override
    {
        syntax.argument("ENV", m_names, QObject::tr("The name of an environment, without an app"));
    }

    Result<Status> run(Session &session) override
    {
        LETO_TRY(catalog, session.catalog());
        std::vector<Environment> &environments = catalog.environments;
        std::vector<std::size_t> named;
        for (const std::string &name : m_names) {
            const auto found = std::ranges::find_if(
                environments, [&](const Environment &known) { return sameName(known.name, name); });
            if (found == environments.end())
                return fail(ErrorKind::NotFound, QObject::tr("No app has an environment %1"), inQuotes(name));
            if (std::ranges::count(named, found - environments.begin()) > 0)
                return fail(ErrorKind::Invalid, QObject::tr("%1 is given more than once"), inQuotes(name));
            named.push_back(found - environments.begin());
        }
        edit(environments, named);
        LETO_TRY(backend, session.backend());
        LETO_CHECK(await(backend->setEnvironments(environments)));
        return printEnvironments(session, environments);
    }

protected:
    virtual void edit(std::vector<Environment> &environments, const std::vector<std::size_t> &named) const = 0;

private:
    std::vector<std::string> m_names;
};

class EnvOrderCommand : public EnvEditCommand {
public:
    QString summary() const override { return QObject::tr("Set the order in which changes travel: dev staging prod"); }

protected:
    /// The named ones swap among their own places, so the others stay where they are.
    void edit(std::vector<Environment> &environments, const std::vector<std::size_t> &named) const override
    {
        const std::vector<Environment> before = environments;
        std::vector<std::size_t> places = named;
        std::ranges::sort(places);
        for (std::size_t i = 0; i < named.size(); ++i)
            environments[places[i]] = before[named[i]];
    }
};

template<bool IsProtected>
class EnvProtectionCommand : public EnvEditCommand {
public:
    QString summary() const override
    {
        return IsProtected ? QObject::tr("Warn before each release to an environment")
                           : QObject::tr("Stop warning before releases to an environment");
    }

protected:
    void edit(std::vector<Environment> &environments, const std::vector<std::size_t> &named) const override
    {
        for (const std::size_t index : named)
            environments[index].isProtected = IsProtected;
    }
};

using EnvProtectCommand = EnvProtectionCommand<true>;
using EnvUnprotectCommand = EnvProtectionCommand<false>;

LETO_COMMAND(EnvListCommand, "env list", Topic::Environments);
LETO_COMMAND(EnvOrderCommand, "env order", Topic::Environments);
LETO_COMMAND(EnvProtectCommand, "env protect", Topic::Environments);
LETO_COMMAND(EnvUnprotectCommand, "env unprotect", Topic::Environments);

} // namespace
} // namespace leto::cli
