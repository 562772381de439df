#include "installer/reference/writers.h"

#include <QRegularExpression>

namespace leto::reference {
namespace {

/// %1 is the function, %2 the options, and %3 the commands with their summaries.
constexpr auto ZshFamily = R"zsh(%1() {
    local curcontext=$curcontext state state_descr line
    local -A opt_args
    local -a names=(%3)
    _arguments -C -s %2 '(-): :->command' '(-)*:: :->rest' && return
    case $state in
    command) _describe command names ;;
    rest) (( $+functions[%1_$words[1]] )) && %1_$words[1] ;;
    esac
}

)zsh";

QString zshQuoted(QString text)
{
    return u'\'' + text.replace("'", R"('\'')") + u'\'';
}

QString zshEscaped(QString text)
{
    static const QRegularExpression special(R"re(([\[\]:\\]))re");
    return text.replace(special, R"(\\1)");
}

QString zshValue(const cli::Parameter &parameter)
{
    const QString lead = u':' + zshEscaped(toQString(parameter.valueName)) + u':';
    if (!parameter.choices.empty())
        return lead + u'(' + choicesOf(parameter).join(u' ') + u')';
    if (takesPath(parameter))
        return lead + "_files";
    // Without the guard, the hint for free text keeps an option in its place from being completed.
    return lead + fill(QStringLiteral(R"( _guard "^-*" "%1")"), parameter.valueName);
}

QStringList zshSpecifications(const Usage &usage)
{
    QStringList specifications;
    for (const cli::Parameter &parameter : usage.parameters) {
        const QString repeats = parameter.repeats ? "*" : "";
        const QString help = u'[' + zshEscaped(parameter.help) + u']';
        if (parameter.isPositional())
            specifications.append(zshQuoted(repeats + zshValue(parameter)));
        for (const QString &name : namesOf(parameter)) {
            const QString valued = (name.startsWith("--") ? "=" : "+") + help + zshValue(parameter);
            specifications.append(zshQuoted(repeats + name + (parameter.valueName.empty() ? help : valued)));
        }
    }
    return specifications;
}

QString zshFunction(const Usage &usage)
{
    return "__" + usage.words.join(u'_');
}

QString zshFunctions(const Usage &usage, const QStringList &inherited)
{
    const QStringList specifications = inherited + zshSpecifications(usage);
    const QString arguments = specifications.join(" \\\n        ");
    if (usage.commands.empty())
        return zshFunction(usage) + "() {\n    _arguments -s -S " + arguments + "\n}\n\n";
    QString nested;
    QStringList names;
    for (const Usage &command : usage.commands) {
        nested += zshFunctions(command, specifications);
        names.append(
            zshQuoted(command.words.back() + (command.summary.isEmpty() ? QString() : u':' + command.summary)));
    }
    return nested + fill(QString(ZshFamily), zshFunction(usage), arguments, names.join("\n        "));
}

} // namespace

QString zshCompletion(const Usage &program)
{
    return "#compdef " + program.words.front() + "\n# Generated from the program's option definitions.\n\n"
        + zshFunctions(program, {}) + zshFunction(program) + " \"$@\"\n";
}

} // namespace leto::reference
