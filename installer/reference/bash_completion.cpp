#include "installer/reference/writers.h"

namespace leto::reference {
namespace {

/// %1 is the program, and %2 the cases that describe it and its commands.
constexpr auto BashScript = R"bash(# Completion for %1, generated from its option definitions.

# A value is "-" for any text, "/" for a path, or a list of choices.
_%1_describe() {
    case $1 in
%2    esac
}

_%1() {
    local cur prev words cword split
    _init_completion -s -n : || return
    local command=%1 commands='' flags='' arguments=() rest=- value='' count=0 ended='' word
    local -A options=()
    _%1_describe "$command"
    for word in "${words[@]:1:cword-1}"; do
        if [[ $value ]]; then
            value=
        elif [[ ! $ended && $word == -- ]]; then
            ended=1
        elif [[ ! $ended && $word == -?* ]]; then
            value=${options[$word]-}
        elif [[ " $commands " == *" $word "* ]]; then
            command+=" $word" commands=
            _%1_describe "$command"
        else
            count=$((count + 1))
        fi
    done
    if [[ $split == true ]]; then
        value=${options[$prev]--}
    elif [[ ! $value && ! $ended && $cur == -* ]]; then
        value="$flags ${!options[*]}"
    elif [[ ! $value ]]; then
        value=${commands:-${arguments[count]-$rest}}
    fi
    case $value in
    -) ;;
    /) _filedir ;;
    *) mapfile -t COMPREPLY < <(compgen -W "$value" -- "$cur") ;;
    esac
}

complete -F _%1 %1
)bash";

QString bashValue(const cli::Parameter &parameter)
{
    if (!parameter.choices.empty())
        return u'\'' + choicesOf(parameter).join(u' ') + u'\'';
    return takesPath(parameter) ? "/" : "-";
}

QString bashCases(const Usage &usage)
{
    QStringList lines;
    for (const cli::Parameter &parameter : usage.parameters) {
        if (parameter.isPositional())
            lines.append(fill(QString(parameter.repeats ? "rest=%1" : "arguments+=(%1)"), bashValue(parameter)));
        for (const QString &name : namesOf(parameter)) {
            lines.append(parameter.valueName.empty() ? "flags+=' " + name + u'\''
                                                     : "options[" + name + "]=" + bashValue(parameter));
        }
    }
    QString nested;
    for (const Usage &command : usage.commands) {
        lines.append("commands+=' " + command.words.back() + u'\'');
        nested += bashCases(command);
    }
    return "    '" + usage.words.join(u' ') + "')\n        " + lines.join("\n        ") + "\n        ;;\n" + nested;
}

} // namespace

QString bashCompletion(const Usage &program)
{
    return fill(QString(BashScript), program.words.front(), bashCases(program));
}

} // namespace leto::reference
