#include "core/checks/entry_findings.h"
#include "core/checks/rule_set.h"
#include "core/model/change/diff.h"
#include "core/model/change/validate.h"
#include "core/search/search_text.h"
#include "core/service/webhooks/destination.h"
#include "tests/support/service/changes.h"

// moc cannot parse <compare> unless a Qt header has come before it.
#include "core/checks/decimal.h"

#include <QRegularExpression>

#include <rapidcheck.h>

using namespace leto;
using namespace leto::test;

class PureGuardTest : public QObject {
    Q_OBJECT

    static std::string anyOf(const std::vector<std::string> &pieces, int most)
    {
        std::string text;
        for (int count = *rc::gen::resize(100, rc::gen::inRange(0, most + 1)); count > 0; --count)
            text += *rc::gen::elementOf(pieces);
        return text;
    }

    static RuleSet only(Rule rule)
    {
        rule.app = "shop";
        rule.namespaceName = "*";
        return RuleSet({&rule, 1}, addressOf("shop/dev"));
    }

    static QStringList mistakesOf(const Snapshot &before, const Snapshot &after, std::string_view address = "shop/dev")
    {
        QStringList messages;
        for (const Finding &finding : findInEntries(addressOf(address), diff(before, after), {&after, 1}, Origin::Edit))
            messages.append(toQString(nameOf(finding.kind)) + ' ' + fewKeys(finding.keys) + ' '
                            + fewKeys(finding.names));
        return messages;
    }

    static Snapshot one(const std::string &key, const std::string &value)
    {
        return Snapshot(std::vector{makeItem({key, value})});
    }

private slots:
    void decimalsCompareExactly()
    {
        const std::vector<std::string_view> rising{"-1e400",
                                                   "-10",
                                                   "-9.99",
                                                   "-1e-400",
                                                   "0",
                                                   "0.1",
                                                   "0.10000000000000001",
                                                   "9007199254740992",
                                                   "9007199254740993",
                                                   "1e400",
                                                   "1e99999999999999999999"};
        for (std::size_t i = 0; i < rising.size(); ++i) {
            for (std::size_t j = 0; j < rising.size(); ++j)
                QVERIFY((*Decimal::parse(rising[i]) <=> *Decimal::parse(rising[j])) == (i <=> j));
        }
        QVERIFY(Decimal::parse("-0.0") == Decimal::parse("0e5"));
        QVERIFY(Decimal::parse("+0120.") == Decimal::parse(".12E3"));
        QVERIFY(rc::check([] {
            const std::string text = anyOf({"0", "1", "9", ".", "e", "-", "+", " "}, 6);
            RC_ASSERT(Decimal::parse(text).has_value() == validateValue(text, ValueType::Number).has_value());
        }));
    }

    void aCellGetsASentence()
    {
        const RuleSet pool = only({.key = "pool", .required = true, .minimum = "1", .maximum = "100"});
        QVERIFY(pool.checkValue("pool", "100") && pool.checkValue("Pool", "x") && pool.checkDeletion("other"));
        for (const char *value : {"100.00000000000000001", "0", " 5", "five"})
            QVERIFY_FAILS(pool.checkValue("pool", value), ErrorKind::Invalid, "must be a number, from 1 to 100");
        QVERIFY_FAILS(pool.checkValue("pool", ""), ErrorKind::Invalid, "A value is required");
        QVERIFY_FAILS(pool.checkDeletion("pool"), ErrorKind::Invalid, "The key is required");
        const RuleSet url = only({.key = "*.url", .pattern = "https://.+|none"});
        QVERIFY(url.checkValue("a.url", "none"));
        QVERIFY_FAILS(url.checkValue("a.url", "none\n"), ErrorKind::Invalid, "must match https://.+|none");
    }

