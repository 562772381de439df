#include "installer/reference/usage.h"

#include "app/cli/help.h"
#include "app/desktop/options.h"
#include "app/server/options.h"

#include <CLI/CLI.hpp>

namespace leto::reference {
namespace {

Usage windowUsage()
{
    const WindowOptions options;
    Usage usage{{"leto"},
                options.description,
                fill(QStringLiteral("leto [OPTIONS] [%1 | %2 | %3]"), options.address.name, options.plan.name,
                     options.link.name)};
    usage.parameters.push_back({{}, {}, toUtf8(options.plan.name), options.plan.help});
    usage.parameters.push_back({{}, {}, toUtf8(options.address.name), options.address.help});
    usage.parameters.push_back({{}, {}, toUtf8(options.link.name), options.link.help});
    for (const QCommandLineOption &option : options.all()) {
        const QStringList names = option.names();
        usage.parameters.push_back({"--" + toUtf8(names.back()), names.size() > 1 ? '-' + toUtf8(names.front()) : "",
                                    toUtf8(option.valueName()), option.description()});
    }
    return usage;
}

Usage serverUsage()
{
    ServerOptions options;
    CLI::App app;
    defineServerOptions(app, options);
    Usage usage{
        {"letod"}, toQString(app.get_description()), "letod [OPTIONS]", {toQString(app.get_footer()).simplified()}};
    for (const CLI::Option *option : app.get_options()) {
        const bool isFlag = option->get_items_expected_max() == 0;
        QString help = toQString(option->get_description());
        if (!isFlag && !option->get_default_str().empty())
            help += fill(QStringLiteral(" (default: %1)"), option->get_default_str());
        usage.parameters.push_back({"--" + option->get_lnames().front(),
                                    option->get_snames().empty() ? "" : '-' + option->get_snames().front(),
                                    isFlag ? "" : option->get_type_name(), help});
    }
    return usage;
}

Usage &commandNamed(Usage &parent, const QString &word)
{
    const QStringList words = parent.words + QStringList{word};
    const auto found = std::ranges::find(parent.commands, words, &Usage::words);
    return found != parent.commands.end() ? *found : parent.commands.emplace_back(Usage{words});
}

Usage commandLineUsage()
{
    cli::GlobalOptions options;
    cli::Syntax globals;
    options.define(globals);
    Usage program{{"letoctl"},
                  cli::programSummary(),
                  "letoctl COMMAND [ARGUMENTS] [OPTIONS]",
                  cli::programNotes(),
                  globals.parameters};
    for (const cli::CommandInfo &info : cli::commands()) {
        Usage *usage = &program;
        for (const QString &word : toQString(info.name).split(u' '))
            usage = &commandNamed(*usage, word);
        const std::unique_ptr<cli::Command> command = info.create();
        cli::Syntax syntax;
        command->define(syntax);
        usage->summary = command->summary();
        usage->synopsis = toQString(cli::usageOf(info, syntax));
        usage->paragraphs = syntax.details.split(u'\n', Qt::SkipEmptyParts);
        usage->parameters = syntax.parameters;
        for (const std::string &example : syntax.examples)
            usage->examples.append("letoctl " + toQString(example));
    }
    return program;
}

} // namespace

std::optional<Usage> usageOfProgram(const QString &name)
{
    for (const Usage &usage : {windowUsage(), serverUsage(), commandLineUsage()}) {
        if (usage.words.front() == name)
            return usage;
    }
    return std::nullopt;
}

QStringList namesOf(const cli::Parameter &option)
{
    QStringList names{toQString(option.shortName), toQString(option.longName)};
    names.removeAll(QString());
    return names;
}

QStringList choicesOf(const cli::Parameter &parameter)
{
    QStringList choices;
    for (const std::string_view choice : parameter.choices)
        choices.append(toQString(choice));
    return choices;
}

bool takesPath(const cli::Parameter &parameter)
{
    static const QStringList names{"FILE", "FOLDER", "PATH", "PLAN", "SIDE", "TARGET", "X.letoplan"};
    return names.contains(toQString(parameter.valueName));
}

} // namespace leto::reference
