#include "core/checks/rule_editing.h"

#include "core/document/document.h"

namespace leto {

Result<> validateRulesOwner(std::string_view app)
{
    return app == "*" ? Result<>() : validateName(app);
}

/// Checks the rules, and gives each the app's name as it is spelt there.
Result<std::vector<Rule>> adoptRules(std::vector<Rule> rules, const std::string &app)
{
    constexpr std::size_t MostRules = 10'000;
    if (rules.size() > MostRules)
        return fail(ErrorKind::Invalid, QObject::tr("An app can have at most %1 rules"), MostRules);
    for (Rule &rule : rules) {
        if (!rule.app.empty() && !sameName(rule.app, app))
            return fail(ErrorKind::Invalid, QObject::tr("The rule for %1 is for the app %2, not %3"),
                        inQuotes(rule.key), inQuotes(rule.app), inQuotes(app));
        rule.app = app;
        if (auto valid = validateRule(rule); !valid)
            return failAt(fill(QObject::tr("The rule for %1"), inQuotes(rule.key)), valid.error());
    }
    return rules;
}

Result<> checkRulesBase(std::string_view app, std::span<const Rule> current, std::span<const Rule> base,
                        std::span<const Rule> wanted)
{
    if (std::ranges::equal(current, wanted) || std::ranges::equal(current, base))
        return {};
    return fail(ErrorKind::Conflict,
                QObject::tr("The rules of %1 have changed since you opened them. Nothing was saved"), app);
}

void addLine(Breach &breach, int line)
{
    if (line > 0)
        breach.problem = toUtf8(fill(QObject::tr("Line %1: %2"), line, toQString(breach.problem)));
}

void addLines(std::span<Breach> breaches, const Document &document)
{
    for (Breach &breach : breaches) {
        if (const KeyPlace *place = document.placeOf(breach.key))
            addLine(breach, place->line);
    }
}

void addToReport(RuleReport &report, std::vector<Breach> breaches)
{
    constexpr std::size_t MostReported = 1000;
    report.total += breaches.size();
    breaches.resize(std::min(breaches.size(), MostReported - report.breaches.size()));
    std::ranges::move(breaches, std::back_inserter(report.breaches));
}

Failure refuseBreaches(std::span<const Breach> breaches, const QString &hint)
{
    constexpr std::size_t MostNamed = 10;
    QStringList lines;
    for (const Breach &breach : breaches.first(std::min(breaches.size(), MostNamed)))
        lines.append(describeBreach(breach));
    if (breaches.size() > MostNamed)
        lines.append(fill(QObject::tr("and %1 more"), breaches.size() - MostNamed));
    if (!hint.isEmpty())
        lines.append(hint);
    return Failure(Error{ErrorKind::Invalid, lines.join(u'\n')});
}

} // namespace leto
