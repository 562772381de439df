#include "core/checks/rule_set.h"

#include "core/checks/decimal.h"
#include "core/checks/expression.h"
#include "core/checks/shown_entries.h"
#include "core/document/document.h"
#include "core/document/key_names.h"
#include "core/model/change/text_diff.h"
#include "core/model/change/validate.h"
#include "core/model/items/secret_text.h"

#include <QStringList>

#include <deque>
#include <mutex>
#include <set>
#include <unordered_map>
#include <unordered_set>

namespace leto {
namespace {

constexpr std::size_t MostChoices = 1000;

bool hasWildcard(std::string_view key)
{
    return key.find('*') != std::string_view::npos;
}

/// Taking each literal part at its first place is enough, since only stars lie between them.
bool matchesWildcard(std::string_view pattern, std::string_view key)
{
    std::size_t star = pattern.find('*');
    if (!key.starts_with(pattern.substr(0, star)))
        return false;
    key.remove_prefix(star);
    for (pattern.remove_prefix(star + 1); (star = pattern.find('*')) != std::string_view::npos;
         pattern.remove_prefix(star + 1)) {
        const std::size_t found = key.find(pattern.substr(0, star));
        if (found == std::string_view::npos)
            return false;
        key.remove_prefix(found + star);
    }
    return key.ends_with(pattern);
}

QString listChoices(const std::vector<std::string> &choices)
{
    constexpr std::size_t MostListed = 12;
    QStringList listed;
    for (const std::string &choice : std::span(choices).first(std::min(choices.size(), MostListed)))
        listed.append(inQuotes(choice));
    if (choices.size() > MostListed)
        listed.append(QStringLiteral("…"));
    return listed.join(u", ");
}

QString describeRange(const Rule &rule)
{
    if (rule.maximum.empty())
        return fill(QObject::tr("at least %1"), rule.minimum);
    if (rule.minimum.empty())
        return fill(QObject::tr("at most %1"), rule.maximum);
    return fill(QObject::tr("from %1 to %2"), rule.minimum, rule.maximum);
}

bool hasRange(const Rule &rule)
{
    return !rule.minimum.empty() || !rule.maximum.empty();
}

} // namespace

/// A rule with its bounds read. Its pattern is compiled when first needed, since a change meets few of an app's rules.
class CompiledRule {
public:
    explicit CompiledRule(const Rule &source)
        : rule(source), m_minimum(Decimal::parse(rule.minimum)), m_maximum(Decimal::parse(rule.maximum))
    {
    }

    /// Nothing stands for a key that is deleted.
    std::optional<QString> findProblem(std::optional<std::string_view> value) const
    {
        if (!value)
            return rule.required ? std::optional(QObject::tr("The key is required")) : std::nullopt;
        if (rule.required && value->empty())
            return QObject::tr("A value is required");
        if (hasRange(rule) && !isInRange(*value))
            return fill(QObject::tr("The value must be a number, %1"), describeRange(rule));
        if (!rule.choices.empty() && std::ranges::find(rule.choices, *value) == rule.choices.end())
            return fill(QObject::tr("The value must be one of %1"), listChoices(rule.choices));
        if (!rule.pattern.empty() && !fitsPattern(*value))
            return fill(QObject::tr("The value must match %1"), rule.pattern);
        return std::nullopt;
    }

    const Rule rule;

private:
    bool isInRange(std::string_view value) const
    {
        const std::optional<Decimal> number = Decimal::parse(value);
        return number && !(m_minimum && *number < *m_minimum) && !(m_maximum && *m_maximum < *number);
    }

    bool fitsPattern(std::string_view value) const
    {
        std::call_once(m_compiled, [this] { m_expression = compileExpression(rule.pattern).value_or(nullptr); });
        return m_expression && RE2::FullMatch(value, *m_expression);
    }

