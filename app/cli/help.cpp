#include "app/cli/help.h"

namespace leto::cli {
namespace {

constexpr std::size_t HelpWidth = 100;

/// Prints `lead`, then the text from column `indent`, broken at spaces.
void printWrapped(Output &output, std::string lead, std::size_t indent, const QString &text)
{
    const std::size_t width = std::min(HelpWidth, output.width().value_or(HelpWidth));
    if (!lead.empty() && displayWidth(lead) + 2 > indent)
        output.line(std::exchange(lead, {}));
    std::string line = lead + std::string(indent - displayWidth(lead), ' ');
    bool hasWord = false;
    for (const QString &part : text.split(u' ')) {
        const std::string word = toUtf8(part);
        if (hasWord && displayWidth(line) + 1 + displayWidth(word) > width)
            output.line(std::exchange(line, std::string(indent, ' ')));
        else if (hasWord)
            line += ' ';
        line += word;
        hasWord = true;
    }
    output.line(line);
}

void printHeading(Output &output, const QString &heading)
{
    output.line('\n' + output.bold(toUtf8(heading)));
}

void printParameters(Output &output, const QString &heading, const Syntax &syntax, bool positional)
{
    constexpr std::size_t Indent = 28;
    bool isFirst = true;
    for (const Parameter &parameter : syntax.parameters) {
        if (parameter.isPositional() != positional)
            continue;
        if (std::exchange(isFirst, false))
            printHeading(output, heading);
        std::string lead = "  ";
        if (!positional)
            lead += (parameter.shortName.empty() ? "    " : parameter.shortName + ", ") + parameter.longName + ' ';
        QString help = parameter.help;
        for (const std::string_view choice : parameter.choices)
            help += (choice == parameter.choices.front() ? ": " : ", ") + toQString(choice);
        printWrapped(output, lead + parameter.valueName, Indent, help);
    }
}

void printGlobalOptions(Output &output)
{
    GlobalOptions options;
    Syntax syntax;
    options.define(syntax);
    printParameters(output, QObject::tr("Options of every command"), syntax, false);
}

QString headingOf(Topic topic)
{
    const std::array headings{QObject::tr("Namespaces"),   QObject::tr("Items"),         QObject::tr("Plans"),
                              QObject::tr("Releases"),     QObject::tr("Proposals"),     QObject::tr("Environments"),
                              QObject::tr("Applications"), QObject::tr("Administration")};
    return headings.at(static_cast<std::size_t>(topic));
}

} // namespace

std::string usageOf(const CommandInfo &info, const Syntax &syntax)
{
    std::string usage = "letoctl " + std::string(info.name);
    std::string tail;
    for (const Parameter &parameter : syntax.parameters) {
        const std::string value = parameter.valueName + (parameter.repeats ? "..." : "");
        if (parameter.followsDashes)
            tail = " -- " + value;
        else if (parameter.isPositional())
            usage += parameter.isRequired ? ' ' + value : " [" + value + ']';
        else if (parameter.isRequired)
            usage += ' ' + (parameter.shortName.empty() ? parameter.longName : parameter.shortName) + ' ' + value;
    }
    return usage + " [OPTIONS]" + tail;
}

QString programSummary()
{
    return QObject::tr("Reads, edits, compares and releases the configuration in a Leto store.");
}

QStringList programNotes()
{
    return {QObject::tr("An ADDRESS is APP/ENV/CLUSTER/NAMESPACE. APP/ENV/NAMESPACE means the cluster \"default\", and "
                        "APP/ENV also means the namespace \"application\"."),
            QObject::tr("Exit status: 0 done or no difference, 1 differences found, 2 bad usage or input, 3 conflict, "
                        "4 not permitted, 5 busy or unreachable.")};
}

void printProgramHelp(Output &output, std::string_view family)
{
    constexpr std::size_t Indent = 20;
    const std::string prefix = family.empty() ? std::string() : std::string(family) + ' ';
    output.line(programSummary());
    output.line();
    output.line(fill(QObject::tr("Usage: letoctl %1COMMAND [ARGUMENTS] [OPTIONS]"), prefix));
    std::optional<Topic> topic;
    for (const CommandInfo &info : commands()) {
        if (!info.name.starts_with(prefix))
            continue;
        if (std::exchange(topic, info.topic) != info.topic)
            printHeading(output, headingOf(info.topic));
        printWrapped(output, "  " + std::string(info.name), Indent, info.create()->summary());
    }
    printGlobalOptions(output);
    for (const QString &paragraph :
         programNotes() + QStringList{QObject::tr("\"letoctl COMMAND --help\" describes a command.")}) {
        output.line();
        printWrapped(output, {}, 0, paragraph);
    }
}

void printCommandHelp(Output &output, const CommandInfo &info)
{
    const std::unique_ptr<Command> command = info.create();
    Syntax syntax;
    command->define(syntax);
    output.line(command->summary());
    output.line();
    output.line(fill(QObject::tr("Usage: %1"), usageOf(info, syntax)));
    for (const QString &paragraph : syntax.details.split(u'\n', Qt::SkipEmptyParts)) {
        output.line();
        printWrapped(output, {}, 0, paragraph);
    }
    printParameters(output, QObject::tr("Arguments"), syntax, true);
    printParameters(output, QObject::tr("Options"), syntax, false);
    printGlobalOptions(output);
    if (!syntax.examples.empty())
        printHeading(output, QObject::tr("Examples"));
    for (const std::string &example : syntax.examples)
        output.line("  letoctl " + example);
}

} // namespace leto::cli
