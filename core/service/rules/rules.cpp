#include "core/service/rules/rules.h"

#include "core/service/rules/rule_book.h"
#include "core/service/rules/rule_handlers.h"
#include "core/service/secrets/sealing_stage.h"

#include "core/checks/rule_editing.h"
#include <set>
#include <unordered_set>

namespace leto::service {
namespace {

RuleSet::SecretOpener openerOfRevealable(Call &call)
{
    return [&call](const Item &item) -> Result<std::optional<std::string>> {
        LETO_TRY(opened, openSecret(call.ledger, item));
        return opened.source.mayReveal(call) ? std::optional(std::move(opened.value)) : std::nullopt;
    };
}

void addNewBreaches(std::vector<Breach> found, std::vector<Breach> &breaches)
{
    std::set<std::pair<std::string, std::string>> known;
    for (const Breach &breach : breaches)
        known.emplace(breach.key, breach.rule);
    std::erase_if(found, [&](const Breach &breach) { return known.contains({breach.key, breach.rule}); });
    std::ranges::move(found, std::back_inserter(breaches));
}

void addLines(const ServedKeys &served, std::vector<Breach> &breaches)
{
    for (Breach &breach : breaches) {
        addLine(breach, served.lineOf(breach.key));
    }
}

/// In what the namespace's clients get now, with and without its gray change.
Result<std::vector<Breach>> findBreachesServed(ServedState &served, const NamespaceInfo &info, const RuleSet &rules,
                                               const RuleSet::SecretOpener &open)
{
    std::vector<Breach> breaches;
    const std::vector<std::string> own{info.id};
    for (std::size_t grays = 0; grays <= (info.gray == 0 ? 0 : 1); ++grays) {
        LETO_TRY(supplies, served.suppliesAt(info.address, std::span(own).first(grays)));
        // A cluster that falls back to the default one is reported there.
        if (supplies[0].from ? supplies[0].from->info.id != info.id : !supplies[1].from)
            continue;
        LETO_TRY(keys, ServedKeys::of(std::move(supplies)));
        LETO_TRY(found,
                 keys.document() ? rules.checkDocument(*keys.document(), open)
                                 : rules.checkItems(keys.keys(), true, open));
        addLines(keys, found);
        addNewBreaches(std::move(found), breaches);
    }
    return breaches;
}

enum class WithSecrets { No, WhereRevealable };

/// Over the app's namespaces that the caller may view.
Result<RuleReport> reportBreaches(Call &call, std::string_view app, std::span<const Rule> rules, WithSecrets secrets)
{
    RuleReport report{.matchesNothing = !rules.empty()};
    for (const NamespaceInfo *info :
         rules.empty() ? NamespaceIndex::List() : call.ledger.within({{std::string(app)}})) {
        const RuleSet ruleSet = call.may(Role::View, *info) ? RuleSet(rules, info->address) : RuleSet();
        if (ruleSet.isEmpty())
            continue;
        report.matchesNothing = false;
        ServedState served(call.ledger);
        LETO_TRY(breaches,
                 findBreachesServed(served, *info, ruleSet,
                                    secrets == WithSecrets::WhereRevealable ? openerOfRevealable(call) : nullptr));
        addToReport(report, std::move(breaches));
    }
    return report;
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

/// What is new to such a client. One that leaves a gray change only gets what the others have already.
std::vector<Entry> newsFor(const ClientChange &client, const ClientChange &usual)
{
    std::vector<Entry> entries;
    entries.reserve(client.keys.size());
    for (const std::string_view key : client.keys) {
        Entry entry{client.before.keys().find(key), client.after.keys().find(key)};
        if ((entry.base || entry.wanted) && !(client.isChosen && sameItem(usual.before.keys().find(key), entry.wanted)))
            entries.push_back(std::move(entry));
    }
    return entries;
}

Result<std::vector<Breach>> findNewBreaches(const RuleSet &rules, const ClientChange &client, const ClientChange &usual,
                                            const RuleSet::SecretOpener &open)
{
    const Document *after = client.after.document();
    if (!after)
        return rules.checkEntries(newsFor(client, usual), open);
    const Document none;
    const Document *others = usual.before.document();
    const Document *before =
        client.isChosen && others && others->stored() == after->stored() ? others : client.before.document();
    LETO_TRY(breaches, rules.checkEntries(newsFor(client, usual), before ? *before : none, *after, open));
    addLines(client.after, breaches);
    return std::move(breaches);
}

} // namespace

Result<> enforceRules(Call &call, SealingStage &sealing, const Step &step, std::span<const ClientChange> clients)
{
    LETO_TRY(book, call.ledger.settings<RuleBook>());
    // Taking something away is never refused: it may be the way out of an incident.
    const bool onlyRemoves = step.action == NamespaceAction::Delete || step.changesSharing()
        || (step.action == NamespaceAction::Edit && step.gray == GrayAction::End && !step.releases);
    if (book->isEmpty() || onlyRemoves)
        return {};
    const auto open = [&sealing](const Item &item) { return sealing.valueToCheck(item); };
    const bool restores = step.action == NamespaceAction::Restore;
    // A whole app comes back as it was, with its rules. Nobody can alter those while it is deleted, so a refusal of
    // what it held would be final.
    if (restores && call.ledger.appEpoch(step.info.address.app) == 0) {
        const RuleSet rules = book->at(step.info.address, step.info.appEpoch, call.ledger.cacheBudget());
        LETO_TRY(breaches, rules.checkEntries(step.entries, open));
        return breaches.empty() ? Result<>() : refuseBreaches(breaches);
    }

    const ClientChange *usual = nullptr;
    for (const ClientChange &client : clients) {
        usual = usual && usual->address == client.address ? usual : &client;
        const RuleSet rules =
            book->at(client.address, call.ledger.appEpoch(client.address.app), call.ledger.cacheBudget());
        if (rules.isEmpty())
            continue;
        LETO_TRY(breaches, findNewBreaches(rules, client, *usual, open));
        if (breaches.empty())
            continue;
        if (restores)
            return refuseBreaches(breaches,
                                  QObject::tr("To restore the namespace, an admin of the app can remove the "
                                              "rule, and set it again afterwards."));
        return refuseBreaches(
            breaches,
            sameName(client.address.app, step.info.address.app)
                ? QString()
                : fill(QObject::tr("The app %1 inherits this from %2. It can override the key first."),
                       client.address.app, step.info.address.toShortString()));
    }
    return {};
}

Result<> addVisibleRules(Call &call, Catalog &catalog, const Scope &scope)
{
    LETO_TRY(book, call.ledger.settings<RuleBook>());
    if (book->isEmpty())
        return {};
    const bool seesEverything = call.may(Role::View, Scope{});
    std::map<std::string, std::vector<const Address *>> visible;
    for (const NamespaceInfo &info : seesEverything ? std::span<const NamespaceInfo>() : catalog.namespaces) {
        if (info.deleted)
            continue;
        visible[folded(info.address.app)].push_back(&info.address);
        visible["*"].push_back(&info.address);
    }
    for (const auto &[owner, rules] : book->byApp()) {
        const auto &[app, epoch] = owner;
        const bool isWanted = app == "*" || sameName(scope.app().value_or(app), app);
        if (!isWanted || (!seesEverything && !visible.contains(app)) || epoch != liveEpochOf(call.ledger, {{app}}))
            continue;
        const bool seesAll = call.may(Role::View, Scope{{app}});
        for (const Rule &rule : rules) {
            const auto isCovered = [&rule](const Address *address) { return ruleCovers(rule, *address); };
            if (seesAll || std::ranges::any_of(visible[app], isCovered))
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
             {&rule.app, &rule.namespaceName, &rule.key, &rule.minimum, &rule.maximum, &rule.pattern, &rule.env})
            tag.append(*text).push_back('\0');
        tag.append(rule.required ? "+" : "-").append(std::to_string(rule.choices.size())).push_back('\0');
        for (const std::string &choice : rule.choices)
            tag.append(choice).push_back('\0');
    }
    return tag;
}

Result<RuleReport> handle(Call &call, const request::SetRules &request)
{
    LETO_CHECK(validateRulesOwner(request.app));
    LETO_CHECK(call.require(Role::Admin, Scope{{request.app}}));
    const NamespaceInfo *member = call.ledger.findUnder({request.app});
    if (!member && request.app != "*")
        return fail(ErrorKind::NotFound, QObject::tr("There is no app %1"), inQuotes(request.app));
    const std::string &app = member ? member->address.app : request.app;
    const Revision epoch = member ? member->appEpoch : 0;
    LETO_TRY(rules, adoptRules(request.rules, app));
    LETO_TRY(book, call.ledger.settings<RuleBook>());
    const std::span<const Rule> current = book->of(app, epoch);
    LETO_CHECK(checkRulesBase(app, current, request.base, rules));

    const std::vector<Rule> added = rulesNotIn(rules, request.base);
    LETO_TRY(report, reportBreaches(call, app, added, WithSecrets::WhereRevealable));
    if (std::ranges::equal(current, rules))
        return std::move(report);
    LETO_CHECK(store::saveRules(call.ledger.database(), app, epoch, rules));
    LETO_CHECK(auditRules(call, "remove-rule", rulesNotIn(current, rules)));
    LETO_CHECK(auditRules(call, "add-rule", added));
    LETO_CHECK(call.ledger.accessChanged());
    return std::move(report);
}

Result<RuleReport> handle(Call &call, const request::CheckRules &request)
{
    LETO_CHECK(validateRulesOwner(request.app));
    if (request.rules) {
        LETO_TRY(rules, adoptRules(*request.rules, request.app));
        return reportBreaches(call, request.app, rules, WithSecrets::No);
    }
    LETO_TRY(book, call.ledger.settings<RuleBook>());
    return reportBreaches(call, request.app, book->holdingIn(request.app, call.ledger.appEpoch(request.app)),
                          WithSecrets::WhereRevealable);
}

} // namespace leto::service