    const std::optional<Decimal> m_minimum;
    const std::optional<Decimal> m_maximum;
    mutable std::once_flag m_compiled;
    mutable std::shared_ptr<const RE2> m_expression;
};

namespace {

Result<> validateRange(const Rule &rule)
{
    for (const std::string &bound : {rule.minimum, rule.maximum}) {
        LETO_CHECK(validateLabel(QObject::tr("The bound"), bound));
        const std::optional<Decimal> number = Decimal::parse(bound);
        if (!bound.empty() && (!number || number->isExtreme()))
            return fail(ErrorKind::Invalid, QObject::tr("%1 is not a number"), inQuotes(bound));
    }
    if (!rule.minimum.empty() && !rule.maximum.empty() && *Decimal::parse(rule.maximum) < *Decimal::parse(rule.minimum))
        return fail(ErrorKind::Invalid, QObject::tr("The minimum, %1, is above the maximum, %2"), rule.minimum,
                    rule.maximum);
    return {};
}

Result<> validateChoices(const Rule &rule)
{
    if (rule.choices.size() > MostChoices)
        return fail(ErrorKind::Invalid, QObject::tr("A rule can list at most %1 choices"), MostChoices);
    const CompiledRule compiled(rule);
    std::set<std::string_view> seen;
    for (const std::string &choice : rule.choices) {
        LETO_CHECK(validateLabel(QObject::tr("A choice"), choice));
        if (!seen.insert(choice).second)
            return fail(ErrorKind::Invalid, QObject::tr("The choice %1 is listed twice"), inQuotes(choice));
        if (const std::optional<QString> problem = compiled.findProblem(choice))
            return fail(ErrorKind::Invalid, QObject::tr("The choice %1 breaks the rule itself. %2"), inQuotes(choice),
                        *problem);
    }
    return {};
}

Result<std::optional<std::string>> valueIfKnown(const Item &item, const RuleSet::SecretOpener &open)
{
    if (!item.isSecret())
        return std::optional(item.value.plainOrEmpty());
    return open ? open(item) : std::optional<std::string>();
}

/// A document has a key also if that is a map or list with something in it.
bool hasKeyOrBelow(const Snapshot &keys, std::string_view key)
{
    if (keys.find(key))
        return true;
    for (const Row &row : keys) {
        const std::string &other = row.item->key;
        if (other.starts_with(key) && (other[key.size()] == '.' || other[key.size()] == '['))
            return true;
    }
    return false;
}

/// The maps and lists that lose a key.
std::set<std::string_view> parentsOfDeleted(std::span<const Entry> entries)
{
    std::set<std::string_view> parents;
    for (const Entry &entry : entries) {
        const std::string_view key = entry.key();
        for (std::size_t end = 0; !entry.wanted && (end = key.find_first_of(".[", end + 1)) != std::string_view::npos;)
            parents.insert(key.substr(0, end));
    }
    return parents;
}

/// The values that a change takes from their places in a document, to tell one that has only moved from a new one.
class EarlierValues {
public:
    EarlierValues(std::span<const Entry> entries, const Document &before, const Document &after)
        : m_entries(entries), m_before(before), m_after(after)
    {
    }

    /// Whether the document had the item's value under a key that `accepts` takes. Each counts once.
    bool take(const Item &item, const std::function<bool(const Item &)> &accepts)
    {
        if (!m_before.hasKeys())
            return wasOnLine(item);
        for (const Entry &entry : std::exchange(m_entries, {})) {
            if (entry.base && !(entry.wanted && sameValue(*entry.base, *entry.wanted)))
                m_left.emplace(tagOf(*entry.base), entry.base.get());
        }
        for (auto [old, end] = m_left.equal_range(tagOf(item)); old != end; ++old) {
            if (sameValue(*old->second, item) && accepts(*old->second)) {
                m_left.erase(old);
                return true;
            }
        }
        return false;
    }

private:
    static std::string tagOf(const Item &item)
    {
        return withoutIndexes(splitSection(item.key).key) + '\0' + item.value.plainOrEmpty();
    }

    /// A stored text that does not parse has no keys, and mending it must not bring all of them to account.
    bool wasOnLine(const Item &item)
    {
        if (m_before.text().empty())
            return false;
        if (m_lines.empty()) {
            m_lines = splitLines(m_after.text());
            for (const std::string_view line : splitLines(m_before.text()))
                m_oldLines.insert(line);
        }
        const KeyPlace *place = m_after.placeOf(item.key);
        return place && place->line > 0 && place->line <= std::ssize(m_lines)
            && m_oldLines.contains(m_lines[place->line - 1]);
    }