    void choicesMeetEveryRuleOfTheKey()
    {
        const std::vector<Rule> rules{
            {.app = "Shop", .namespaceName = "*", .key = "log.*", .choices = {"debug", "info", "warn"}},
            {.app = "shop", .namespaceName = "web", .key = "log.level", .pattern = "...."}};
        QCOMPARE(RuleSet(rules, addressOf("shop/dev/WEB")).choicesFor("log.level"),
                 (std::vector<std::string>{"info", "warn"}));
        QCOMPARE(RuleSet(rules, addressOf("shop/dev")).choicesFor("log.level").size(), 3U);
        QVERIFY(RuleSet(rules, addressOf("other/dev")).isEmpty());
    }

    void aStarStandsForAnyText()
    {
        QVERIFY(rc::check([] {
            const std::string pattern = anyOf({"a", "b", "*"}, 5);
            const std::string key = anyOf({"a", "b"}, 6);
            const QRegularExpression reference(
                QRegularExpression::anchoredPattern(toQString(pattern).replace("*", ".*")));
            RC_ASSERT(only({.key = pattern}).rulesFor(key).empty() != reference.match(toQString(key)).hasMatch());
        }));
    }

    void aRuleThatCannotBeMetIsRefused()
    {
        const auto check = [](Rule rule) {
            rule.app = rule.namespaceName = rule.key = "a";
            return validateRule(rule);
        };
        QVERIFY_FAILS(check({}), ErrorKind::Invalid, "is empty");
        QVERIFY_FAILS(check({.minimum = "2", .maximum = "1.5"}), ErrorKind::Invalid, "above the maximum");
        QVERIFY_FAILS(check({.minimum = "1,5"}), ErrorKind::Invalid, "not a number");
        QVERIFY_FAILS(check({.pattern = "(?=a)"}), ErrorKind::Invalid, "regex is not valid");
        QVERIFY_FAILS(check({.maximum = "5", .choices = {"1", "6"}}), ErrorKind::Invalid, "breaks the rule itself");
    }

    void likelyMistakesArePointedOut()
    {
        QCOMPARE(mistakesOf(snapshotOf("Größe=1"), snapshotOf("Größe=1 GRÖßE=2")),
                 QStringList{R"(case-twin "GRÖßE" "Größe")"});
        QCOMPARE(mistakesOf({}, one("a ", "b")), QStringList{R"(stray-space "a " )"});
        QCOMPARE(mistakesOf({}, one("a", "b\n")), QStringList{R"(stray-space "a" )"});
        QCOMPARE(mistakesOf(one("a", "1"), one("a", "1\u200B2")), QStringList{R"(invisible-character "a" "U+200B")"});
        QCOMPARE(mistakesOf(snapshotOf("host=h url=${host}/${host}"), snapshotOf("url=${host}/${host}")),
                 QStringList{R"(dangling-reference "host" "url")"});
        QCOMPARE(mistakesOf(snapshotOf("h=1 a=${x:${h}}"), snapshotOf("c=${hh} a=${x:${h}}")),
                 QStringList{R"(dangling-reference "h" "a")"});
        QCOMPARE(mistakesOf(snapshotOf("h=1"), snapshotOf("b=${h:80}")), QStringList{R"(dangling-reference "h" "b")"});
    }

    void whatIsMeantOrOldIsNoMistake()
    {
        QCOMPARE(mistakesOf(snapshotOf("a=1"), snapshotOf("A=1")), QStringList());
        QCOMPARE(mistakesOf(snapshotOf("a=1 A=1"), snapshotOf("a=2 A=1")), QStringList());
        QCOMPARE(mistakesOf(snapshotOf("h=1 a=${h}"), snapshotOf("a=1")), QStringList());
        QCOMPARE(mistakesOf(one("prompt", "> "), one("prompt", ">> ")), QStringList());
        for (const char *value : {"  a\r\n\tb\n", "👩\u200D💻", "早安\u3000世界"})
            QCOMPARE(mistakesOf({}, one("a", value)), QStringList());
        QCOMPARE(mistakesOf({}, one("content", "a: 1\n"), "shop/dev/app.yml"), QStringList());
    }

