#include "installer/reference/writers.h"

namespace leto::reference {
namespace {

/// One line of text that roff prints as it is, so that an option or an example can be copied.
QString roffLine(QString text)
{
    text.replace("\\", "\\e").replace("-", "\\-").replace("'", "\\(aq").replace("\"", "\\(dq");
    return "\\&" + text + u'\n';
}

QString roffParagraphs(const QStringList &paragraphs)
{
    QString text;
    for (const QString &paragraph : paragraphs)
        text += ".PP\n" + roffLine(paragraph);
    return text;
}

QString roffParameters(const Usage &usage)
{
    QString text;
    for (const cli::Parameter &parameter : usage.parameters) {
        const QString lead = namesOf(parameter).join(", ") + u' ' + toQString(parameter.valueName);
        const QString choices = parameter.choices.empty() ? QString() : ": " + choicesOf(parameter).join(", ");
        text += ".TP\n.B " + roffLine(lead.trimmed()) + roffLine(parameter.help + choices);
    }
    return text;
}

QString roffCommands(const Usage &parent)
{
    QString text;
    for (const Usage &command : parent.commands) {
        if (!command.synopsis.isEmpty()) {
            text += ".SS " + roffLine(command.synopsis) + roffLine(command.summary + u'.')
                + roffParagraphs(command.paragraphs) + roffParameters(command);
        }
        for (const QString &example : command.examples)
            text += ".PP\n.RS 4\n" + roffLine("$ " + example) + ".RE\n";
        text += roffCommands(command);
    }
    return text;
}

} // namespace

QString manualPage(const Usage &program, const QString &version)
{
    const QString name = program.words.front();
    QStringList others{"leto(1)", "letoctl(1)", "letod(1)"};
    others.removeAll(name + "(1)");
    QString page =
        fill(QStringLiteral(".TH %1 1 \"\" \"Leto %2\" \"Leto manual\"\n.nh\n.ad l\n"), name.toUpper(), version);
    page += ".SH NAME\n" + name + " \\- " + roffLine(program.summary);
    page += ".SH SYNOPSIS\n" + roffLine(program.synopsis);
    if (!program.paragraphs.isEmpty())
        page += ".SH DESCRIPTION\n" + roffParagraphs(program.paragraphs);
    page += ".SH OPTIONS\n" + roffParameters(program);
    if (!program.commands.empty())
        page += ".SH COMMANDS\n" + roffCommands(program);
    return page + ".SH SEE ALSO\n" + roffLine(others.join(", "))
        + roffParagraphs({"The manual is installed in share/doc/" + name + "/manual."});
}

} // namespace leto::reference