    /// Those that are not in m_left yet.
    std::span<const Entry> m_entries;
    const Document &m_before;
    const Document &m_after;
    std::unordered_multimap<std::string, const Item *> m_left;
    std::vector<std::string_view> m_lines;
    std::unordered_set<std::string_view> m_oldLines;
};

} // namespace

Result<> validateRule(const Rule &rule)
{
    if (rule.app != "*")
        LETO_CHECK(validateName(rule.app));
    if (!rule.env.empty())
        LETO_CHECK(validateName(rule.env));
    if (rule.namespaceName != "*")
        LETO_CHECK(validateName(rule.namespaceName));
    LETO_CHECK(validateKey(rule.key));
    if (!rule.required && !hasRange(rule) && rule.choices.empty() && rule.pattern.empty())
        return fail(ErrorKind::Invalid,
                    QObject::tr("The rule is empty: make the key required, or give a range, choices or a regex"));
    LETO_CHECK(validateRange(rule));
    LETO_CHECK(validateLabel(QObject::tr("The regex"), rule.pattern));
    if (!rule.pattern.empty())
        LETO_CHECK(compileExpression(rule.pattern));
    return validateChoices(rule);
}

QString describeDemands(const Rule &rule)
{
    QStringList demands;
    if (rule.required)
        demands.append(QObject::tr("required"));
    if (hasRange(rule))
        demands.append(describeRange(rule));
    if (!rule.choices.empty())
        demands.append(fill(QObject::tr("one of %1"), listChoices(rule.choices)));
    if (!rule.pattern.empty())
        demands.append(fill(QObject::tr("matches %1"), rule.pattern));
    return demands.join(u", ");
}

QString describeRule(const Rule &rule)
{
    QString place = rule.namespaceName == "*" ? QObject::tr("every namespace") : printable(rule.namespaceName);
    if (rule.app == "*")
        place = fill(QObject::tr("%1 of every app"), place);
    if (!rule.env.empty())
        place = fill(QObject::tr("%1, only in %2"), place, rule.env);
    return fill(QObject::tr("%1 in %2: %3"), rule.key, place, describeDemands(rule));
}

bool ruleCovers(const Rule &rule, const Address &address)
{
    return (rule.app == "*" || sameName(rule.app, address.app)) && (rule.env.empty() || sameName(rule.env, address.env))
        && (rule.namespaceName == "*" || sameName(rule.namespaceName, address.name));
}

struct RuleSet::Index {
    enum class Matching { Any, ByName };

    Address address;
    bool mayBeDocument = false;
    /// A deque, because the other two point into it.
    std::deque<CompiledRule> rules;
    std::unordered_multimap<std::string_view, const CompiledRule *> byKey;
    std::vector<const CompiledRule *> withWildcard;

    /// The first rule for the key that `test` accepts, or null.
    template<typename Test>
    const CompiledRule *findRule(std::string_view key, Test test) const
    {
        if (mayBeDocument && hunkLineOf(key))
            return nullptr;
        const std::string_view bare = withoutSection(key);
        const bool hasSection = bare.size() != key.size();
        const CompiledRule *named = findNamed(key, test);
        if (!named && hasSection)
            named = findNamed(bare, test);
        if (named)
            return named;
        const auto found = std::ranges::find_if(withWildcard, [&](const CompiledRule *compiled) {
            const std::string &pattern = compiled->rule.key;
            return (matchesWildcard(pattern, key) || (hasSection && matchesWildcard(pattern, bare))) && test(*compiled);
        });
        return found == withWildcard.end() ? nullptr : *found;
    }

    template<typename Test>
    const CompiledRule *findNamed(std::string_view key, Test test) const
    {
        for (auto [named, end] = byKey.equal_range(key); named != end; ++named) {
            if (test(*named->second))
                return named->second;
        }
        return nullptr;
    }

    std::string_view withoutSection(std::string_view key) const { return mayBeDocument ? splitSection(key).key : key; }

    bool governs(std::string_view key) const
    {
        return findRule(key, [](const CompiledRule &) { return true; }) != nullptr;
    }

