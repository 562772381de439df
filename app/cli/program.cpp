#include "app/cli/program.h"

#include "app/cli/help.h"
#include "app/cli/patterns.h"

#include <QCoreApplication>

namespace leto::cli {
namespace {

Result<> checkEncoding(const Words &words)
{
    for (std::size_t i = 0; i < words.size(); ++i) {
        if (const auto fault = findTextFault(words[i]))
            return fail(ErrorKind::Invalid, QObject::tr("Argument %1 (%2) %3"), i + 1, inQuotes(words[i]), *fault);
    }
    return {};
}

bool isFamily(const std::string &name)
{
    return std::ranges::any_of(commands(), [&](const CommandInfo &info) { return info.name.starts_with(name + ' '); });
}

Status printVersion(Session &session)
{
    const QString version = QCoreApplication::applicationVersion();
    JsonWriter json = session.beginJson();
    if (session.options.json)
        session.print(json.beginObject().member("version", version).endObject());
    else
        session.out.line(QStringLiteral("letoctl ") + version);
    return Status::Done;
}

Result<std::unique_ptr<Command>> commandFor(const CommandInfo &info, const Words &words, const Address &address)
{
    std::unique_ptr<Command> command = info.create();
    Syntax syntax;
    command->define(syntax);
    GlobalOptions alreadyRead;
    alreadyRead.define(syntax);
    LETO_TRY(arguments, takeOptions(syntax, words));
    arguments.front() = address.toString();
    LETO_CHECK(takeArguments(syntax, arguments));
    return command;
}

Result<Status> runCommand(Session &session, const CommandInfo &info, const Words &words)
{
    const std::unique_ptr<Command> command = info.create();
    Syntax syntax;
    command->define(syntax);
    session.options.define(syntax);
    const auto misused = [&](Error error) {
        return withHint(
            std::move(error),
            fill(QObject::tr("Usage: %1\n\"letoctl %2 --help\" says more."), usageOf(info, syntax), info.name));
    };

    const Result<Words> arguments = takeOptions(syntax, words);
    if (session.options.help) {
        printCommandHelp(session.out, info);
        return Status::Done;
    }
    if (session.options.version)
        return printVersion(session);
    if (!arguments)
        return misused(arguments.error());
    if (auto taken = takeArguments(syntax, *arguments); !taken)
        return misused(taken.error());
    const auto first = std::ranges::find_if(syntax.parameters, &Parameter::isPositional);
    const bool hasPattern = first != syntax.parameters.end() && first->valueName == "ADDRESS" && !first->repeats
        && !arguments->empty() && Scope::isPattern(arguments->front());
    if (!hasPattern || !command->runsForEachMatch())
        return command->run(session);
    return runForEachMatch(session, *command, arguments->front(),
                           [&](const Address &address) { return commandFor(info, words, address); });
}

Result<Status> dispatch(Session &session, Words words)
{
    LETO_CHECK(checkEncoding(words));

    Syntax globals;
    session.options.define(globals);
    std::string name;
    while (name.empty() || isFamily(name)) {
        LETO_TRY(rest, takeLeadingOptions(globals, words));
        if (rest.empty())
            break;
        if (name.empty() && rest.front() == "help")
            session.options.help = true;
        else
            name += (name.empty() ? "" : " ") + rest.front();
        words.assign(rest.begin() + 1, rest.end());
        if (const CommandInfo *info = findCommand(name))
            return runCommand(session, *info, words);
        if (name.empty() && rest.front() != "help")
            break;
    }
    if (!name.empty() && !isFamily(name))
        return fail(ErrorKind::Invalid, QObject::tr("There is no command %1. \"letoctl --help\" lists them."),
                    inQuotes(name));
    if (session.options.version)
        return printVersion(session);
    if (!session.options.help && session.options.json)
        return fail(ErrorKind::Invalid, QObject::tr("%1 is missing"), std::string_view("COMMAND"));
    printProgramHelp(session.options.help ? session.out : session.err, name);
    return session.options.help ? Status::Done : Status::BadInput;
}

} // namespace

Status runProgram(Session &session, const Words &words)
{
    Result<Status> result = dispatch(session, words);
    if (auto flushed = session.out.flush(); result && !flushed)
        result = Failure(flushed.error());
    if (result)
        return *result;
    // The error may have come before the options were read, and it must be in JSON all the same.
    const auto optionsEnd = std::ranges::find(words, "--");
    session.options.json = std::find(words.begin(), optionsEnd, "--json") != optionsEnd;
    session.report(result.error());
    return statusOf(result.error().kind);
}

} // namespace leto::cli
