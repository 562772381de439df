#include "app/cli/consent.h"

#include "app/cli/finding_printer.h"
#include "core/model/change/finding_kinds.h"
#include "core/platform/terminal.h"
#include "core/text/characters.h"

namespace leto::cli {

Result<bool> askYesOrNo(Output &terminal, const QString &question)
{
    terminal.write(toUtf8(question + " [y/N] "));
    LETO_CHECK(terminal.flush());
    std::string answer = platform::readLine();
    if (answer.empty())
        terminal.line();
    else if (answer.ends_with('\n'))
        answer.pop_back();
    return sameName(trimmed(answer), "y") || sameName(trimmed(answer), "yes");
}

void ConsentOptions::define(Syntax &syntax)
{
    std::string unused;
    Parameter &option = syntax.option("--accept", "KIND", unused,
                                      QObject::tr("Consent to findings of this kind; repeat it, or use commas"));
    option.repeats = true;
    std::ranges::copy_if(EnumNames<FindingKind>::values, std::back_inserter(option.choices),
                         [](std::string_view name) { return takesConsent(*fromName<FindingKind>(name)); });
    option.store = [this, kinds = option.choices](const std::string &text) -> Result<> {
        for (const QString &part : toQString(text).split(u',')) {
            const std::string name = toUtf8(part.trimmed());
            if (std::ranges::count(kinds, name) == 0)
                return notAChoice(name, kinds);
            accept.add(*fromName<FindingKind>(name));
        }
        return {};
    };
}

std::vector<Finding> ConsentOptions::lacking(std::span<const Finding> findings) const
{
    std::vector<Finding> implied;
    if (isImplied)
        std::ranges::copy_if(findings, std::back_inserter(implied), isImplied);
    Consent given = Consent::to(implied);
    given.add(accept);
    return given.lacking(findings);
}

Result<bool> ConsentOptions::send(Output *terminal, const std::function<Result<>(const Consent &)> &attempt) const
{
    for (Consent given = accept;;) {
        const Result<> sent = attempt(given);
        if (sent)
            return true;
        const auto &wanted = sent.error().findings;
        if (!wanted || given.lacking(*wanted).empty())
            return Failure(sent.error());
        if (const std::vector<Finding> open = lacking(*wanted); !open.empty()) {
            if (!terminal)
                return Failure(refuseWithoutConsent(open).error());
            printFindings(*terminal, open);
            LETO_TRY(agreed,
                     askYesOrNo(*terminal, fill(QObject::tr("Do you consent to %1?"), kindsOf(open).join(u','))));
            if (!agreed)
                return false;
        }
        given.add(Consent::to(*wanted));
    }
}

} // namespace leto::cli