    std::optional<Breach> findBreach(std::string_view key, std::optional<std::string_view> value,
                                     Matching matching = Matching::Any) const
    {
        std::optional<QString> problem;
        const std::string_view bare = withoutSection(key);
        const auto isBroken = [&](const CompiledRule &compiled) {
            // A section need not repeat a key, unless the rule names the section.
            if (!value && bare.size() != key.size() && withoutSection(compiled.rule.key) == compiled.rule.key)
                return false;
            problem = compiled.findProblem(value);
            return problem.has_value();
        };
        const CompiledRule *broken = matching == Matching::ByName ? findNamed(key, isBroken) : findRule(key, isBroken);
        if (!broken)
            return std::nullopt;
        return Breach{address, std::string(key), toUtf8(describeRule(broken->rule)), toUtf8(*problem)};
    }

    /// A value that was there before passes, also when it is only being made secret or plain.
    Result<std::optional<Breach>> findBreach(const Item &item, const Item *before, const SecretOpener &open,
                                             Matching matching = Matching::Any) const
    {
        const std::optional<Breach> none;
        const bool stays =
            before && (sameValue(*before, item) || (item.value.isUnmarking() && sameValue(*unmarked(*before), item)));
        if (stays || !governs(item.key))
            return none;
        LETO_TRY(value, valueIfKnown(item, open));
        const std::optional<Breach> breach = value ? findBreach(item.key, *value, matching) : none;
        // If the earlier value is a secret, passing for being equal to it would let a caller test guesses.
        if (!breach || !before || before->isSecret())
            return breach;
        return before->value.plainOrEmpty() == *value ? none : breach;
    }

    /// Of the rules on a document's whole text. Where it has keys, those are what a wildcard stands for.
    Result<std::optional<Breach>> findBreachInText(const Document &before, const Document &after,
                                                   const SecretOpener &open) const
    {
        const ItemPtr old = before.stored().find(DocumentKey);
        const ItemPtr text = after.stored().find(DocumentKey);
        if (!text)
            return old ? findBreach(DocumentKey, std::nullopt) : std::nullopt;
        return findBreach(*text, old.get(), open, after.hasKeys() ? Matching::ByName : Matching::Any);
    }

    /// The keys that a rule for this very namespace names in full and requires, and that `has` denies.
    template<typename Has>
    void addMissing(Has has, std::vector<Breach> &breaches) const
    {
        for (const CompiledRule &compiled : rules) {
            const Rule &rule = compiled.rule;
            if (rule.required && rule.namespaceName != "*" && !hasWildcard(rule.key) && !has(rule.key))
                breaches.push_back(
                    {address, rule.key, toUtf8(describeRule(rule)), toUtf8(QObject::tr("The key is missing"))});
        }
    }

