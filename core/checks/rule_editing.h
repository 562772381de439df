#pragma once

#include "core/checks/rule_set.h"

/// What every store that keeps rules does to take new ones, and to tell of breaches.
namespace leto {

/// The name of an app, or "*" for all.
Result<> validateRulesOwner(std::string_view app);
/// Checks the rules, and gives each the app's name as it is spelt there.
Result<std::vector<Rule>> adoptRules(std::vector<Rule> rules, const std::string &app);
/// A conflict unless the app's current rules are those that the author read or, as after a resend, those wanted.
Result<> checkRulesBase(std::string_view app, std::span<const Rule> current, std::span<const Rule> base,
                        std::span<const Rule> wanted);

/// Names the line of a document that has the key, unless that is 0.
void addLine(Breach &breach, int line);
void addLines(std::span<Breach> breaches, const Document &document);
void addToReport(RuleReport &report, std::vector<Breach> breaches);
Failure refuseBreaches(std::span<const Breach> breaches, const QString &hint = {});

} // namespace leto