    /// The flat text, its case folding and the clues of a pattern must never change what RE2 alone would find.
    void theFlatTextFindsWhatTheMatcherDoes()
    {
        const std::vector<std::string> letters{"a", "A", "b", "k",  "\u212A", "s", "ſ", "é",
                                               "É", "ς", "Σ", "早", "1",      ".", "\n"};
        const std::vector<std::string> operators{"a", "ab", "Ak", "é",    "Σs",      "早1", "|",   "?",    "*",
                                                 ".", "^",  "$",  "[ab]", "(ab|ks)", "\\d", "\\b", "(?i)", "[^a]"};
        for (int round = 0; round < 10; ++round) {
            QVERIFY(rc::check([&] {
                const bool isPattern = *rc::gen::arbitrary<bool>();
                const auto search = PreparedSearch::of(
                    {anyOf(isPattern ? operators : letters, 1 + round / 3), isPattern, round % 2 == 0});
                RC_PRE(search.has_value());
                Snapshot items;
                for (int i = 0; i < 20; ++i)
                    items.put({makeItem({std::to_string(i), anyOf(letters, 8)}), nullptr});
                const SearchText text(items, true);
                std::vector<Item> found;
                std::vector<Item> expected;
                for (const SearchText::Match &match : text.find(*search)) {
                    if (match.inValue)
                        found.push_back(*text.hitOf(match).item);
                }
                for (const Row &row : items) {
                    if (search->matcher.matches(row.item->value.shown()))
                        expected.push_back(*row.item);
                }
                RC_ASSERT(found == expected);
            }));
        }
    }

    void replacingIsPlainOrWithGroups()
    {
        const auto replace = [](const SearchQuery &query, std::string_view text, std::string_view replacement) {
            return must(TextMatcher::compile(query)).replace(text, replacement);
        };
        QCOMPARE(must(replace({"a.é"}, "A.É axé a.é", "\\1")), "\\1 axé \\1");
        QCOMPARE(must(replace({"(\\w+):(\\d+)", true}, "db:5 x", "\\2@\\1")), "5@db x");
        QCOMPARE(must(replace({"b*", true}, "早bb安", "-")), "-早-安-");
        QCOMPARE(must(replace({"^a", true}, "aaa", "")), "aa");
        QVERIFY_FAILS(replace({"(a)", true}, "a", "\\2"), ErrorKind::Invalid, "from 0 to 1");
        QVERIFY_FAILS(replace({"a"}, std::string(1'000'000, 'a'), std::string(100'000, 'b')), ErrorKind::Invalid,
                      "limit");
        QCOMPARE(must(TextMatcher::compile({"É"})).spans("早é"), (std::vector<TextMatcher::Span>{{3, 2}}));
    }

    /// These are only texts that are classified: nothing is called.
    void onlyPublicAddressesPassByDefault()
    {
        for (const char *address : {"127.0.0.1", "::1", "::ffff:10.1.2.3", "0.0.0.0", "::", "172.31.0.1", "fd00::1"}) {
            QVERIFY_FAILS(WebhookReach{}.check(address), ErrorKind::Forbidden, "not a public address");
            QVERIFY_OK(WebhookReach{true}.check(address));
        }
        for (const char *linkLocal : {"169.254.7.7", "fe80::7"})
            QVERIFY(!WebhookReach{true}.check(linkLocal));
        QVERIFY(WebhookReach{}.check("203.0.113.7") && WebhookReach{}.check("2001:db8::7"));
        const WebhookReach opened{false, {"10.1.0.0/16"}};
        QVERIFY(opened.check("10.1.2.3") && !opened.check("10.2.2.3"));
    }
};

LETO_TEST(PureGuardTest)
#include "pure_test.moc"
