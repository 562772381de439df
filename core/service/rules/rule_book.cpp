#include "core/service/rules/rule_book.h"

namespace leto::service {
namespace {

/// The writer and the slow reader each check changes, with a book of their own.
constexpr std::size_t BooksPerCore = 2;

std::size_t memoryOfCompiled(std::span<const Rule> rules, const Address &address)
{
    constexpr std::size_t BytesPerSet = 2048;
    constexpr std::size_t BytesPerRule = 640;
    constexpr std::size_t BytesPerChoice = 48;
    // A pattern's automaton grows as it is used, so this is only what is usual.
    constexpr std::size_t BytesPerPattern = std::size_t{32} * 1024;
    std::size_t bytes = BytesPerSet;
    for (const Rule &rule : rules) {
        if (!ruleCovers(rule, address))
            continue;
        bytes += BytesPerRule + rule.key.size() + (rule.pattern.empty() ? 0 : BytesPerPattern);
        for (const std::string &choice : rule.choices)
            bytes += BytesPerChoice + choice.size();
    }
    return bytes;
}

} // namespace

Result<RuleBook> RuleBook::load(Database &database)
{
    LETO_TRY(rules, store::loadRules(database));
    RuleBook book;
    book.m_byApp = std::move(rules);
    return book;
}

std::span<const Rule> RuleBook::of(std::string_view app, Revision epoch) const
{
    const auto found = m_byApp.find({folded(app), epoch});
    return found == m_byApp.end() ? std::span<const Rule>() : found->second;
}

std::vector<Rule> RuleBook::holdingIn(std::string_view app, Revision epoch) const
{
    std::vector<Rule> rules;
    std::ranges::copy(of("*", 0), std::back_inserter(rules));
    if (app != "*")
        std::ranges::copy(of(app, epoch), std::back_inserter(rules));
    return rules;
}

RuleSet RuleBook::at(const Address &address, Revision epoch, CacheBudget budget) const
{
    if (of(address.app, epoch).empty() && of("*", 0).empty())
        return {};
    const std::string key = std::to_string(epoch) + ' ' + address.toString();
    if (const RuleSet *kept = m_compiled->object(key))
        return *kept;
    const std::size_t capacity = budget.bytesFor(Cache::Rules) / BooksPerCore;
    m_compiled->setMaxCost(static_cast<qsizetype>(capacity));
    const std::vector<Rule> rules = holdingIn(address.app, epoch);
    RuleSet compiled(rules, address);
    m_compiled->insert(key, new RuleSet(compiled),
                       static_cast<qsizetype>(std::min(memoryOfCompiled(rules, address), capacity)));
    return compiled;
}

} // namespace leto::service