    Result<> check(std::string_view key, std::optional<std::string_view> value) const
    {
        const std::optional<Breach> breach = findBreach(key, value);
        return breach ? Failure(Error{ErrorKind::Invalid, toQString(breach->problem)}) : Result<>();
    }
};

RuleSet::RuleSet(std::span<const Rule> rules, const Address &address)
{
    auto index = std::make_shared<Index>();
    index->address = address;
    index->mayBeDocument = documentKindOfName(address.name).has_value();
    for (const Rule &rule : rules) {
        if (!ruleCovers(rule, address))
            continue;
        const CompiledRule &compiled = index->rules.emplace_back(rule);
        if (hasWildcard(rule.key))
            index->withWildcard.push_back(&compiled);
        else
            index->byKey.emplace(compiled.rule.key, &compiled);
    }
    if (!index->rules.empty())
        m_index = std::move(index);
}

std::vector<Rule> RuleSet::rulesFor(std::string_view key) const
{
    std::vector<Rule> rules;
    if (m_index) {
        m_index->findRule(key, [&](const CompiledRule &compiled) {
            rules.push_back(compiled.rule);
            return false;
        });
    }
    return rules;
}

std::vector<std::string> RuleSet::choicesFor(std::string_view key) const
{
    for (Rule &rule : rulesFor(key)) {
        std::erase_if(rule.choices, [&](const std::string &choice) { return !checkValue(key, choice); });
        if (!rule.choices.empty())
            return std::move(rule.choices);
    }
    return {};
}

Result<> RuleSet::checkValue(std::string_view key, std::string_view clearValue) const
{
    return m_index ? m_index->check(key, clearValue) : Result<>();
}

Result<> RuleSet::checkDeletion(std::string_view key) const
{
    return m_index ? m_index->check(key, std::nullopt) : Result<>();
}

Result<std::vector<Breach>> RuleSet::checkEntries(std::span<const Entry> entries, const SecretOpener &open) const
{
    std::vector<Breach> breaches;
    if (!m_index)
        return breaches;
    for (const Entry &entry : entries) {
        LETO_TRY(breach,
                 entry.wanted ? m_index->findBreach(*entry.wanted, entry.base.get(), open)
                              : Result<std::optional<Breach>>(m_index->findBreach(entry.key(), std::nullopt)));
        if (breach)
            breaches.push_back(std::move(*breach));
    }
    return breaches;
}

Result<std::vector<Breach>> RuleSet::checkItems(const Snapshot &items, bool expectRequired,
                                                const SecretOpener &open) const
{
    std::vector<Breach> breaches;
    if (!m_index)
        return breaches;
    for (const Row &row : items) {
        LETO_TRY(breach, m_index->findBreach(*row.item, nullptr, open));
        if (breach)
            breaches.push_back(std::move(*breach));
    }
    if (expectRequired)
        m_index->addMissing([&](const std::string &key) { return items.find(key) != nullptr; }, breaches);
    return breaches;
}

Result<std::vector<Breach>> RuleSet::checkEntries(std::span<const Entry> entries, const Document &before,
                                                  const Document &after, const SecretOpener &open) const
{
    std::vector<Breach> breaches;
    if (!m_index)
        return breaches;
    LETO_TRY(inText, m_index->findBreachInText(before, after, open));
    if (inText)
        breaches.push_back(std::move(*inText));
    // Of a secret text, no key can be told to be gone.
    if (after.isSecret())
        return breaches;

    EarlierValues earlier(entries, before, after);
    for (const Entry &entry : entries) {
        if (entry.key() == DocumentKey)
            continue;
        LETO_TRY(found, checkEntries({&entry, 1}, open));
        const auto brokeItToo = [&](const Item &old) {
            return m_index->findRule(old.key, [&](const CompiledRule &compiled) {
                return toUtf8(describeRule(compiled.rule)) == found.front().rule;
            }) != nullptr;
        };
        if (!found.empty()
            && !(entry.wanted ? earlier.take(*entry.wanted, brokeItToo) : hasKeyOrBelow(after.keys(), entry.key())))
            breaches.push_back(std::move(found.front()));
    }
    for (const std::string_view parent : parentsOfDeleted(entries)) {
        if (std::optional<Breach> breach = m_index->findBreach(parent, std::nullopt, Index::Matching::ByName);
            breach && !hasKeyOrBelow(after.keys(), parent))
            breaches.push_back(std::move(*breach));
    }
    return breaches;
}

Result<std::vector<Breach>> RuleSet::checkDocument(const Document &document, const SecretOpener &open) const
{
    if (!m_index)
        return std::vector<Breach>();
    LETO_TRY(breaches, checkItems(document.hasKeys() ? document.keys() : Snapshot(), false, open));
    LETO_TRY(inText, m_index->findBreachInText({}, document, open));
    if (inText)
        breaches.push_back(std::move(*inText));
    m_index->addMissing(
        [&](const std::string &key) {
            return key == DocumentKey ? document.stored().find(key) != nullptr
                                      : document.isSecret() || hasKeyOrBelow(document.keys(), key);
        },
        breaches);
    return std::move(breaches);
}

std::vector<Breach> findBreaches(std::span<const Rule> rules, const Change &change)
{
    std::vector<Breach> breaches;
    for (const ItemChangeSet &set : change.sets) {
        // Only opening a secret can fail.
        Result<std::vector<Breach>> found = RuleSet(rules, set.address).checkEntries(ShownEntries(set).entries());
        std::ranges::move(*found, std::back_inserter(breaches));
    }
    return breaches;
}

QString describeBreach(const Breach &breach)
{
    return fill(QObject::tr("%1: Key %2: %3 (the rule for %4)"), breach.address.toShortString(), inQuotes(breach.key),
                breach.problem, breach.rule);
}

} // namespace leto
