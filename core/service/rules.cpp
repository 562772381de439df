#include "core/service/rules.h"

#include "core/service/guard_handlers.h"
#include "core/service/rule_book.h"
#include "core/service/secrets.h"

#include <QStringList>

#include <set>
#include <unordered_set>

namespace leto::service {
namespace {

constexpr std::size_t MostRules = 10'000;
constexpr std::size_t MostReportedBreaches = 1000;

RuleSet::SecretOpener secretOpenerOf(Call &call, const NamespaceInfo &info)
{
    return [&call, &info](const Item &item) { return valueToCheck(call, info, item); };
}

enum class WithSecrets { No, WhereRevealable };

/// Over the app's namespaces that the caller may view.
Result<RuleReport> reportBreaches(Call &call, std::string_view app, std::span<const Rule> rules, WithSecrets secrets)
{
    std::map<std::string, const NamespaceInfo *> namespaces;
    for (const auto &[id, info] : call.ledger.namespaces()) {
        if (!info.deleted && info.release > 0 && sameName(info.address.app, app) && call.may(Role::View, info))
            namespaces.emplace(folded(info.address.toString()), &info);
    }
    RuleReport report;
    for (const auto &[address, info] : namespaces) {
        const RuleSet ruleSet(rules, info->address);
        if (ruleSet.isEmpty())
            continue;
        LETO_TRY(head, call.ledger.head(*info));
        const bool opens = secrets == WithSecrets::WhereRevealable && call.may(Role::Release, *info);
        LETO_TRY(breaches, ruleSet.checkItems(head.items, true, opens ? secretOpenerOf(call, *info) : nullptr));
        report.total += breaches.size();
        breaches.resize(std::min(breaches.size(), MostReportedBreaches - report.breaches.size()));
        std::ranges::move(breaches, std::back_inserter(report.breaches));
    }
    return report;
}

/// Checks the rules, and gives each the app's name as it is spelt there.
Result<std::vector<Rule>> adoptRules(std::vector<Rule> rules, const std::string &app)
{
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

std::vector<Rule> rulesNotIn(std::span<const Rule> rules, std::span<const Rule> others)
{
    std::unordered_set<std::string> known;
    for (const Rule &other : others)
        known.insert(tagOfRules({&other, 1}));
    std::vector<Rule> rest;
    std::ranges::copy_if(rules, std::back_inserter(rest), [&](const Rule &rule) {
        return !known.contains(tagOfRules({&rule, 1}));
    });
    return rest;
}

Result<> auditRules(Call &call, std::string_view action, std::span<const Rule> rules)
{
    for (const Rule &rule : rules)
        LETO_CHECK(call.audit(action, rule.app, describeRule(rule)));
    return {};
}

/// A gray change is served as it was sent, so what it alters is told by the release and not by its entries' bases.
Result<std::vector<Breach>> findBreachesOfEntries(Call &call, const RuleSet &rules, const Step &step)
{
    if (step.gray != GrayAction::Send || rules.isEmpty())
        return rules.checkEntries(step.entries, secretOpenerOf(call, step.info));
    LETO_TRY(head, call.ledger.head(step.info));
    std::vector<Entry> entries;
    for (const Entry &entry : step.entries) {
        if (ItemPtr released = head.items.find(entry.key()); released || entry.wanted)
            entries.push_back({std::move(released), entry.wanted});
    }
    return rules.checkEntries(entries, secretOpenerOf(call, step.info));
}

/// Among the items that a restored namespace brings back and its entries leave alone.
Result<std::vector<Breach>> findBreachesRestored(Call &call, const RuleSet &rules, const Step &step)
{
    LETO_TRY(head, call.ledger.head(step.info));
    for (const Entry &entry : step.entries) {
        if (!entry.base || !entry.wanted || !sameValue(*entry.base, *entry.wanted))
            head.items.remove(entry.key());
    }
    const bool opens = call.may(Role::Release, step.info);
    return rules.checkItems(head.items, false, opens ? secretOpenerOf(call, step.info) : nullptr);
}

Failure refuseBreaches(std::span<const Breach> breaches, const QString &hint = {})
{
    constexpr std::size_t MostNamed = 10;
    QStringList lines;
    for (const Breach &breach : breaches.first(std::min(breaches.size(), MostNamed)))
        lines.append(describeBreach(breach));
    if (breaches.size() > MostNamed)
        lines.append(fill(QObject::tr("More keys that break a rule: %1"), breaches.size() - MostNamed));
    if (!hint.isEmpty())
        lines.append(hint);
    return Failure(Error{ErrorKind::Invalid, lines.join(u'\n')});
}

} // namespace

Result<> enforceRules(Call &call, const Step &step)
{
    const NamespaceInfo &info = step.info;
    LETO_TRY(book, call.ledger.settings<RuleBook>());
    if (book->isEmpty())
        return {};
    // A new or restored namespace joins the live app of its name; with none, a restored one brings its own back.
    const Revision live = call.ledger.appEpoch(info.address.app);
    const RuleSet rules = book->at(info.address, live != 0 ? live : info.appEpoch, call.ledger.cacheBudget());
    LETO_TRY(breaches, findBreachesOfEntries(call, rules, step));
    if (!breaches.empty())
        return refuseBreaches(breaches);
    // A whole app comes back as it was. Nobody can alter its rules while it is deleted, so a refusal would be final.
    if (step.action != NamespaceAction::Restore || live == 0 || rules.isEmpty())
        return {};
    LETO_TRY(restored, findBreachesRestored(call, rules, step));
    if (restored.empty())
        return {};
    return refuseBreaches(
        restored,
        QObject::tr("To restore the namespace, an admin of the app can remove the rule, and set it again afterwards."));
}

Result<> addVisibleRules(Call &call, Catalog &catalog)
{
    LETO_TRY(book, call.ledger.settings<RuleBook>());
    if (book->isEmpty())
        return {};
    std::map<std::string, std::set<std::string>> visibleNames;
    for (const NamespaceInfo &info : catalog.namespaces) {
        if (!info.deleted)
            visibleNames[folded(info.address.app)].insert({"*", folded(info.address.name)});
    }
    for (const auto &[app, names] : visibleNames) {
        const bool seesAll = call.may(Role::View, Scope{{app}});
        for (const Rule &rule : book->of(app, call.ledger.appEpoch(app))) {
            if (seesAll || names.contains(folded(rule.namespaceName)))
                catalog.rules.push_back(rule);
        }
    }
    return {};
}

std::string tagOfRules(std::span<const Rule> rules)
{
    std::string tag;
    for (const Rule &rule : rules) {
        for (const std::string *text :
             {&rule.app, &rule.namespaceName, &rule.key, &rule.minimum, &rule.maximum, &rule.pattern})
            tag.append(*text).push_back('\0');
        tag.append(rule.required ? "+" : "-").append(std::to_string(rule.choices.size())).push_back('\0');
        for (const std::string &choice : rule.choices)
            tag.append(choice).push_back('\0');
    }
    return tag;
}

Result<RuleReport> handle(Call &call, const request::SetRules &request)
{
    LETO_CHECK(validateName(request.app));
    LETO_CHECK(call.require(Role::Admin, Scope{{request.app}}));
    const NamespaceInfo *member = call.ledger.findUnder({request.app});
    if (!member)
        return fail(ErrorKind::NotFound, QObject::tr("There is no app %1"), inQuotes(request.app));
    const std::string &app = member->address.app;
    LETO_TRY(rules, adoptRules(request.rules, app));
    LETO_TRY(book, call.ledger.settings<RuleBook>());
    const std::span<const Rule> current = book->of(app, member->appEpoch);
    // So it is after a resend.
    const bool isAlreadySo = std::ranges::equal(current, rules);
    if (!isAlreadySo && !std::ranges::equal(current, request.base))
        return fail(ErrorKind::Conflict, QObject::tr("Someone else has changed the rules of %1. Nothing was saved"),
                    app);

    const std::vector<Rule> added = rulesNotIn(rules, request.base);
    LETO_TRY(report, reportBreaches(call, app, added, WithSecrets::WhereRevealable));
    if (isAlreadySo)
        return std::move(report);
    LETO_CHECK(store::saveRules(call.ledger.database(), app, member->appEpoch, rules));
    LETO_CHECK(auditRules(call, "remove-rule", rulesNotIn(current, rules)));
    LETO_CHECK(auditRules(call, "add-rule", added));
    LETO_CHECK(call.ledger.accessChanged());
    return std::move(report);
}

Result<RuleReport> handle(Call &call, const request::CheckRules &request)
{
    LETO_CHECK(validateName(request.app));
    if (request.rules) {
        LETO_TRY(rules, adoptRules(*request.rules, request.app));
        return reportBreaches(call, request.app, rules, WithSecrets::No);
    }
    LETO_TRY(book, call.ledger.settings<RuleBook>());
    return reportBreaches(call, request.app, book->of(request.app, call.ledger.appEpoch(request.app)),
                          WithSecrets::WhereRevealable);
}

} // namespace leto::service
